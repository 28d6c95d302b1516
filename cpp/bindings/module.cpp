#include "bindings/bindings.hpp"

PYBIND11_MODULE(BESTMOVE_MODULE, module) {
  using namespace bestmove::bindings;
  translate_errors();
  bind_trees(module.def_submodule("trees"));
  const auto games = module.def_submodule("games");
  bind_games(games);
  bind_catalog(games);
  bind_knowledge(games);
  bind_learning(games);
  bind_python_games(games);
  bind_compiled_games(games);
}
