"""What a finding about an agent says: first what happened, then the fix."""

from kit.text.translation import Text, tr_later, tr_plural_later

_SENT_A_CALL = tr_later("In step {step}, {node} sent the model the call {call} with no result.")
_SENT_A_RESULT = tr_later(
    "In step {step}, {node} sent the model the tool result {result}, but not its call {call_id!r}."
)
_KEEP_PAIRS = tr_later(
    "Keep or drop a call and its results together. The simplest way is to cut the conversation "
    "only in front of a user message."
)
_WENT_ON = tr_later(
    "Is the run meant to go on after this error? If not, let the error rise. If it is, make sure "
    "that the user is told."
)
_RUN_ONCE = tr_later(
    "Is it safe to run twice? If not, move it after interrupt(), or into a node of its own before "
    "this one."
)
_MERGE_HISTORY = tr_later(
    "Should the conversation be kept? Then give the key a reducer: {key}: Annotated[list, "
    "add_messages]."
)
_USE_ADD_MESSAGES = tr_later(
    "Give the key the reducer add_messages, which carries out a RemoveMessage."
)
_REPLACE = tr_later(
    "Is it meant to clear the key? Then give the key a reducer that can replace its value, or no "
    "reducer."
)

SENTENCES: dict[str, tuple[Text, ...]] = {
    # In tool calls and their results.
    "unanswered_tool_call.left_out": (
        _SENT_A_CALL,
        tr_later("The state has the result, but the node left it out of the model's input."),
        _KEEP_PAIRS,
    ),
    "unanswered_tool_call.removed": (
        _SENT_A_CALL,
        tr_later("{loser} removed the result in step {lost_step}."),
        _KEEP_PAIRS,
    ),
    "unanswered_tool_call.never_run": (
        _SENT_A_CALL,
        tr_later("{asker} added the call in step {asked_step}, and no step answered it."),
        tr_later(
            "Add a tool message for every call of a reply before a model reads it, also for a "
            "call that is refused or skipped."
        ),
    ),
    "unanswered_tool_call.in_input": (
        _SENT_A_CALL,
        tr_later("The call came with the run's input."),
        tr_later("Put its tool message into the input too, or leave the call out."),
    ),
    "unanswered_tool_call.earlier_turn": (
        _SENT_A_CALL,
        tr_later("An earlier turn made the call, and ended before it was answered."),
        tr_later(
            "Let every call get a tool message, also one that raises an error or ends the turn. "
            "To repair this thread, add a tool message with the id {call_id!r} right after the "
            "call."
        ),
    ),
    "unanswered_tool_call.earlier_pause": (
        _SENT_A_CALL,
        tr_later(
            "An earlier turn paused at {asker} before the call was answered, and new input came "
            "in place of the answer."
        ),
        tr_later(
            "Resume a paused run before you send new input. To repair this thread, add a tool "
            "message with the id {call_id!r} right after the call."
        ),
    ),
    "unanswered_tool_call.built": (
        _SENT_A_CALL,
        tr_later(
            "Put a tool message with the id {call_id!r} right after the call, or leave the call "
            "out."
        ),
    ),
    "unanswered_tool_call.wrong_id": (
        _SENT_A_CALL,
        tr_later("The call has the id {call_id!r}, but a result has the id {result_id!r}."),
        tr_later("Give each tool message the id of its call as tool_call_id."),
    ),
    "unanswered_tool_call.late": (
        tr_later(
            "In step {step}, {node} sent the model a user message between the call {call} and its "
            "result. A result must come right after its call."
        ),
        tr_later("Add the tool message first, and the user message after it."),
    ),
    "orphan_tool_result.left_out": (
        _SENT_A_RESULT,
        tr_later("The state has the call, but the node left it out of the model's input."),
        _KEEP_PAIRS,
    ),
    "orphan_tool_result.removed": (
        _SENT_A_RESULT,
        tr_later("{loser} removed the call in step {lost_step}."),
        _KEEP_PAIRS,
    ),
    "orphan_tool_result.replaced": (
        _SENT_A_RESULT,
        tr_later(
            "The key has no reducer, so the result that {loser} wrote in step {lost_step} "
            "replaced the call."
        ),
        tr_later("Give the key the reducer add_messages."),
    ),
    "orphan_tool_result.no_call": (
        _SENT_A_RESULT,
        tr_later("The state does not have the call either."),
        tr_later(
            "Wherever you store, pass on or remove a tool message, do the same with the reply "
            "that has its call."
        ),
    ),
    "invalid_tool_call": (
        tr_later(
            "In step {step}, the reply of {node} held the call {call}, whose arguments could not "
            "be read. The tool did not run, and the run ended without telling the model."
        ),
        tr_later(
            "Answer each of the reply's invalid_tool_calls with a tool message that gives the "
            "error, and call the model again. If the reply was cut off, allow more output tokens."
        ),
    ),
    "same_call_repeated": (
        tr_plural_later(
            "From step {step} on, {node} asked for {call} {count} time, and got {result} each "
            "time.",
            "From step {step} on, {node} asked for {call} {count} times, and got {result} each "
            "time.",
        ),
        tr_later(
            "Make the result tell the model what to do instead. Also count the calls, and leave "
            "the loop after a fixed number."
        ),
    ),
    "error_caught.tool": (
        tr_later("In step {step}, the call {call} in {node} raised {error}. The run went on."),
        _WENT_ON,
    ),
    "error_caught.model": (
        tr_later("In step {step}, the model {call} in {node} raised {error}. The run went on."),
        _WENT_ON,
    ),
    "error_caught.graph": (
        tr_later("In step {step}, a graph that {node} called raised {error}. The run went on."),
        _WENT_ON,
    ),
    "error_caught.result": (
        tr_later(
            "In step {step}, {node} answered the call {call} with the error {result}. The run "
            "went on."
        ),
        _WENT_ON,
    ),
    # In what a checkpointer stores.
    "not_serialisable.write": (
        tr_later(
            "In step {step}, {node} wrote a value of the class {kind} to {key!r}, and the "
            "checkpointer cannot store it."
        ),
        tr_later(
            "Write plain data, a dataclass or a pydantic model. Pass a client or a connection in "
            "the context, and not in the state."
        ),
    ),
    "not_serialisable.send": (
        tr_later(
            "In step {step}, {node} put a value of the class {kind} into a Send, and the "
            "checkpointer cannot store it."
        ),
        tr_later(
            "Send plain data, a dataclass or a pydantic model. Pass a client or a connection in "
            "the context."
        ),
    ),
    "not_serialisable.question": (
        tr_later(
            "In step {step}, {node} gave interrupt() a value of the class {kind}, and the "
            "checkpointer cannot store it."
        ),
        tr_later("Ask with plain data, such as a text or a dict."),
    ),
    # In handoffs.
    "handoff_dropped_work": (
        tr_later(
            "In step {step}, {node} handed off to {targets}. The same reply also asked for "
            "{calls}, and the handoff brought no result for that."
        ),
        tr_later(
            "Let the model make one call at a time (parallel_tool_calls=False), or let the "
            "handoff add a tool message for each call of the reply."
        ),
    ),
    "handoff_swallowed": (
        tr_later(
            "In step {step}, a graph that {node} called handed off to {targets}. A handoff "
            "travels as an exception, and {node} caught it, so the handoff did not happen."
        ),
        tr_later(
            "Catch only the errors that you expect, or put `except GraphBubbleUp: raise` first."
        ),
    ),
    "subgraph_write_lost.handoff": (
        tr_later(
            "{writer} wrote {key!r} inside {node}. In step {step}, that subgraph left by a "
            "Command whose update does not have this key, so the parent graph did not get the "
            "write."
        ),
        tr_later("Does the parent need it? Then add {key!r} to the update of that Command."),
    ),
    "subgraph_write_lost.part": (
        tr_later(
            "In step {step}, the subgraph {node} left by a Command whose update has only a part "
            "of its new messages. So {key!r} in the parent graph lacks {message}."
        ),
        tr_later(
            "Does the parent need them all? Then put the subgraph's whole {key!r} into that update."
        ),
    ),
    "subgraph_write_lost.removal": (
        tr_later(
            "In step {step}, the subgraph {node} removed messages from {key!r}, but the parent "
            "graph still has them."
        ),
        tr_later("Should they be gone there too? Then remove them in a node of the parent graph."),
    ),
    # In the conversation.
    "prompt_repeated.input": (
        tr_later(
            "The input added the system prompt {prompt} to {key!r}, which now holds it more than "
            "once."
        ),
        tr_later(
            "Send it only in the first turn, or give it a fixed id. Or keep it out of the state, "
            "and put it in front of the messages where the model is called."
        ),
    ),
    "prompt_repeated.node": (
        tr_later(
            "In step {step}, {node} added the system prompt {prompt} to {key!r}, which now holds "
            "it more than once."
        ),
        tr_later(
            "Put the prompt in front of the messages that the model is sent, but do not return it."
        ),
    ),
    "prompt_repeated.sent": (
        tr_later("In step {step}, {node} sent the model the system prompt {prompt} twice."),
        tr_later("Add it in one place only: in the state, or where the model is called."),
    ),
    "history_resent": (
        tr_later(
            "The input repeated messages that the thread already had, such as {message}, so "
            "{key!r} now holds them twice."
        ),
        tr_later("The thread keeps the conversation, so send only the new message."),
    ),
    "removal_ignored.added": (
        tr_later(
            "In step {step}, {node} wrote a RemoveMessage to {key!r}. The reducer {reducer} added "
            "it to the list, and removed nothing."
        ),
        _USE_ADD_MESSAGES,
    ),
    "removal_ignored.kept": (
        tr_later(
            "In step {step}, {node} wrote a RemoveMessage to {key!r}, but the message {message} "
            "is still there."
        ),
        tr_later("Let the reducer {reducer} pass such a write to add_messages."),
    ),
    "removal_ignored.no_reducer": (
        tr_later(
            "In step {step}, {node} wrote a RemoveMessage to {key!r}. This key has no reducer, so "
            "the RemoveMessage took the place of the whole conversation."
        ),
        _USE_ADD_MESSAGES,
    ),
    "history_overwritten.node": (
        tr_later(
            "In step {step}, {node} replaced the whole conversation in {key!r}, which ended with "
            "{message}."
        ),
        _MERGE_HISTORY,
    ),
    "history_overwritten.input": (
        tr_later(
            "The input replaced the whole conversation in {key!r}, which ended with {message}."
        ),
        _MERGE_HISTORY,
    ),
    "history_grows.messages": (
        tr_plural_later(
            "In step {step}, {node} sent the model all {count} turn of the conversation, as "
            "{messages} messages. So each turn costs more than the one before.",
            "In step {step}, {node} sent the model all {count} turns of the conversation, as "
            "{messages} messages. So each turn costs more than the one before.",
        ),
        tr_later("Does the model need all of them? If not, trim or summarise the older turns."),
    ),
    "history_grows.tokens": (
        tr_plural_later(
            "The model's input grew in each of the last {count} turn, from {first} tokens to "
            "{last} in step {step}. So each turn costs more than the one before.",
            "The model's input grew in each of the last {count} turns, from {first} tokens to "
            "{last} in step {step}. So each turn costs more than the one before.",
        ),
        tr_later(
            "Does the model need the whole conversation? If not, trim or summarise the older turns."
        ),
    ),
    # In values that stay.
    "value_from_earlier_turn.read": (
        tr_later(
            "{node} chose the next node in step {step}, and its code uses {key!r}. The value "
            "{value} of that key was left by an earlier turn."
        ),
        tr_later(
            "Is it meant to be remembered? If not, reset it in the input or in the first node."
        ),
    ),
    "value_from_earlier_turn.counted": (
        tr_later(
            "{node} chose the next node in step {step}, and its code uses {key!r}. This count "
            "went on from {value}, where an earlier turn had left it."
        ),
        tr_later(
            "Is it meant to count over all turns? If not, reset it in the input or in the first "
            "node."
        ),
    ),
    "clear_ignored.node": (
        tr_later(
            "In step {step}, {node} wrote {empty} to {key!r}. The reducer {reducer} kept the old "
            "value."
        ),
        _REPLACE,
    ),
    "clear_ignored.input": (
        tr_later(
            "The input gave {empty} for {key!r}. The reducer {reducer} kept the value from the "
            "earlier turn."
        ),
        _REPLACE,
    ),
    # In pauses.
    "repeated_on_resume.tool": (
        tr_later(
            "In step {step}, {node} finished the call {call} and then paused. A resumed node "
            "starts again from its first line, so the call ran again."
        ),
        _RUN_ONCE,
    ),
    "repeated_on_resume.model": (
        tr_later(
            "In step {step}, {node} got a reply from the model {model} and then paused. A resumed "
            "node starts again from its first line, so the model was called again."
        ),
        tr_later(
            "Is a second reply, which may differ, acceptable? If not, call the model in a node of "
            "its own before this one."
        ),
    ),
    "answer_ignored.unused": (
        tr_later(
            "In step {step}, the answer {answer} was sent to the question {question} of {node}, "
            "but no call of interrupt() returned it."
        ),
        tr_later(
            "Make sure that the resumed node comes to the same interrupt() again. A question that "
            "was answered before keeps its first answer, so to give another, run again from an "
            "earlier step."
        ),
    ),
    "answer_ignored.no_question": (
        tr_later(
            "The answer {answer} was sent in step {step}, but no question was waiting for it."
        ),
        tr_later(
            "Send an answer only to an open question. Go on from a breakpoint with None, and send "
            "a new message as input."
        ),
    ),
    "question_changed.other": (
        tr_later(
            "In step {step}, {node} showed the question {question}. When it started again, it "
            "asked {taken_by}, and that question took the answer {answer}."
        ),
        tr_later(
            "Is it the same question? If not, make the node ask the same questions in the same "
            "order at every start, or prepare the question in a node before it."
        ),
    ),
    "question_changed.jump": (
        tr_later(
            "In step {step}, the answer {answer} came with a jump to {targets}. The question "
            "{question} of {node} was still open, so it took the answer."
        ),
        tr_later(
            "Was the answer meant for {targets}? Then answer the open question first, and let its "
            "node go there."
        ),
    ),
    "pause_abandoned.no_answer": (
        tr_later(
            "In step {step}, {node} had asked {question}. The run was continued with no answer, "
            "so the node started again and the question stayed open."
        ),
        tr_later("Did you mean to answer it? Then resume the run with the answer."),
    ),
    "pause_abandoned.new_input": (
        tr_later(
            "{node} had asked {question}. New input came in place of an answer, so that question "
            "was dropped and the graph started again."
        ),
        tr_later("Was the input meant as the answer? Then resume the run with it."),
    ),
}

OF_A_ROUTER: dict[str, tuple[Text, ...]] = {
    "value_from_earlier_turn.read": (
        tr_later(
            "The router after {node} chose the next node in step {step}, and its code uses "
            "{key!r}. The value {value} of that key was left by an earlier turn."
        ),
        tr_later(
            "Is it meant to be remembered? If not, reset it in the input or in the first node."
        ),
    ),
    "value_from_earlier_turn.counted": (
        tr_later(
            "The router after {node} chose the next node in step {step}, and its code uses "
            "{key!r}. This count went on from {value}, where an earlier turn had left it."
        ),
        tr_later(
            "Is it meant to count over all turns? If not, reset it in the input or in the first "
            "node."
        ),
    ),
}
