file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
add_library(oddsmith_cli OBJECT ${sources})
unity_by_layer(oddsmith_cli)
target_include_directories(oddsmith_cli PRIVATE .)
target_compile_options(oddsmith_cli PRIVATE ${light_optimisation})
target_link_libraries(oddsmith_cli PUBLIC oddsmith CLI11::CLI11 Threads::Threads)

add_executable(oddsmith_command)
set_target_properties(oddsmith_command PROPERTIES OUTPUT_NAME oddsmith RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(oddsmith_command PRIVATE oddsmith_cli)
if(ODDSMITH_STANDALONE)
  configure_file("${ODDSMITH_NOTICE}" "${PROJECT_BINARY_DIR}/NOTICE.txt" COPYONLY)
endif()

if(EMSCRIPTEN)
  target_sources(oddsmith_cli PRIVATE system/node.cpp)
  target_compile_options(oddsmith_cli PRIVATE -Oz)
  set_target_properties(oddsmith_command PROPERTIES OUTPUT_NAME command SUFFIX .wasm)
  # No page downloads it, so Binaryen is spared. web/engine/src/command/worker.ts knows the size of the stack.
  target_link_options(oddsmith_command PRIVATE -O1 -Wl,--strip-all -sSTANDALONE_WASM -sSTACK_SIZE=64MB -sINITIAL_MEMORY=96MB
                      -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sFILESYSTEM=0 -Wl,--stack-first -Wno-version-check)
  return()
elseif(WIN32)
  target_sources(oddsmith_cli PRIVATE system/windows.cpp)
  target_link_options(oddsmith_command PRIVATE -s LINKER:--stack,16777216)
  return()
endif()

target_sources(oddsmith_cli PRIVATE system/posix.cpp system/libedit.cpp)
set_source_files_properties(system/posix.cpp system/libedit.cpp PROPERTIES UNITY_GROUP cli)
target_link_libraries(oddsmith_cli PUBLIC ${CMAKE_DL_LIBS})
# The prompt loads libedit when it starts, so only the header is needed here.
find_path(EDITLINE_INCLUDE_DIR editline/readline.h REQUIRED)
target_include_directories(oddsmith_cli SYSTEM PRIVATE "${EDITLINE_INCLUDE_DIR}")

if(ODDSMITH_STANDALONE)
  # The C library stays shared, since it loads the encodings and the optional libraries. Nothing else needs relocating.
  target_link_options(oddsmith_cli INTERFACE -static-libstdc++ -static-libgcc -no-pie)
  # It is linked once to learn a good order for its functions, and then again in that order.
  add_executable(unordered_command)
  target_link_libraries(unordered_command PRIVATE oddsmith_cli)
  set(orderer "${PROJECT_SOURCE_DIR}/toolchain/order_functions")
  set(order "${CMAKE_CURRENT_BINARY_DIR}/order.ld")
  add_custom_command(OUTPUT "${order}" COMMAND "${orderer}" $<TARGET_FILE:unordered_command> "${order}"
                     DEPENDS unordered_command "${orderer}")
  target_sources(oddsmith_command PRIVATE "${order}")
  set_target_properties(oddsmith_command PROPERTIES LINK_DEPENDS "${order}")
  target_link_options(oddsmith_command PRIVATE -s "LINKER:-T,${order}")
endif()
