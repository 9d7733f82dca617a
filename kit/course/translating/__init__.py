"""Keep the catalogs of each language level with the English texts."""
