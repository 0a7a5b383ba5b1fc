"""Experiments and timings, run by `make experiments` and `make bench`."""
