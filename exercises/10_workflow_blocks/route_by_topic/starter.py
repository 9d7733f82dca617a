# Define `workflow`. Its input is a topic, and exactly one of these two steps runs:
#
#   step        when                                        result
#   technical   one of WORDS is a whole word of the topic   "For engineers: " and the topic
#   general     otherwise                                   "For everyone: " and the topic
#
# A word may have capital letters, and punctuation ends a word. Do not change the topic.
import re

from kit.patterns import Router, Step, Workflow

WORDS = {"ai", "api", "python"}
