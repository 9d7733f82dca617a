from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore

from kit.examples.chat_model import ScriptedChatModel
from kit.grading.trials import try_graph
from kit.grading.words import tr

PROMPT, REPLY, NOTE = "You help passengers.", "I see.", "Remember: "


def check(answer):
    station = Station(answer)
    station.turn("Ana", "Monday", "Hello")
    station.turn("Ana", "Monday", "Remember: I have a bicycle")
    station.turn("Ana", "Monday", "Which coach?")
    station.turn("Anabel", "Tuesday", "Remember: my train: the 9:15")
    station.turn("Anabel", "Tuesday", "Why do I type Remember: first?")
    station.turn("Ana", "Friday", "Remember: I like the window")
    station.restart()
    station.turn("Ana", "Friday", "Remember me?")
    for number in range(3, 21):
        station.turn("Ana", f"Day {number}", f"Remember: ticket {number} is mine")
    station.turn("Ana", "Sunday", "Which tickets are mine?")
    Station(answer).turn("Ana", "Monday", "Hello", unknown=["I have a bicycle"])


class Station:
    def __init__(self, answer):
        self.answer, self.storage = answer, (InMemorySaver(), InMemoryStore())
        self.notes, self.threads, self.calls = {}, {}, []
        self.restart()

    def restart(self):
        self.graph = self.answer.build(ScriptedChatModel(self.script), *self.storage)

    def script(self, messages):
        self.calls.append(messages)
        return REPLY

    def turn(self, name, day, text, unknown=()):
        self.calls.clear()
        trial = try_graph(
            self.graph,
            {"messages": [("human", text)]},
            config={"configurable": {"thread_id": day}},
            context={"name": name},
            given=tr("{name} writes {text!r} in the thread {day!r}", name=name, text=text, day=day),
            max_steps=25,
        )
        is_note = text.startswith(NOTE)
        cause = tr('Call the model once, unless the message begins with "Remember: ".')
        trial.require_equal(tr("number of model calls"), len(self.calls), int(not is_note), cause)
        thread = self.threads.setdefault(day, [])
        thread.append(text)
        if is_note:
            self.notes.setdefault(name, []).append(text.removeprefix(NOTE))
        else:
            self.require_view(trial, name, thread, unknown)
        thread.append("Noted." if is_note else REPLY)
        stored = [getattr(each, "text", each) for each in trial.run.state.get("messages", [])]
        cause = tr("The thread must keep each message and its reply, and no system message.")
        trial.require_equal(tr("thread"), stored, thread, cause)

    def require_view(self, trial, name, thread, unknown):
        [messages] = self.calls
        system = [message.text for message in messages if message.type == "system"]
        cause = tr(
            "The model must get exactly one system message, first, and it contains `PROMPT`."
        )
        trial.require(len(system) == 1 and messages[0].type == "system", cause)
        trial.require(PROMPT in system[0], cause)
        notes = self.notes.get(name, [])
        missing = [note for note in notes if note not in system[0]]
        cause = tr("The system message must contain every note of this passenger, from any thread.")
        trial.require_equal(tr("missing notes"), missing, [], cause)
        cause = tr('A note is only the text after "Remember: ".')
        trial.require(all(NOTE + note not in system[0] for note in notes), cause)
        others = [note for who, kept in self.notes.items() if who != name for note in kept]
        cause = tr("The model must not get the notes of another passenger.")
        trial.require(not any(note in system[0] for note in others), cause)
        cause = tr("With a new, empty store there are no notes. Keep them only in the `store`.")
        trial.require(not any(note in system[0] for note in unknown), cause)
        cause = tr(
            "After the system message, the model must get the whole conversation of the thread."
        )
        trial.require_equal(tr("messages"), [each.text for each in messages[1:]], thread, cause)
