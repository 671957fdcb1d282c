"""Measurements on real data, which the project does not hold. docs/benchmarks.md says how to run them."""
