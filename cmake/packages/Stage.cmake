# CPack runs this on the tree that it is about to pack.
cmake_minimum_required(VERSION 3.22)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# CPack by itself would take every file of the checkout, builds and private ones too.
function(stage_sources)
  if(NOT EXISTS ${CPACK_LANE_SOURCE}/.git)
    message(FATAL_ERROR "A source tarball holds what git tracks, but ${CPACK_LANE_SOURCE} is not a git checkout")
  endif()
  run(git -C ${CPACK_LANE_SOURCE} archive HEAD COMMAND tar -x -C ${CPACK_TEMPORARY_DIRECTORY})
endfunction()

# Appends the paragraph of Debian's copyright format for files under an MIT licence.
function(add_copyright path files licence)
  file(READ ${CPACK_LANE_SOURCE}/${licence} text)
  string(REGEX MATCH "Copyright \\(c\\) ([^\n]*)\n\n(.*[^\n])" found "${text}")
  string(REPLACE "\n\n" "\n.\n" terms "${CMAKE_MATCH_2}")
  string(REPLACE "\n" "\n " terms "${terms}")
  file(APPEND ${path} "\nFiles: ${files}\nCopyright: ${CMAKE_MATCH_1}\nLicense: Expat\n ${terms}\n")
endfunction()

function(stage_for_debian usr)
  set(doc ${usr}/share/doc/lanelab)
  file(REMOVE ${doc}/LICENSE)
  file(WRITE ${doc}/copyright
    "Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/\nUpstream-Name: lanelab\n")
  if(EXISTS ${usr}/${CPACK_LANE_LIBDIR}/liblane_cuda.so)
    file(APPEND ${doc}/copyright "Comment: liblane_cuda holds NVIDIA's CUDA runtime, under the CUDA Toolkit's licence.\n")
  endif()
  add_copyright(${doc}/copyright * LICENSE)
  add_copyright(${doc}/copyright lab/report/site/uplot/* lab/report/site/uplot/LICENSE)

  file(RENAME ${doc}/CHANGELOG.md ${doc}/changelog)
  file(GLOB pages ${usr}/share/man/*/*)
  run(gzip -9n ${doc}/changelog ${pages})
  if(EXISTS ${usr}/share/zsh)
    file(RENAME ${usr}/share/zsh/site-functions ${usr}/share/zsh/vendor-completions)
  endif()
  configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${usr}/share/lintian/overrides/lanelab COPYONLY)

  # Under /usr the compiler and the loader need no paths, and pkg-config leaves out those that it recognises.
  file(GLOB descriptions ${usr}/${CPACK_LANE_LIBDIR}/pkgconfig/*.pc)
  foreach(path IN LISTS descriptions)
    file(READ ${path} text)
    string(REGEX REPLACE "libdir=[^\n]*" "libdir=/usr/${CPACK_LANE_LIBDIR}" text "${text}")
    string(REGEX REPLACE "includedir=[^\n]*" "includedir=/usr/include" text "${text}")
    string(REGEX REPLACE " -Wl,-rpath,[^ ]*" "" text "${text}")
    file(WRITE ${path} "${text}")
  endforeach()
  run(chmod -R u=rwX,go=rX ${usr}) # whatever the builder's umask
endfunction()

if(NOT CPACK_INSTALL_CMAKE_PROJECTS)
  stage_sources()
elseif(CPACK_GENERATOR STREQUAL DEB)
  stage_for_debian(${CPACK_TEMPORARY_DIRECTORY}/usr)
endif()
