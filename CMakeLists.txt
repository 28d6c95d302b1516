cmake_minimum_required(VERSION 3.20)
project(bestmove LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The games are compiled once for each instruction set, into separate extension modules that share
# no code at run time. bestmove._core imports the best one that the processor can run.
# An editable install, as `uv run` makes, serves this machine alone and gets only its best one.
set(variants portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND variants avx2)
  if(SKBUILD_STATE STREQUAL "editable")
    include(CheckCXXSourceRuns)
    check_cxx_source_runs([[int main() {
      return !(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"));
    }]] runs_avx2)
    if(runs_avx2)
      set(variants avx2)
    else()
      set(variants portable)
    endif()
  endif()
endif()
set(BESTMOVE_VARIANTS "${variants}" CACHE STRING "The instruction sets to build for")
set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)

find_package(Threads REQUIRED)
link_libraries(Threads::Threads)
include_directories(cpp)
# No fused multiply-add: real-valued results are the same on every processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
# GCC compiles faster if it may use more memory before it collects garbage.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=500000>)

# A unity build. It lets the search inline a game's code, and saves parsing the same headers again
# and again, which is a third of a small game's time. The games' folders are dealt to two units
# in turn, which two cores compile side by side.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

file(GLOB_RECURSE base_sources CONFIGURE_DEPENDS
     cpp/common/*.cpp cpp/game/*.cpp cpp/knowledge/*.cpp cpp/position/*.cpp cpp/search/*.cpp
     cpp/selfplay/*.cpp cpp/tree/*.cpp)
add_library(base OBJECT ${base_sources})

file(GLOB_RECURSE game_sources CONFIGURE_DEPENDS cpp/games/*.cpp)
set(unit 0)
set_source_files_properties(${game_sources} PROPERTIES UNITY_GROUP unit${unit})
file(GLOB game_folders cpp/games/*)
list(FILTER game_folders EXCLUDE REGEX "\\.[ch]pp$")
foreach(folder IN LISTS game_folders)
  file(GLOB_RECURSE sources ${folder}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP unit${unit})
  math(EXPR unit "1 - ${unit}")
endforeach()
foreach(variant IN LISTS BESTMOVE_VARIANTS)
  add_library(games_${variant} OBJECT ${game_sources})
  set_target_properties(games_${variant} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_compile_options(games_${variant} PRIVATE ${${variant}_flags})
endforeach()

if(SKBUILD)
  add_subdirectory(cpp/bindings)
else()
  add_subdirectory(cpp/checks)
  file(GLOB tools training/*/CMakeLists.txt)
  foreach(tool IN LISTS tools)
    cmake_path(GET tool PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endif()
