find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

foreach(name bisect_search estimate grids output pace stats stored writers)
  add_executable(test_${name} ${name}.c)
  target_link_libraries(test_${name} PRIVATE lab PkgConfig::CMOCKA)
  add_test(NAME lab.${name} COMMAND test_${name})
endforeach()
