"""One module for each picture. lenses/__init__.py lists them under their tabs."""
