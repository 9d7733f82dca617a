"""The words of a reason, by what the decision rested on: if it led to nodes, and if to none."""

from kit.record.notes import RuleForm
from kit.text.translation import Text, tr_later, tr_plural_later

# Translators: a rule of a gateway or a block. {way} is the name of a node or of an edge.
RULES: dict[RuleForm, str] = {
    "if": tr_later("{way} if {condition}"),
    "default": tr_later("{way} by default"),
    "selected": tr_later("{way} is selected"),
    "selected_next": tr_later("{way} is selected next"),
    "last_round": tr_later("{way} if round {round} is the last of {last_round}"),
    "more": tr_later("{way} if a selected choice has yet to run"),
    "text": "{way}",
}
GROUNDS: dict[str, tuple[Text, Text]] = {
    "unknown": (
        tr_later("{node} went to {targets}."),
        tr_later("{node} went nowhere."),
    ),
    "read": (
        tr_later("{node} went to {targets} because {facts}."),
        tr_later("{node} went nowhere because {facts}."),
    ),
    "named": (
        tr_later("{node} went to {targets} when {facts}."),
        tr_later("{node} went nowhere when {facts}."),
    ),
    "many_keys": (
        tr_plural_later(
            "{node} went to {targets} after it read {count} key.",
            "{node} went to {targets} after it read {count} keys.",
        ),
        tr_plural_later(
            "{node} went nowhere after it read {count} key.",
            "{node} went nowhere after it read {count} keys.",
        ),
    ),
    "rules": (
        tr_later("{node} went to {targets}, following {rules}."),
        tr_later("{node} went nowhere, following {rules}."),
    ),
    "model_raised": (
        tr_later("{node} went to {targets} after the model raised {error}."),
        tr_later("{node} went nowhere after the model raised {error}."),
    ),
    "model_asked": (
        tr_later("{node} went to {targets} after the model asked for {calls}."),
        tr_later("{node} went nowhere after the model asked for {calls}."),
    ),
    "model_returned": (
        tr_later("{node} went to {targets} after the model replied {result}."),
        tr_later("{node} went nowhere after the model replied {result}."),
    ),
    "tool_raised": (
        tr_later("{node} went to {targets} after the tool {tool} raised {error}."),
        tr_later("{node} went nowhere after the tool {tool} raised {error}."),
    ),
    "tool_command": (
        tr_later("{node} went to {targets} after the tool {tool} returned a Command."),
        tr_later("{node} went nowhere after the tool {tool} returned a Command."),
    ),
    "tool_returned": (
        tr_later("{node} went to {targets} after the tool {tool} returned {result}."),
        tr_later("{node} went nowhere after the tool {tool} returned {result}."),
    ),
}
