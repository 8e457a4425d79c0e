import referee  # noqa: F401  (before numpy, to keep it to one thread as the product does)
