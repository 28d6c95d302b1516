# The program that makes the Connect Four book. Build it by name: --target make_book.
list(GET BESTMOVE_VARIANTS -1 variant)
add_executable(make_book EXCLUDE_FROM_ALL main.cpp)
target_include_directories(make_book PRIVATE ..)
target_compile_options(make_book PRIVATE ${${variant}_flags})
target_link_libraries(make_book PRIVATE base)
