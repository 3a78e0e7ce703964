"""`tell fit` and `tell eval`."""
