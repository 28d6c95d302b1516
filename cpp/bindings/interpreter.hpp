// Taking Python's lock and running its code, also while the interpreter exits.
#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <thread>
#include <utility>

namespace bestmove::bindings {

namespace py = pybind11;

/// Calls into Python's C API. An exiting interpreter ends a daemon thread there by unwinding its
/// stack, which aborts in a destructor and frees objects without the GIL. The thread sleeps until
/// the process ends instead, as in Python 3.14. Nothing else unwinds out of the C API.
auto enter_python(const auto& function) {
  try {
    return function();
  } catch (...) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

/// Owns what a C API function returns, or throws the error that it set.
py::object new_object(const auto& function) {
  PyObject* const result = enter_python(function);
  if (!result) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

/// As `function(arguments...)`, without the tuple that pybind11 would build.
template <class... Handles>
py::object call(py::handle function, const Handles&... arguments) {
  // The first slot is lent to a bound method, for its `self`.
  PyObject* slots[] = {nullptr, arguments.ptr()...};
  return new_object([&] {
    return PyObject_Vectorcall(function.ptr(), slots + 1,
                               sizeof...(arguments) | PY_VECTORCALL_ARGUMENTS_OFFSET, nullptr);
  });
}

/// Gives up the GIL while it lives.
class GilReleased {
 public:
  GilReleased() { release(); }
  GilReleased(const GilReleased&) = delete;
  ~GilReleased() { take_back(); }

 private:
  friend class GilHeld;

  static void release() { waiting = PyEval_SaveThread(); }
  static void take_back() {
    enter_python([] { PyEval_RestoreThread(std::exchange(waiting, nullptr)); });
  }

  static inline thread_local PyThreadState* waiting = nullptr;
};

/// Takes the GIL back while it lives, if a GilReleased gave it up.
class GilHeld {
 public:
  GilHeld() {
    if (was_released_) GilReleased::take_back();
  }
  GilHeld(const GilHeld&) = delete;
  ~GilHeld() {
    if (was_released_) GilReleased::release();
  }

 private:
  const bool was_released_ = GilReleased::waiting != nullptr;
};

}  // namespace bestmove::bindings
