#include "bindings/bindings.hpp"

namespace bestmove::bindings {

void bind_games(py::module_) {}

}  // namespace bestmove::bindings
