"""A run as a file. format.py describes the format.

    saving, loading             the record's own classes, field by field, as their types say
    value_writer, value_reader  the user's values in those fields, chat messages included
    format, format_1            what both sides agree on, and how the older format is read
    consistency                 check that the parts of a loaded run agree
    masked                      runs without their secrets, for a saved page

Fields are found by their annotations, so a search for `ModelCall` finds no code that saves it.
"""
