# It finds the question in the thread's tasks, and answers it by its id.
from langgraph.types import Command


def deliver(app, config, text):
    answers = {}
    for task in app.get_state(config).tasks:
        for pause in task.interrupts:
            decision = {"type": "reject", "message": f"The manager wrote: {text}"}
            if text == "yes":
                decision = {"type": "approve"}
            answers[pause.id] = {"decisions": [decision] * len(pause.value["action_requests"])}
    app.invoke(Command(resume=answers) if answers else {"messages": text}, config)
