# Defines Oddsmith::oddsmith. The library is static, so its users link what it links.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(Threads)
list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_dependency(FLINT)
list(POP_FRONT CMAKE_MODULE_PATH)
include("${CMAKE_CURRENT_LIST_DIR}/OddsmithTargets.cmake")
