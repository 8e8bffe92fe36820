find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/tests/fuzz/")
add_executable(unit_tests ${test_sources})
target_include_directories(unit_tests PRIVATE "${PROJECT_SOURCE_DIR}/src" .)
target_link_libraries(unit_tests PRIVATE oddsmith GTest::gtest_main Threads::Threads)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST)

# Without ODDSMITH_FUZZ they are only described, for the linter.
option(ODDSMITH_FUZZ "Build the libFuzzer targets, which need clang" OFF)
add_custom_target(fuzz)
foreach(name dice anydice table)
  add_executable(fuzz_${name} fuzz/${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE oddsmith nlohmann_json::nlohmann_json -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${ODDSMITH_FUZZ}>>)
  add_dependencies(fuzz fuzz_${name})
endforeach()
