# Define `workflow`. Its input is a topic, and exactly one of two steps runs:
#
#   technical   if one of WORDS is a whole word of the topic, in any letter case
#   general     otherwise
#
# The result is "For engineers: " or "For everyone: ", and then the topic as it was given.
import re

from kit.patterns import Router, Step, Workflow

WORDS = {"ai", "api", "python"}
