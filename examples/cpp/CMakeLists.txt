cmake_minimum_required(VERSION 3.22)
project(Example LANGUAGES CXX)

find_package(Oddsmith 0.2 REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE Oddsmith::oddsmith)
