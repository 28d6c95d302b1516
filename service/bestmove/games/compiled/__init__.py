"""Games whose Python rules run as machine code. Importing its modules needs the extra `numba`."""
