# Each game's arena.hpp program, for this machine alone. arena.py builds them by name.
foreach(game IN ITEMS checkers chess five othello)
  # GAME.cpp registers a game with its shipped weights, and these programs read theirs from files.
  file(GLOB rules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cpp/games/${game}/*.cpp)
  list(FILTER rules EXCLUDE REGEX "/${game}\\.cpp$")
  add_executable(${game} EXCLUDE_FROM_ALL games/${game}.cpp ${rules})
  target_include_directories(${game} PRIVATE .)
  target_compile_options(${game} PRIVATE -march=native)
  target_link_libraries(${game} PRIVATE arena_base)
endforeach()

set(shared_sources ${base_sources} ${PROJECT_SOURCE_DIR}/cpp/games/grid.cpp
                   ${PROJECT_SOURCE_DIR}/cpp/games/movetext.cpp)
list(FILTER shared_sources EXCLUDE REGEX "/cpp/(position|tree)/")
add_library(arena_base STATIC EXCLUDE_FROM_ALL ${shared_sources})
