"""Records of whole games: splitting files, telling which game they are of, and writing them."""
