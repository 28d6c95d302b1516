"""Reads trees as people type them. `reader.read_text` is the way in."""
