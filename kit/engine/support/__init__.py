"""Details that the engine needs, and that a reader of the engine can skip."""
