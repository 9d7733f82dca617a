"""Modules that take the place of LangGraph's dependencies that cannot run in a browser."""
