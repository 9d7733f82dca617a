# A chat page calls `deliver` with whatever the manager types. `app` is an agent like the box
# office of this lesson, and `config` names its thread. Extend `deliver`:
#
# - If no question is open, the text is a new message. That is also so after a turn that failed.
# - If a question is open, exactly "yes" approves all its calls. There can be several.
# - Any other text rejects all of them. The model must then get that text, and reply.
#
# It does not matter what `deliver` returns. Several threads can wait at once.
from langgraph.types import Command


def deliver(app, config, text):
    app.invoke({"messages": [("human", text)]}, config)
