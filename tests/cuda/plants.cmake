# Shows that the shim catches ordering bugs. A copy of the library gets each bug behind a switch, and each test turns
# one on and expects its check to complain.
set(original_folder ${PROJECT_SOURCE_DIR}/lib/cuda)
set(planted_folder ${CMAKE_CURRENT_BINARY_DIR}/planted)
file(GLOB files RELATIVE ${original_folder} ${original_folder}/*.cu* ${original_folder}/*.def)
foreach(file IN LISTS files)
  file(READ ${original_folder}/${file} source_of_${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original_folder}/${file})
endforeach()

# In `replacement`, BUG is the switch and SAME is the original. If the original is gone, nothing is planted, and the
# test fails.
function(plant bug check file original replacement)
  string(REPLACE BUG "fibres::is_planted(\"${bug}\")" replacement "${replacement}")
  string(REPLACE SAME "${original}" replacement "${replacement}")
  string(REPLACE "${original}" "${replacement}" source "${source_of_${file}}")
  set(source_of_${file} "${source}" PARENT_SCOPE)
  add_test(NAME cuda_shim_catches_${bug} COMMAND test_cuda_planted ${check} ${bug})
  set_tests_properties(cuda_shim_catches_${bug} PROPERTIES
    PASS_REGULAR_EXPRESSION "FAILED: (wrong|deadlock)|ERROR: AddressSanitizer")
endfunction()

plant(tile_by_block_index scans tile_state.cuh "return ticket;"
  "return BUG ? Ticket{gpu::block_index(), ticket.epoch} : ticket;")
plant(epoch_ignored scans tile_state.cuh "epoch_of(word) == epoch" "BUG || SAME")
plant(torn_state_believed scans tile_state.cuh "bool torn =" "SAME !BUG &&")
plant(no_sweep epoch_wrap tiles.cuh "launch.scratch.sweep(" "if (!BUG) SAME")
plant(pending_tile_skipped scans look_back.cuh "status != Status::total"
  "BUG ? status == Status::inclusive || depth(i) + 1 == ticket.tile : SAME")
plant(total_called_inclusive scans look_back.cuh "publish(Status::total, total);"
  "publish(BUG ? Status::inclusive : Status::total, total);")
plant(floats_in_any_order float_sums look_back.cuh "fold_from_left(stash)" "BUG ? combine_in_any_order() : SAME")
plant(no_barrier_before_look_back scans tiles.cuh "gpu::sync_block(); // every warp has read" "if (!BUG) SAME")
plant(no_barrier_before_writing scans tiles.cuh "gpu::sync_block(); // every earlier tile has read" "if (!BUG) SAME")
plant(no_barrier_between_lanes scans scan.cuh "gpu::sync_warp();" "if (!BUG) SAME")
plant(copies_not_awaited scans staging.cuh "gpu::finish_copies();" "if (!BUG) SAME")

foreach(file IN LISTS files)
  file(CONFIGURE OUTPUT ${planted_folder}/${file} CONTENT "${source_of_${file}}" @ONLY)
endforeach()
add_shim_program(test_cuda_planted ${planted_folder})

# With every switch off, the copy is sound.
add_test(NAME cuda_shim_catches_nothing_unplanted COMMAND test_cuda_planted scans)
