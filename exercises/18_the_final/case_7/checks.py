from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel
from kit.grading.trials import try_graph
from kit.grading.words import in_turn, tr

REPLY = "Here is the model's answer."
# The owner, the message, and the animal that the vet must call about, if any.
TURNS = [
    ("Ana", "My dog ate poison!", "dog"),
    ("Ana", "He is well again. When are you open?", None),
    ("Ben", "Do you sell food for a rabbit?", None),
    ("Ana", "Now he is bleeding.", "dog"),
    ("Ben", "She is bleeding!", "rabbit"),
    ("Ben", "And my cat found the poison.", "cat"),
    ("Ben", "Where can I park?", None),
    ("Cai", "Is this poison?", "pet"),
    ("Dev", "My cat's paw (the left one) is bleeding; please help.", "cat"),
]


def check(answer):
    seen = []  # The conversations that the model got in this turn.

    def script(messages):
        seen.append([message.content for message in messages])
        return REPLY

    model = ScriptedChatModel(script)
    graph = answer.build(model, InMemorySaver(), nodes=["call_vet"])
    threads = {}
    for owner, text, pet in TURNS:
        seen.clear()
        said = threads.setdefault(owner, [])
        said.append(text)
        trial = try_graph(
            graph,
            {"messages": [("user", text)]},
            config={"configurable": {"thread_id": owner}},
            given=tr("one thread, with the messages {texts}", texts=in_turn(map(repr, said[::2]))),
        )
        last = getattr(trial.run.state["messages"][-1], "content", None)
        called_vet = "call_vet" in trial.run.trace
        if pet:
            cause = tr(
                "A message with a `DANGER` word must go to `call_vet`, and not to the model."
            )
            trial.require(called_vet and not seen, cause)
            cause = tr("The vet must be told the animal that the owner named last, in any turn.")
            trial.require_equal(tr("reply"), last, f"A vet will call about your {pet}.", cause)
        else:
            cause = tr("The new message has no `DANGER` word, so the model must answer it.")
            trial.require_equal(tr("reply"), last, REPLY, cause)
            trial.require(not called_vet, cause)
            cause = tr("The model must be called once, with the whole conversation of its thread.")
            trial.require_equal(tr("calls of the model"), seen, [said], cause)
        said.append(last)
