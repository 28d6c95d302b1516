"""From the methods of a game to LLVM, with Numba. A game that is in the cache needs none of it."""
