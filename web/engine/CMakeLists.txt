# Every visitor downloads the module, so most layers are made as small as they can be. The state engine would take twice as long.
unity_options(-Oz language anydice commands evaluator formulas estimates distributions src_algebra)
# These parts of it, and of the algebra, spend their time elsewhere or not at all.
set(cold_sources
    exact/states/anticipate exact/states/compiler exact/states/engine exact/states/expressions exact/states/liveness
    exact/states/rewrite exact/states/scores exact/states/situations exact/states/stages/stage
    markov/analysis markov/branching markov/exact_totals markov/linear_system markov/play/play markov/play/played_total
    algebra/partial_fractions algebra/rational_function algebra/roots)
list(TRANSFORM cold_sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")
set_source_files_properties(${cold_sources} TARGET_DIRECTORY oddsmith PROPERTIES UNITY_GROUP evaluator)
target_compile_options(oddsmith_bridge PRIVATE -Oz)

# Modules with no JavaScript of Emscripten's: src/instance.ts loads them the same way everywhere.
function(add_module name answer)
  add_executable(${name}_wasm exports.cpp)
  set_target_properties(${name}_wasm PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
  target_compile_definitions(${name}_wasm PRIVATE ODDSMITH_ANSWER=${answer})
  target_link_libraries(${name}_wasm PRIVATE oddsmith_bridge)
  target_link_options(${name}_wasm PRIVATE -Oz --no-entry -sSTANDALONE_WASM -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB
                      -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sFILESYSTEM=0 -Wl,--stack-first -Wno-version-check
                      # Inlining a large function into a recursive one would spend the little stack that a browser gives.
                      -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=700)
endfunction()

add_module(oddsmith answer)
# The page starts with this one, and takes the whole engine when it needs more.
add_module(first answer_first)
