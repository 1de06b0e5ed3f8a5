"""The machines for k in a row: tables, the provers, the look-ahead, and their numba kernels."""
