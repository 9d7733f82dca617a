from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from kit.grading.trials import try_graph
from kit.grading.words import in_turn, tr

EITHER = ("finished", "paused")


def check(answer):
    for answers in [["yes"], ["no"], ["again", "again", "yes"], ["again", "yes, but not today"]]:
        office = Office(answer)
        office.start("ana")
        for reply in answers:
            office.reply("ana", reply)

    office = Office(answer)
    for topic, reply in [("seats", "Yes"), ("tickets", "Again")]:
        office.start("ana", topic)
        office.reply("ana", reply)

    office = Office(answer)
    office.start("ana")
    office.start("ben")
    office.restart()
    for thread, reply in [("ana", "yes"), ("ben", "again"), ("ben", "never again")]:
        office.reply(thread, reply)


class Office:
    def __init__(self, answer):
        self.answer, self.checkpointer = answer, InMemorySaver()
        self.written, self.sent, self.shown, self.story = [], [], {}, []
        self.graph = answer.build(self.write, self.send, self.checkpointer)

    def restart(self):
        self.story.append(tr("the program restarts"))
        self.graph = self.answer.build(self.write, self.send, self.checkpointer)

    def write(self, topic):
        self.written.append(f"Letter {len(self.written) + 1} about {topic}")
        return self.written[-1]

    def send(self, text):
        self.sent.append(text)

    def start(self, thread, topic="prices"):
        self.topic = topic
        self.story.append(
            tr("thread {thread} starts with the topic {topic!r}", thread=thread, topic=topic)
        )
        self.run(thread, {"topic": topic}, None)

    def reply(self, thread, reply):
        self.story.append(tr("thread {thread} gets {reply!r}", thread=thread, reply=reply))
        self.run(thread, Command(resume=reply), reply)

    def run(self, thread, input, reply):
        self.sent.clear()
        before = len(self.written)
        config = {"configurable": {"thread_id": thread}}
        given = in_turn(self.story)
        trial = try_graph(self.graph, input, config=config, given=given, outcome=EITHER)
        if reply == "yes":
            cause = tr("Send exactly the letter that was shown, once.")
            trial.require_equal(tr("letters sent"), self.sent, [self.shown[thread]], cause)
        else:
            cause = tr('Only the exact answer "yes" may send a letter.')
            trial.require_equal(tr("letters sent"), self.sent, [], cause)
        asks = reply in (None, "again")
        cause = tr('Call `write` once at the start, once after each "again", and at no other time.')
        trial.require_equal(
            tr("new calls of `write`"), len(self.written) - before, int(asks), cause
        )
        if asks:
            cause = tr("The run must pause with the new letter about its topic as the question.")
            trial.require(trial.run.outcome == "paused", cause)
            self.shown[thread] = f"Letter {len(self.written)} about {self.topic}"
            trial.require_equal(tr("question"), trial.run.question, self.shown[thread], cause)
            cause = tr("Compile the graph with the `checkpointer` that you get.")
            trial.require(self.checkpointer.get(config), cause)
        else:
            cause = tr(
                'The run must finish with the status "sent" or "dropped", as the answer says.'
            )
            trial.require(trial.run.outcome == "finished", cause)
            trial.require_state({"status": "sent" if reply == "yes" else "dropped"}, cause)
