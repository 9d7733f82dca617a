from langgraph.types import Command


def deliver(app, config, text):
    pauses = app.get_state(config).interrupts
    if not pauses:
        return app.invoke({"messages": [("human", text)]}, config)
    decision = {"type": "approve"} if text == "yes" else {"type": "reject", "message": text}
    decisions = [decision for call in pauses[0].value["action_requests"]]
    return app.invoke(Command(resume={"decisions": decisions}), config)
