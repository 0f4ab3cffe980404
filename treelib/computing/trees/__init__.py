"""Trees and forests: one grower, and what is done with a grown tree."""
