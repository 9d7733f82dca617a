"""Turns runs into the page that shows them, in a notebook or as a file. It needs only runs.

`page_data.py` makes the data, and `web/widget.js` draws it. A part of the page often has a file of
the same name on each side, such as `calls.py` and `web/calls.js`. Texts and messages are sent once,
in `items`, and the parts refer to them by index (`value_table.py` and `web/value.js`).
"""
