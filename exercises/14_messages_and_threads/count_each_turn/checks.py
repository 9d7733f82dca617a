from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool, call_tools
from kit.grading.structure import loops
from kit.grading.trials import try_graph
from kit.grading.words import tr

SORRY = "Sorry, I could not find that out."
ANSWER = "Here is your answer."
EARLIER_TURNS = tr(
    "The calls of earlier turns must not count. Start each turn with a count of 0. Writing 0 does "
    "not reset a key whose reducer adds."
)
TOO_MANY = tr(
    "The model was called more than 3 times in one turn. Keep the limit at 3, and do not reset "
    "the count inside the loop."
)


def check(answer):
    hotel = Hotel(answer)
    rule = tr("In a first turn, the model may be called 3 times.")
    first = hotel.turn("Ana", 2, tr("turn 1 of a thread"), rule)
    hotel.turn("Ana", 1, tr("turn 2 of a thread, after a turn with 3 model calls"), EARLIER_TURNS)
    hotel.turn("Ana", 3, tr("turn 3 of a thread"), EARLIER_TURNS)
    hotel.turn("Ana", 2, tr("the turn after one that was given up"), EARLIER_TURNS)
    first.require(
        loops(first.run, 3), tr("Keep the loop in the graph: one step calls the model only once.")
    )
    first.require(
        hotel.graph.checkpointer is hotel.checkpointer,
        tr("Compile the graph with the `checkpointer` that you get."),
    )

    hotel.failing_turn("Ben")
    rule = tr("A turn that fails never reaches its last node. Reset the count when a turn starts.")
    hotel.turn("Ben", 2, tr("the turn after one in which the model raised an error"), rule)

    hotel.failing_turn("Cai")
    hotel.turn(
        "Dev", 0, tr("turn 1 of a thread"), tr("A reply with no tool call must end the turn.")
    )
    hotel.continue_turn("Cai")

    hotel.at_once = 2
    rule = tr(
        "Count the calls of the model, and not the results of tools. A reply can have several."
    )
    hotel.turn(
        "Eva", 2, tr("turn 1 of a thread, where each look-up is two calls in one reply"), rule
    )


class Hotel:
    """The learner's graph, with a model that asks for as many look-ups as a question names."""

    def __init__(self, answer):
        self.calls = []  # The model and the tool, in the order in which this turn called them.
        self.questions = {}  # What each guest has asked so far.
        self.seen = []  # The questions that the model got in its last call.
        self.fails = False
        self.at_once = 1  # How many calls of the tool one reply has.

        def look_up():
            """Look something up."""
            self.calls.append("look_up")
            return "found"

        self.checkpointer = InMemorySaver()
        self.graph = answer.build(ScriptedChatModel(self.script), [look_up], self.checkpointer)

    def script(self, messages):
        self.calls.append("model")
        asked = [place for place, message in enumerate(messages) if message.type == "human"]
        self.seen = [messages[place].content for place in asked]
        if not asked:
            return "What is your question?"
        done = sum(message.type == "ai" for message in messages[asked[-1] :])
        if self.fails and done == 2:
            raise ConnectionError("The model's server is down.")
        if done < int(self.seen[-1].split()[-1]):
            return call_tools(*(call_tool("look_up") for _ in range(self.at_once)))
        return ANSWER

    def ask(self, guest, look_ups, given, **expected):
        questions = self.questions.setdefault(guest, [])
        questions.append(f"Question {len(questions) + 1}, look-ups: {look_ups}")
        given = tr("{turn}. Look-ups that the model wants: {count}", turn=given, count=look_ups)
        return self.run(guest, {"messages": [("user", questions[-1])]}, given, **expected)

    def run(self, guest, input, given, **expected):
        self.calls = []
        config = {"configurable": {"thread_id": guest}}
        return try_graph(
            self.graph,
            input,
            config=config,
            given=given,
            calls=self.calls,
            max_steps=25,
            **expected,
        )

    def turn(self, guest, look_ups, given, rule):
        one_round = ["model"] + ["look_up"] * self.at_once
        path = one_round * look_ups + (["model"] if look_ups < 3 else [])
        trial = self.ask(guest, look_ups, given, path=path)
        trial.require_equal(
            tr("questions"),
            self.seen,
            self.questions[guest],
            tr("The model must get the whole conversation of its thread, with each message once."),
        )
        trial.require(self.calls.count("model") <= 3, TOO_MANY)
        trial.require_path(rule)
        last = getattr(trial.run.state["messages"][-1], "content", None)
        if look_ups < 3:
            trial.require_equal(
                tr("last message"), last, ANSWER, tr("The model's answer must be last.")
            )
        else:
            cause = tr(
                "After 3 model calls with no answer, the turn must end with the message `SORRY`."
            )
            trial.require_equal(tr("last message"), last, SORRY, cause)
        return trial

    def failing_turn(self, guest):
        self.fails = True
        self.ask(
            guest, 3, tr("the model's third call raises an error"), outcome=("failed", "finished")
        )
        self.fails = False

    def continue_turn(self, guest):
        if not self.graph.get_state({"configurable": {"thread_id": guest}}).next:
            return  # The answer caught the model's error, so there is no turn to continue.
        given = tr(
            "a turn that stopped after 2 model calls goes on, after a turn of another thread"
        )
        trial = self.run(guest, None, given, path=["model", "look_up"])
        trial.require_path(tr("Each thread needs its own count, so keep the count in the state."))
