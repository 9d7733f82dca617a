"""A run as a file: how it is written, read and checked. docs/saved-runs.md describes the format."""
