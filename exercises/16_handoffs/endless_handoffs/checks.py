from itertools import pairwise, takewhile

from exercises.history_doubles.checks import ran_subgraph
from langchain_core.messages import HumanMessage
from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool
from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

AGENTS = ["billing", "tech"]
ANSWER = "I have fixed it."
CALL_BACK = "A person will call you."
NEVER = 99  # More handoffs than any run has steps for.
FAULTS = {
    "step_limit": tr(
        "The agents still pass the ticket back and forth. Count the handoffs, and put "
        "the new count in the `update` of the Command. Otherwise the team never gets it."
    ),
    "unknown_destination": tr(
        "A `goto` names a node that its graph does not have. Add `person` to "
        "the team, and reach it from an agent with `graph=Command.PARENT`."
    ),
    KeyError: tr("The code reads a key that is not in the state yet. Write it when a turn begins."),
}
TOO_MANY = tr(
    "The agents made too many handoffs. After `limit` of them, the next goes to `person`."
)
TOO_FEW = tr(
    "The turn ended too early. An agent that gets the last allowed handoff may still answer."
)
EARLIER = tr("Handoffs of earlier turns must not count. Set the count to 0 when a turn begins.")


def check(answer):
    team = Team(answer, limit=2)
    team.check_turn(NEVER, TOO_FEW)
    for wanted in [2, 0, 1]:
        team.check_turn(wanted, EARLIER)
    team.fail_a_turn()
    team.check_turn(2, tr("A turn that fails never reaches its end. Reset the count at the start."))

    Team(answer, limit=3).check_turn(NEVER, tr("Use the `limit` that `build` gets."))
    Team(answer, limit=0).check_turn(1, TOO_FEW)


class Team:
    """The learner's graph on one thread, with models that want a given number of handoffs."""

    def __init__(self, answer, limit):
        self.limit = limit
        self.calls = []  # The agents whose models were called in this turn.
        self.questions = []
        self.seen = []  # The messages that a model got in the last call.
        self.wanted = 0
        self.fails = False
        models = [self.model("billing", "tech"), self.model("tech", "billing")]
        self.graph = answer.build(*models, limit, InMemorySaver(), nodes=AGENTS)

    def model(self, name, other):
        def script(messages):
            self.calls.append(name)
            self.seen = messages
            if len(self.calls) <= self.wanted:
                return call_tool("hand_off", to=other)
            if self.fails:
                raise ConnectionError("The model's server is down.")
            return ANSWER

        return ScriptedChatModel(script)

    def ask(self, wanted, **expected):
        self.wanted, self.calls = wanted, []
        self.questions.append(f"Question {len(self.questions) + 1}")
        if wanted == NEVER:
            models = tr("models that never answer")
        else:
            models = tr("models that answer after {count} handoffs", count=wanted)
        turn = len(self.questions)
        return try_graph(
            self.graph,
            {"messages": [HumanMessage(self.questions[-1])]},
            config={"configurable": {"thread_id": "1"}},
            given=tr(
                "limit={limit}, turn {turn}, and {models}",
                limit=self.limit,
                turn=turn,
                models=models,
            ),
            calls=self.calls,
            max_steps=16,
            **expected,
        )

    def fail_a_turn(self):
        self.fails = True
        self.ask(1, outcome=("failed", "finished"))
        self.fails = False

    def check_turn(self, wanted, if_too_few):
        made = min(wanted, self.limit)
        path = [AGENTS[place % 2] for place in range(made + 1)]
        trial = self.ask(wanted, path=path, faults=FAULTS)
        trial.require(len(self.calls) <= len(path), TOO_MANY)
        trial.require_path(if_too_few)
        self.check_end(trial, needs_person=wanted > self.limit)
        trial.require_state(
            {"handoffs": made}, tr("`handoffs` must count this turn's handoffs between agents.")
        )
        self.check_messages(trial, made)
        trial.require(ran_subgraph(self.graph, "billing"), tr("Keep the agents as subgraphs."))

    def check_end(self, trial, needs_person):
        last = trial.run.state["messages"][-1].content
        if needs_person:
            cause = tr("After the limit, the turn must end with the message `CALL_BACK`.")
            trial.require_equal(tr("last message"), last, CALL_BACK, cause)
            wrote = written_by(trial.run, "person").get("messages")
            trial.require(wrote, tr("The message is right, but the node `person` must add it."))
        else:
            cause = tr("An agent answered within the limit, so its answer must end the turn.")
            trial.require_equal(tr("last message"), last, ANSWER, cause)

    def check_messages(self, trial, made):
        for message, following in pairwise(trial.run.state["messages"]):
            trial.require(
                bool(getattr(message, "tool_calls", None)) == (following.type == "tool"),
                tr(
                    "Each tool call must be followed by its result, "
                    "also in the handoff to `person`."
                ),
            )
        turn = takewhile(lambda message: message.type != "human", trial.run.state["messages"][::-1])
        trial.require_equal(
            tr("tool results in this turn"),
            sum(message.type == "tool" for message in turn),
            min(self.wanted, self.limit + 1),
            tr(
                "Each call of `hand_off` must stay in `messages`, "
                "also the one that leads to `person`."
            ),
        )
        asked = [message.content for message in self.seen if message.type == "human"]
        trial.require(
            asked == self.questions and len(self.seen) > 2 * made,
            tr("Each model must get the whole conversation, with the earlier handoffs."),
        )
