find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_STRIP_TRAILING_WHITESPACE OUTPUT_VARIABLE nanobind_ROOT)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_engine NB_SUPPRESS_WARNINGS module.cpp)
target_compile_options(nanobind-static PRIVATE -w)
target_link_libraries(_engine PRIVATE oddsmith_bridge Threads::Threads)

if(SKBUILD)
  install(TARGETS _engine DESTINATION oddsmith COMPONENT python)
  install(TARGETS oddsmith_command DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT python)
  return()
endif()

# The package is also put together in the build folder, for the tests to import.
set(package "${CMAKE_CURRENT_BINARY_DIR}/oddsmith")
set_target_properties(_engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${package}")
file(MAKE_DIRECTORY "${package}")
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/oddsmith" oddsmith/*.py)
foreach(module IN LISTS modules)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/oddsmith/${module}" "${package}/${module}" SYMBOLIC)
endforeach()
