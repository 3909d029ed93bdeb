find_package(PkgConfig REQUIRED)
pkg_check_modules(LAB_LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.70 json-c libcurl sqlite3)
find_library(CSV_LIBRARY csv REQUIRED)

# Everything but the command line, for the tests to link too.
add_library(lab STATIC EXCLUDE_FROM_ALL
  base/dates.c base/error.c base/files.c base/git.c base/installation.c base/machine.c base/orphans.c base/parallel.c
  base/process.c base/progress.c base/residents.c base/settings.c base/signals.c base/spelling.c
  base/text.c base/warden.c
  compare/comparison.c compare/echo.c compare/explain.c compare/factor.c compare/group.c compare/heat_map.c
  compare/level.c compare/matching.c compare/merge.c compare/output.c compare/overview.c compare/parse.c
  compare/procs.c compare/read.c compare/stored.c compare/unpaired.c compare/verdict.c
  forge/accounts.c forge/address.c forge/body.c forge/client.c forge/comments.c forge/confirm.c forge/docket.c
  forge/filer.c forge/finding_tickets.c forge/http.c forge/issues.c forge/labels.c forge/miscompile_tickets.c
  forge/of_docket.c forge/recheck.c forge/tags.c forge/ticket.c forge/token.c
  forge/bot/accept.c forge/bot/branch.c forge/bot/census.c forge/bot/handover.c forge/bot/measure.c forge/bot/order.c
  forge/bot/parts.c forge/bot/pinning.c forge/bot/policy.c forge/bot/remote.c forge/bot/reply.c forge/bot/request.c
  forge/bot/result.c forge/bot/run_links.c forge/bot/sandbox.c forge/bot/sources.c forge/bot/thread.c
  forge/bot/workflows.c
  fuzz/build.c fuzz/campaign.c fuzz/casebook.c fuzz/cause.c fuzz/diagnosis.c fuzz/inquest.c fuzz/panel.c fuzz/round.c
  fuzz/batch.c fuzz/excerpt.c fuzz/spread.c fuzz/survey.c fuzz/vote.c fuzz/workshop.c
  fuzz/language/feature.c fuzz/language/function.c fuzz/language/generate.c fuzz/language/literal.c
  fuzz/language/menu.c fuzz/language/operation.c fuzz/language/parse.c fuzz/language/print.c fuzz/language/tokens.c
  fuzz/language/tree.c fuzz/language/type.c fuzz/language/values.c
  fuzz/language/table/neon.c fuzz/language/table/row.c fuzz/language/table/scalar.c fuzz/language/table/signature.c
  fuzz/language/table/vector.c fuzz/language/table/x86_float.c fuzz/language/table/x86_integer.c
  fuzz/language/table/x86_movement.c
  fuzz/reduce/case.c fuzz/reduce/cost.c fuzz/reduce/culprit.c fuzz/reduce/edit_operations.c
  fuzz/reduce/edit_structure.c fuzz/reduce/edit_values.c fuzz/reduce/fault.c fuzz/reduce/flags.c fuzz/reduce/header.c
  fuzz/reduce/reduce.c fuzz/reduce/saved.c fuzz/reduce/search.c fuzz/reduce/trust.c
  history/ancestry.c history/baseline.c history/branch.c history/chain.c history/commits.c history/export.c
  history/history.c history/import.c history/intake.c history/inventory.c history/load.c history/portable.c
  history/receipt.c history/recorder.c history/runs.c history/sql.c history/tracks.c history/watch.c
  history/watch/busy.c history/watch/fresh.c history/watch/handover.c history/watch/identity.c history/watch/ledger.c
  history/watch/recovery.c history/watch/shift.c history/watch/shift_cause.c history/watch/spell.c
  history/watch/wander.c history/watch/watched.c
  measure/binaries.c measure/bisect.c measure/bisect_journal.c measure/bisect_line.c measure/bisect_rig.c
  measure/bisect_search.c measure/bisect_trail.c measure/build.c measure/build_key.c measure/cache.c
  measure/checkout.c measure/crew.c measure/drive_command.c measure/drive_google.c measure/drive_harness.c
  measure/drive_results.c measure/driver.c measure/estimate.c measure/google.c measure/launch.c measure/measure_pair.c
  measure/measure_side.c measure/pace.c measure/pin.c measure/plan.c measure/program.c measure/readout.c
  measure/restart.c measure/schedule.c measure/side.c measure/slurm.c measure/slurm_client.c measure/slurm_files.c
  measure/slurm_order.c measure/slurm_shards.c measure/snapshot.c measure/subject.c measure/suite.c measure/survey.c
  measure/survey_cmake.c measure/tally.c measure/trial.c measure/worker.c
  disassembly/arm64.c disassembly/constants.c disassembly/dialect.c disassembly/elf_file.c disassembly/flow.c
  disassembly/image.c disassembly/lexicon.c disassembly/listing.c disassembly/names.c disassembly/object.c
  disassembly/parse.c disassembly/symbols.c disassembly/x86.c
  profile/call_tree.c profile/callgrind.c profile/counters.c profile/instructions.c profile/names.c profile/perf.c
  profile/perf_parse.c profile/portion.c profile/profile.c profile/profiler.c profile/ranking.c profile/read.c
  profile/recording.c profile/resolve.c profile/session.c profile/sites.c profile/take_foreign.c profile/take_harness.c
  profile/assembly/align.c profile/assembly/assembly.c profile/assembly/diff.c profile/assembly/facts.c
  profile/assembly/selection.c
  report/amounts.c report/caveats.c report/definitions.c report/excerpt.c report/finding_details.c
  report/finding_plots.c report/finding_records.c report/finding_table.c report/fit.c report/flame.c report/links.c
  report/of_assembly.c report/of_bisection.c report/of_calls.c report/of_campaign.c report/of_changes.c
  report/of_comparison.c report/of_findings.c report/of_history.c report/of_instructions.c report/of_miscompile.c
  report/of_overview.c report/of_profile.c report/of_results.c report/plot.c report/profile_records.c report/ratios.c
  report/report.c report/repro.c report/sections.c report/svg.c report/write_html.c
  report/write_markdown.c report/write_records.c report/write_text.c report/writers.c
  report/site/catalogue.c report/site/details.c report/site/folder.c report/site/packing.c report/site/site.c
  results/decode.c results/document.c results/finding.c results/finding_group.c results/formats.c results/members.c
  results/merge.c results/miscompile.c results/naming.c results/own.c results/parse.c results/quantity.c
  results/read.c results/reading.c results/records.c results/results.c results/series.c results/series_table.c
  results/shards.c results/sources.c results/table.c
  results/cursor.c results/go_events.c results/stencil.c
  results/formats/action.c results/formats/bencher.c results/formats/catch2.c results/formats/dotnet.c
  results/formats/dotnet_json.c results/formats/dotnet_table.c results/formats/gbench.c
  results/formats/gbench_console.c results/formats/gbench_csv.c results/formats/gbench_json.c
  results/formats/gbench_machine.c results/formats/go.c results/formats/hyperfine.c results/formats/jmh.c
  results/formats/lanelab.c results/formats/nvbench_json.c results/formats/nvbench_markdown.c
  results/formats/plain_lines.c results/formats/plain_table.c results/formats/pytest.c results/formats/rust.c
  stats/split.c stats/steps.c stats/student.c stats/summary.c stats/unrest.c stats/variance.c
  stats/steps/dotnet.c stats/steps/drift.c stats/steps/edge.c stats/steps/propose.c stats/steps/robust.c
  stats/steps/trace.c stats/steps/weigh.c stats/steps/words.c)
target_include_directories(lab PUBLIC . ${PROJECT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
target_compile_definitions(lab PUBLIC _GNU_SOURCE
  PRIVATE LAB_INCLUDE_DIRECTORY="${CMAKE_INSTALL_INCLUDEDIR}" LAB_LIBRARY_DIRECTORY="${CMAKE_INSTALL_LIBDIR}")
set_property(SOURCE fuzz/reduce/header.c PROPERTY COMPILE_DEFINITIONS LAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(lab PUBLIC lane_static PkgConfig::LAB_LIBRARIES ${CSV_LIBRARY} m)

# Makes NAME.inc, the initialiser of a string that holds the files one after another.
function(embed name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(path ${ARGN})
    file(READ ${path} bytes HEX)
    string(APPEND all ${bytes})
  endforeach()
  string(REGEX REPLACE ".." "'\\\\x\\0'," all ${all})
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "${all}0\n")
endfunction()

file(GLOB page_scripts CONFIGURE_DEPENDS report/site/page/*.js)
embed(dashboard.js ${page_scripts})
embed(dashboard.css report/site/page/dashboard.css)
embed(index.html report/site/page/index.html)
embed(uplot.js report/site/uplot/uPlot.iife.min.js)
embed(uplot.css report/site/uplot/uPlot.min.css)
embed(uplot-licence.txt report/site/uplot/LICENSE)

foreach(path history/embedded/schema.sql
    fuzz/language/embedded/driver.txt
    forge/bot/embedded/lanelab-bot.yml forge/bot/embedded/lanelab-check.yml forge/bot/embedded/lanelab-history.yml
    forge/bot/embedded/install.yml forge/bot/embedded/measure.yml forge/bot/embedded/preamble.yml
    cli/embedded/probe.c cli/embedded/starter.c
    report/embedded/findings.css report/embedded/flame.css report/embedded/flame.js report/embedded/report.css)
  get_filename_component(name ${path} NAME)
  embed(${name} ${path})
endforeach()

add_executable(lanelab
  cli/ab.c cli/archive.c cli/bisect.c cli/bot.c cli/bot_comment.c cli/bot_history.c cli/cluster.c cli/command.c
  cli/compare.c cli/counting.c cli/destination.c cli/detect.c cli/doctor.c cli/file.c cli/fuzz.c cli/hint.c
  cli/history.c cli/init.c cli/judging.c cli/main.c cli/measuring.c cli/profile.c cli/profiling.c cli/record.c
  cli/record_range.c cli/reduce.c cli/retype.c cli/run.c cli/show.c cli/site.c cli/triage.c
  cli/completion.c cli/help.c cli/manual.c cli/values.c cli/watching.c)
target_include_directories(lanelab PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
target_compile_definitions(lanelab PRIVATE LAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(lanelab PRIVATE lab)
add_dependencies(lanelab lane_static lane_bench)
install(TARGETS lanelab)

configure_file(measure/library_flags.cmake ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cmake/lane/library_flags.cmake COPYONLY)
install(FILES measure/library_flags.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/lane)
# Settings that an earlier `init` wrote know it by the second name.
foreach(name benchmark_targets.cmake google_targets.cmake)
  configure_file(measure/benchmark_targets.cmake ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cmake/lane/${name} COPYONLY)
  install(FILES measure/benchmark_targets.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/lane RENAME ${name})
endforeach()
