find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER binding_sources EXCLUDE REGEX "/(cpu|module)\\.cpp$")
add_library(bindings OBJECT ${binding_sources})
target_link_libraries(bindings PRIVATE pybind11::module)
# Their time goes into Python, so more optimisation would only slow the build.
target_compile_options(bindings PRIVATE $<$<CONFIG:Release>:-O2>)
# Trees have a Result and a Path of their own.
set_source_files_properties(trees.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

python_add_library(_cpu MODULE WITH_SOABI cpu.cpp)
install(TARGETS _cpu DESTINATION bestmove/_core)

foreach(variant IN LISTS BESTMOVE_VARIANTS)
  pybind11_add_module(_${variant} NO_EXTRAS module.cpp)
  target_compile_definitions(_${variant} PRIVATE BESTMOVE_MODULE=_${variant})
  target_link_libraries(_${variant} PRIVATE base bindings games_${variant})
  install(TARGETS _${variant} DESTINATION bestmove/_core)
endforeach()
