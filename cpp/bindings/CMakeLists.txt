find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER binding_sources EXCLUDE REGEX "/(cpu|module)\\.cpp$")
add_library(bindings OBJECT ${binding_sources})
target_link_libraries(bindings PRIVATE pybind11::module)

python_add_library(_cpu MODULE WITH_SOABI cpu.cpp)
install(TARGETS _cpu DESTINATION bestmove/_core)

foreach(variant IN LISTS BESTMOVE_VARIANTS)
  pybind11_add_module(_${variant} module.cpp)
  target_compile_definitions(_${variant} PRIVATE BESTMOVE_MODULE=_${variant})
  target_link_libraries(_${variant} PRIVATE base bindings games_${variant})
  install(TARGETS _${variant} DESTINATION bestmove/_core)
endforeach()
