"""The code that numba compiles. Importing any module here loads numba.

Kernels allocate nothing and never recurse: all their state is in the arrays of `engine.arrays`,
so a search can stop after a slice of work and carry on at the next call.
"""
