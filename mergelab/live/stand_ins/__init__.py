"""Libraries that have no build for browsers. In the worker, these are imported under their names."""
