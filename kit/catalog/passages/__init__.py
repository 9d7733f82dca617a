"""Split a course's files into the passages that a translator gets, and put translations back.

Each function takes a `Translate`, which it calls for every passage in reading order. So the same
code collects the English passages and makes a translated file.
"""

from collections.abc import Callable

# Takes a passage and a note that says what it is. Returns the passage in another language.
Translate = Callable[[str, str], str]
