"""Turn a graph of any supported kind into a Wiring or a Run. Only here is LangGraph imported."""
