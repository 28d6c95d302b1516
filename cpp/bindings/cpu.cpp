// Tells which build of the core this processor can run, before any of them is loaded.
#include <Python.h>

namespace {

bool has_avx2() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
  return false;
#endif
}

PyModuleDef definition{
    PyModuleDef_HEAD_INIT, "_cpu", nullptr, 0, nullptr, nullptr, nullptr, nullptr, nullptr};

}  // namespace

PyMODINIT_FUNC PyInit__cpu() {
  PyObject* module = PyModule_Create(&definition);
  if (module && PyModule_AddObjectRef(module, "HAS_AVX2", has_avx2() ? Py_True : Py_False) < 0) {
    Py_CLEAR(module);
  }
  return module;
}
