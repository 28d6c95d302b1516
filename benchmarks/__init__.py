"""Benchmarks: bestmove beside its peers, in the same run."""
