find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/tests/fuzz/|/out_of_memory.cpp$")
add_executable(unit_tests ${test_sources})
target_include_directories(unit_tests PRIVATE "${PROJECT_SOURCE_DIR}/src" .)
target_link_libraries(unit_tests PRIVATE oddsmith Boost::headers fmt::fmt RapidJSON::headers GTest::gtest_main Threads::Threads)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST)

# It replaces the allocator, which needs a linker that can wrap a symbol. TSan has an allocator of its own.
if(NOT APPLE AND NOT ODDSMITH_SANITIZE MATCHES thread)
  add_executable(out_of_memory_tests commands/out_of_memory.cpp)
  target_include_directories(out_of_memory_tests PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(out_of_memory_tests PRIVATE oddsmith FLINT::FLINT GTest::gtest_main Threads::Threads)
  target_link_options(out_of_memory_tests PRIVATE LINKER:--wrap=malloc,--wrap=realloc,--wrap=free)
  gtest_discover_tests(out_of_memory_tests DISCOVERY_MODE PRE_TEST)
endif()

# Without ODDSMITH_FUZZ they are only described, for the linter.
option(ODDSMITH_FUZZ "Build the libFuzzer targets, which need clang" OFF)
add_custom_target(fuzz)
foreach(name dice anydice table imports macros fit)
  add_executable(fuzz_${name} fuzz/${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE oddsmith nlohmann_json::nlohmann_json -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${ODDSMITH_FUZZ}>>)
  add_dependencies(fuzz fuzz_${name})
endforeach()
