#include "bindings/python_digest.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>

#include "common/hash.hpp"

namespace bestmove::bindings {
namespace {

/// Each `add` returns whether its data was plain. It starts with a tag and, where that varies, a
/// length, so that different data never feed in the same words.
class Digest {
 public:
  explicit Digest(Attributes attributes, int depth = 0) : attributes_(attributes), depth_(depth) {}

  std::uint64_t hash() const { return mix(hash_); }

  bool add(py::handle data) {
    if (depth_ == kMaxDepth) return false;
    ++depth_;
    const bool plain = add_any(data);
    --depth_;
    return plain;
  }

 private:
  enum Tag { kNone, kInteger, kHugeInteger, kReal, kText, kBytes, kSequence, kSet, kObject };

  static constexpr int kMaxDepth = 32;  // which also ends data that holds itself

  bool add_any(py::handle data) {
    PyObject* const raw = data.ptr();
    if (PyLong_CheckExact(raw) || PyBool_Check(raw)) return add_integer(raw);
    if (PyTuple_CheckExact(raw) || PyList_CheckExact(raw)) return add_sequence(raw);
    if (PyUnicode_CheckExact(raw)) return add_text(raw);
    if (PyFloat_CheckExact(raw)) {
      return feed(kReal, std::bit_cast<std::uint64_t>(PyFloat_AS_DOUBLE(raw)));
    }
    if (data.is_none()) return feed(kNone, 0);
    if (PyBytes_CheckExact(raw) || PyByteArray_CheckExact(raw)) {
      return add_bytes(kBytes, data.cast<std::string_view>());
    }
    if (PyAnySet_CheckExact(raw)) return add_unordered(data);
    if (PyDict_CheckExact(raw)) return add_unordered(data.attr("items")());
    return add_instance(data);
  }

  /// Named tuples, NumPy's integers and arrays, enums and dataclasses. A subclass of a plain type
  /// is not plain if it may hold more in attributes.
  bool add_instance(py::handle data) {
    PyTypeObject* const type = Py_TYPE(data.ptr());
    const py::handle kind = reinterpret_cast<PyObject*>(type);
    const bool has_attributes = type->tp_dictoffset != 0;
    const std::string_view name = type->tp_name;
    if (name == "numpy.ndarray") return add_array(data);
    if (name.starts_with("numpy.bool"))
      return add(py::bool_(py::reinterpret_borrow<py::object>(data)));
    if (!has_attributes && PyIndex_Check(data.ptr()) && !PySequence_Check(data.ptr()) &&
        (PyLong_Check(data.ptr()) || !py::hasattr(kind, "__slots__"))) {
      return add(py::int_(py::reinterpret_borrow<py::object>(data)));
    }
    add_bytes(kObject, name);
    if (!has_attributes && PyTuple_Check(data.ptr())) return add_sequence(data.ptr());
    if (py::hasattr(kind, "__dataclass_fields__") && type->tp_new == PyBaseObject_Type.tp_new) {
      return add_dataclass(data);
    }
    return py::hasattr(kind, "_member_map_") && add(data.attr("_value_"));
  }

  bool add_array(py::handle array) {
    const py::object type = array.attr("dtype");
    if (type.attr("hasobject").cast<bool>()) return false;
    return add(type.attr("num")) && add(array.attr("shape")) && add(call(array.attr("tobytes")));
  }

  /// It may hold more than its fields: `__post_init__` and subclasses can add attributes.
  bool add_dataclass(py::handle data) {
    if (attributes_ == Attributes::kAll) {
      const py::handle object = reinterpret_cast<PyObject*>(&PyBaseObject_Type);
      return add(call(object.attr("__getstate__"), data));
    }
    for (const py::handle field : data.attr("__dataclass_fields__")) {
      if (!add(py::getattr(data, field, py::none()))) return false;
    }
    return true;
  }

  bool add_integer(PyObject* number) {
    int overflow = 0;
    const long long value = PyLong_AsLongLongAndOverflow(number, &overflow);
    if (overflow == 0) return feed(kInteger, static_cast<std::uint64_t>(value));
    const auto digits = py::reinterpret_steal<py::object>(PyNumber_ToBase(number, 16));
    if (!digits) throw py::error_already_set();
    return add_bytes(kHugeInteger, digits.cast<std::string_view>());
  }

  bool add_text(PyObject* text) {
    const auto width = static_cast<std::size_t>(PyUnicode_KIND(text));
    const auto length = static_cast<std::size_t>(PyUnicode_GET_LENGTH(text));
    feed(kText, width);
    return add_bytes(kText, {static_cast<const char*>(PyUnicode_DATA(text)), width * length});
  }

  bool add_bytes(Tag tag, std::string_view bytes) {
    feed(tag, bytes.size());
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint64_t)) {
      std::uint64_t word = 0;
      std::memcpy(&word, bytes.data() + at, std::min(sizeof word, bytes.size() - at));
      feed(word);
    }
    return true;
  }

  bool add_sequence(PyObject* items) {
    feed(kSequence, static_cast<std::uint64_t>(PySequence_Fast_GET_SIZE(items)));
    for (py::ssize_t index = 0; index < PySequence_Fast_GET_SIZE(items); ++index) {
      if (!add(PySequence_Fast_GET_ITEM(items, index))) return false;
    }
    return true;
  }

  bool add_unordered(py::handle items) {
    std::uint64_t sum = 0;
    for (const py::handle item : items) {
      Digest part(attributes_, depth_);
      if (!part.add(item)) return false;
      sum += part.hash();
    }
    return feed(kSet, sum);
  }

  bool feed(Tag tag, std::uint64_t word) {
    feed(tag);
    feed(word);
    return true;
  }
  void feed(std::uint64_t word) { hash_ = mix(hash_ + kGoldenRatio) ^ word; }

  std::uint64_t hash_ = 0;
  Attributes attributes_;
  int depth_;
};

}  // namespace

std::optional<std::uint64_t> digest(py::handle data, Attributes attributes) {
  Digest whole(attributes);
  return whole.add(data) ? std::optional(whole.hash()) : std::nullopt;
}

}  // namespace bestmove::bindings
