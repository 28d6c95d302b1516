# Programs that exercise the core without Python. .ci/native builds them with the sanitizers.
list(GET BESTMOVE_VARIANTS 0 variant)

add_executable(self_test self_test.cpp)
target_link_libraries(self_test PRIVATE base games_${variant})
target_compile_definitions(self_test PRIVATE BESTMOVE_DATA="${PROJECT_SOURCE_DIR}/service/bestmove/data")

option(BESTMOVE_FUZZ "Build the libFuzzer targets, which need clang" OFF)
if(BESTMOVE_FUZZ)
  add_executable(fuzz_trees fuzz_trees.cpp)
  add_executable(fuzz_games fuzz_games.cpp)
  target_link_libraries(fuzz_trees PRIVATE base -fsanitize=fuzzer)
  target_link_libraries(fuzz_games PRIVATE base games_${variant} -fsanitize=fuzzer)
endif()
