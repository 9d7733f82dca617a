from exercises.history_doubles.checks import ran_subgraph
from langchain_core.messages import HumanMessage
from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel
from kit.grading.trials import try_graph
from kit.grading.words import tr

REPLY = "Restart the modem."
PATH = tr(
    "`supervisor` must begin the turn, go where `choose` says, and run again after each agent."
)
FAULTS = {"unknown_destination": tr('A choice names no node. For `"done"`, go to `END`.')}


def check(answer):
    team = Team(answer)
    trial = team.ask("Ana", "No wifi", ["tech"], path=["supervisor", "tech", "supervisor"])
    trial.require_path(PATH)
    team.check_messages(trial, ["No wifi", REPLY])
    trial.require(
        team.checkpointer.get(thread("Ana")),
        tr("Compile the team with the `checkpointer` that you get."),
    )
    trial = team.ask("Ben", "Thanks", [], path=["supervisor"])
    trial.require_path(PATH)
    team.check_messages(trial, ["Thanks"])

    # Both threads are paused before either one gets its answer.
    first = team.ask_for_refund("Ana", 30)
    second = team.ask_for_refund("Ben", 45)
    trial = team.decide(first, "yes", [30], then=["tech"])
    conversation = ["No wifi", REPLY, "Refund", "Refunded.", REPLY]
    team.check_messages(trial, conversation)
    trial.require_equal(
        tr("messages for `tech_model`"),
        team.tech_saw,
        ["No wifi", "Refund"],
        tr("`tech_model` must get all the customer's messages, and no others."),
    )
    team.check_messages(team.decide(second, "no", []), ["Thanks", "Refund", "No refund."])

    trial = team.decide(team.ask_for_refund("Ana", 12), "later", [])
    team.check_messages(trial, [*conversation, "Refund", "No refund."])
    team.decide(team.ask_for_refund("Cai", 20), "yes or no, I cannot say", [])


def thread(customer):
    return {"configurable": {"thread_id": customer}}


def texts(messages):
    return [getattr(message, "content", message) for message in messages]


class Team:
    """The learner's graph, with functions that record how they are called."""

    def __init__(self, answer):
        self.choices, self.paid, self.tech_saw, self.supervisor_saw = [], [], [], []
        self.amount = self.look_ups = 0
        self.checkpointer = InMemorySaver()
        self.graph = answer.build(
            self.choose,
            ScriptedChatModel(self.reply),
            self.find_amount,
            self.pay,
            self.checkpointer,
            nodes=["supervisor", "tech", "refunds"],
        )

    def choose(self, messages):
        self.supervisor_saw = texts(messages)
        return self.choices.pop(0) if self.choices else "done"

    def reply(self, messages):
        self.tech_saw = texts(messages)
        return REPLY

    def find_amount(self):
        self.look_ups += 1
        return self.amount

    def pay(self, amount):
        self.paid.append(amount)

    def ask(self, customer, text, choices, faults=FAULTS, **expected):
        self.choices = list(choices)
        return try_graph(
            self.graph,
            {"messages": [HumanMessage(text)]},
            config=thread(customer),
            given=tr(
                "{text!r} from {customer}, where `choose` returns {choices}",
                text=text,
                customer=customer,
                choices=[*choices, "done"],
            ),
            faults=faults,
            max_steps=25,
            **expected,
        )

    def ask_for_refund(self, customer, amount):
        self.amount, self.look_ups, self.paid = amount, 0, []
        faults = FAULTS | {"finished": tr("`refunds` must pause the run with `interrupt`.")}
        paused = self.ask(
            customer, "Refund", ["refunds"], faults, outcome="paused", question=amount
        )
        paused.require(paused.run.question == amount, tr("The question must be the amount alone."))
        paused.require(not self.paid, tr("Nothing may be paid before the answer."))
        paused.require(self.look_ups == 1, tr("Call `find_amount` once for each refund."))
        return paused

    def decide(self, paused, decision, payments, then=()):
        self.choices, self.look_ups, self.paid = list(then), 0, []
        path = ["supervisor"]
        for agent in ["refunds", *then]:
            path += [agent, "supervisor"]
        again = tr(
            "The run paused again. Ask once, and compile the subgraph with plain `compile()`."
        )
        trial = paused.resume(decision, path=path, faults=FAULTS | {"paused": again})
        trial.require(
            not self.look_ups,
            tr(
                "`find_amount` was called again after the answer, "
                "because a paused node starts again. Call it in an earlier node of the subgraph."
            ),
        )
        if payments:
            cause = tr('After `"yes"`, pay once, and pay the amount that this thread asked about.')
        else:
            cause = tr('Only the answer `"yes"` may lead to a payment.')
        trial.require_equal(tr("payments"), self.paid, payments, cause)
        trial.require_path(PATH)
        trial.require(
            ran_subgraph(self.graph, "refunds"), tr("`refunds` must be a subgraph, or call one.")
        )
        return trial

    def check_messages(self, trial, expected):
        trial.require_equal(
            tr("messages"),
            texts(trial.run.state.get("messages", [])),
            expected,
            tr("Each agent must add exactly one message, and the supervisor must add none."),
        )
        trial.require_equal(
            tr("messages for `choose`"),
            self.supervisor_saw,
            expected,
            tr("`choose` must get all the messages, so that it can see who has replied."),
        )
