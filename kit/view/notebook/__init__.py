"""What `%load_ext kit` adds to IPython: the magics, and displays for graphs and runs."""
