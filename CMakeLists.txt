cmake_minimum_required(VERSION 3.22)
project(Oddsmith VERSION 0.1.0 DESCRIPTION "The true odds of any dice roll" LANGUAGES CXX)

option(ODDSMITH_TESTS "Build the tests" OFF)
option(ODDSMITH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND};-E;env;CCACHE_BASEDIR=${PROJECT_SOURCE_DIR};CCACHE_NOHASHDIR=1;${CCACHE}")
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
if(ODDSMITH_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(FLINT REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
include(EmbedGames)
embed_games("${PROJECT_BINARY_DIR}/game_files.cpp")
add_library(oddsmith STATIC ${library_sources} "${PROJECT_BINARY_DIR}/game_files.cpp")
target_include_directories(oddsmith PUBLIC include PRIVATE src)
target_compile_features(oddsmith PUBLIC cxx_std_20)
target_compile_definitions(oddsmith PRIVATE ODDSMITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(oddsmith PRIVATE FLINT::FLINT fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
# The error bounds need each sum rounded as it is written, so never add -ffast-math.
set_source_files_properties(src/algebra/kernel.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=fast")

file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(oddsmith_command ${command_sources})
set_target_properties(oddsmith_command PROPERTIES OUTPUT_NAME oddsmith)
target_link_libraries(oddsmith_command PRIVATE oddsmith CLI11::CLI11 Threads::Threads ${CMAKE_DL_LIBS})
# The prompt loads libedit when it starts, so only the header is needed here.
find_path(EDITLINE_INCLUDE_DIR editline/readline.h REQUIRED)
target_include_directories(oddsmith_command SYSTEM PRIVATE "${EDITLINE_INCLUDE_DIR}")

if(ODDSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
