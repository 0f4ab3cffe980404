"""The computing layer: models and metrics, in NumPy, with pandas at the edges."""
