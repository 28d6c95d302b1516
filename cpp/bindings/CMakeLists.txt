find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

# Linux's libc++ brings its own unwinder. If that came first in any module, exceptions here or in
# another extension, such as pyarrow, would pass through both unwinders and crash.
link_libraries($<$<AND:$<PLATFORM_ID:Linux>,$<CXX_COMPILER_ID:Clang>>:gcc_s>)

python_add_library(_cpu MODULE WITH_SOABI cpu.cpp)
install(TARGETS _cpu DESTINATION bestmove/_core)

file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER binding_sources EXCLUDE REGEX "/(cpu|module)\\.cpp$")
add_library(bindings OBJECT ${binding_sources})
target_link_libraries(bindings PUBLIC pybind11::module)
# Their time goes into Python, so more optimisation would only slow the build.
target_compile_options(bindings PUBLIC $<$<CONFIG:Release>:-O1>)

foreach(variant IN LISTS BESTMOVE_VARIANTS)
  pybind11_add_module(_${variant} NO_EXTRAS module.cpp)
  target_compile_definitions(_${variant} PRIVATE BESTMOVE_MODULE=_${variant})
  target_link_libraries(_${variant} PRIVATE bindings base games_${variant})
  install(TARGETS _${variant} DESTINATION bestmove/_core)
endforeach()
