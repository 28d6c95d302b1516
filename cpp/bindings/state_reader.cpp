#include "bindings/state_reader.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "bindings/python_digest.hpp"

namespace bestmove::bindings {
namespace {

std::int64_t fixed_point(double real) {
  return std::isnan(real) ? 0 : std::llround(std::clamp(real * 4096, -1e18, 1e18));
}

/// A number stands for itself, or its lowest 64 bits, and other plain data for its hash.
std::int64_t word_for(py::handle object) {
  PyObject* const raw = object.ptr();
  if (PyLong_Check(raw)) return static_cast<std::int64_t>(PyLong_AsUnsignedLongLongMask(raw));
  if (PyFloat_Check(raw)) return fixed_point(PyFloat_AS_DOUBLE(raw));
  if (object.is_none()) return StateReader::kAbsent;
  if (!PyUnicode_Check(raw) && py::hasattr(object, "dtype") && !PySequence_Check(raw)) {
    const py::object plain = call(object.attr("item"));
    if (!py::hasattr(plain, "dtype")) return word_for(plain);
  }
  return static_cast<std::int64_t>(digest(object, Attributes::kDeclared).value_or(0));
}

std::int64_t word_at(const char* at, const Py_buffer& array) {
  const auto item = [&]<class T>(T value) { return std::memcpy(&value, at, sizeof value), value; };
  const char kind = array.format[std::strlen(array.format) - 1];
  const bool is_signed = std::strchr("bhilqn", kind);
  if (kind == 'f' || kind == 'd') return fixed_point(kind == 'f' ? item(0.f) : item(0.0));
  switch (array.itemsize) {
    case 1:
      return is_signed ? item(std::int8_t{}) : item(std::uint8_t{});
    case 2:
      return is_signed ? item(std::int16_t{}) : item(std::uint16_t{});
    case 4:
      return is_signed ? std::int64_t{item(std::int32_t{})} : item(std::uint32_t{});
    default:
      return array.itemsize < 8 ? 0 : item(std::int64_t{});
  }
}

/// Null where the step leads nowhere.
py::object take_step(py::handle object, py::handle step, py::ssize_t index) {
  PyObject* const raw = object.ptr();
  if (index >= 0 && (PyTuple_Check(raw) || PyList_Check(raw))) {
    const bool has_it = index < PySequence_Fast_GET_SIZE(raw);
    return py::reinterpret_borrow<py::object>(has_it ? PySequence_Fast_GET_ITEM(raw, index)
                                                     : nullptr);
  }
  if (index >= 0 && PyLong_Check(raw)) return (object >> step) & py::int_(1);
  if (step.is_none()) return py::int_(py::len_hint(object));
  if (PyUnicode_Check(step.ptr())) return py::getattr(object, step, py::handle());
  const py::handle key = PyTuple_Check(step.ptr()) ? PyTuple_GET_ITEM(step.ptr(), 0) : step;
  if (PyAnySet_Check(raw)) return py::bool_(object.contains(key));
  // Unlike indexing, this adds nothing to a defaultdict.
  if (PyDict_Check(raw)) return py::reinterpret_borrow<py::object>(PyDict_GetItem(raw, key.ptr()));
  const auto item = py::reinterpret_steal<py::object>(PyObject_GetItem(raw, key.ptr()));
  if (!item) PyErr_Clear();
  return item;
}

}  // namespace

StateReader::StateReader(const py::iterable& paths) {
  for (const py::handle path : paths) {
    Node* node = &root_;
    for (const py::handle step : path) {
      auto& children = node->children;
      const auto known = std::find_if(children.rbegin(), children.rend(),
                                      [&](const Node& child) { return child.step.equal(step); });
      const py::ssize_t index = PyLong_Check(step.ptr()) ? step.cast<py::ssize_t>() : -1;
      if (PyTuple_Check(step.ptr()) && py::len(step) != 1) throw py::value_error("bad path");
      node = known != children.rend()
                 ? &*known
                 : &children.emplace_back(
                       Node{py::reinterpret_borrow<py::object>(step), index, -1, {}});
    }
    node->word = static_cast<py::ssize_t>(words_++);
  }
}

std::vector<std::int64_t> StateReader::read(py::handle state) const {
  std::vector<std::int64_t> record(words_, kAbsent);
  read_object(root_, state, record.data());
  return record;
}

void StateReader::read_object(const Node& node, py::handle object, std::int64_t* record) {
  if (node.word >= 0) record[node.word] = word_for(object);
  if (node.children.empty()) return;
  if (PyLong_Check(object.ptr())) {
    read_bits(node, word_for(object), record);
  } else if (PyObject_CheckBuffer(object.ptr())) {
    const py::buffer_info array = py::reinterpret_borrow<py::buffer>(object).request();
    if (*array.view()->format != 'O') {
      return read_array(node, *array.view(), 0, static_cast<const char*>(array.ptr), record);
    }
  }
  for (const Node& child : node.children) {
    if (PyLong_Check(object.ptr()) && child.index < 64) continue;
    if (const py::object part = take_step(object, child.step, child.index)) {
      read_object(child, part, record);
    }
  }
}

void StateReader::read_bits(const Node& node, std::uint64_t bits, std::int64_t* record) {
  for (const Node& child : node.children) {
    if (child.word >= 0 && child.index >= 0 && child.index < 64) {
      record[child.word] = bits >> child.index & 1;
    }
  }
}

void StateReader::read_array(const Node& node, const Py_buffer& array, int axis, const char* at,
                             std::int64_t* record) {
  if (axis == array.ndim) {
    const std::int64_t word = word_at(at, array);
    if (node.word >= 0) record[node.word] = word;
    return read_bits(node, word, record);
  }
  for (const Node& child : node.children) {
    if (child.index >= 0 && child.index < array.shape[axis]) {
      read_array(child, array, axis + 1, at + child.index * array.strides[axis], record);
    } else if (child.step.is_none() && child.word >= 0) {
      record[child.word] = array.shape[axis];
    }
  }
}

}  // namespace bestmove::bindings
