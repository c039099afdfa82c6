"""What compiled code is built from: the numba decorator, shared records and seeded streams."""
