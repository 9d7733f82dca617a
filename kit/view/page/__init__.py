"""Turns runs into the page that shows them, in a notebook or as a file. It needs only runs.

`page_data.py` makes the data, and `web/widget.js` draws it.
"""
