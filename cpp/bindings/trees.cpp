#include "bindings/bindings.hpp"

namespace bestmove::bindings {

void bind_trees(py::module_) {}

}  // namespace bestmove::bindings
