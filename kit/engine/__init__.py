"""The graph engine. To read it, begin with the step loop in `runtime.py`."""
