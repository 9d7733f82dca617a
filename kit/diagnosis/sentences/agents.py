"""What a finding about an agent says: first what happened, then the fix."""

_SENT_A_CALL = "In step {step}, {node} sent the model the call {call} with no result."
_SENT_A_RESULT = (
    "In step {step}, {node} sent the model the tool result {result}, but not its call {call_id!r}."
)
_KEEP_PAIRS = (
    "Keep or drop a call and its results together. The simplest way is to cut the conversation "
    "only in front of a user message."
)
_WENT_ON = (
    "Is the run meant to go on after this error? If not, let the error rise. If it is, make sure "
    "that the user is told."
)
_RUN_ONCE = (
    "Is it safe to run twice? If not, move it after interrupt(), or into a node of its own before "
    "this one."
)
_MERGE_HISTORY = (
    "Should the conversation be kept? Then give the key a reducer: {key}: Annotated[list, "
    "add_messages]."
)
_USE_ADD_MESSAGES = "Give the key the reducer add_messages, which carries out a RemoveMessage."
_REPLACE = (
    "Is it meant to clear the key? Then give the key a reducer that can replace its value, or no "
    "reducer."
)

SENTENCES = {
    # In tool calls and their results.
    "unanswered_tool_call.left_out": (
        _SENT_A_CALL + " The state has the result, but the node left it out of the model's input.",
        _KEEP_PAIRS,
    ),
    "unanswered_tool_call.removed": (
        _SENT_A_CALL + " {loser} removed the result in step {lost_step}.",
        _KEEP_PAIRS,
    ),
    "unanswered_tool_call.never_run": (
        _SENT_A_CALL + " {asker} added the call in step {asked_step}, and no step answered it.",
        "Add a tool message for every call of a reply before a model reads it, also for a call "
        "that is refused or skipped.",
    ),
    "unanswered_tool_call.in_input": (
        _SENT_A_CALL + " The call came with the run's input.",
        "Put its tool message into the input too, or leave the call out.",
    ),
    "unanswered_tool_call.earlier_turn": (
        _SENT_A_CALL + " An earlier turn made the call, and ended before it was answered.",
        "Let every call get a tool message, also one that raises an error or ends the turn. To "
        "repair this thread, add a tool message with the id {call_id!r} right after the call.",
    ),
    "unanswered_tool_call.earlier_pause": (
        _SENT_A_CALL + " An earlier turn paused at {asker} before the call was answered, and new "
        "input came in place of the answer.",
        "Resume a paused run before you send new input. To repair this thread, add a tool message "
        "with the id {call_id!r} right after the call.",
    ),
    "unanswered_tool_call.built": (
        _SENT_A_CALL,
        "Put a tool message with the id {call_id!r} right after the call, or leave the call out.",
    ),
    "unanswered_tool_call.wrong_id": (
        _SENT_A_CALL + " The call has the id {call_id!r}, but a result has the id {result_id!r}.",
        "Give each tool message the id of its call as tool_call_id.",
    ),
    "unanswered_tool_call.late": (
        "In step {step}, {node} sent the model a user message between the call {call} and its "
        "result. A result must come right after its call.",
        "Add the tool message first, and the user message after it.",
    ),
    "orphan_tool_result.left_out": (
        _SENT_A_RESULT + " The state has the call, but the node left it out of the model's input.",
        _KEEP_PAIRS,
    ),
    "orphan_tool_result.removed": (
        _SENT_A_RESULT + " {loser} removed the call in step {lost_step}.",
        _KEEP_PAIRS,
    ),
    "orphan_tool_result.replaced": (
        _SENT_A_RESULT + " The key has no reducer, so the result that {loser} wrote in step "
        "{lost_step} replaced the call.",
        "Give the key the reducer add_messages.",
    ),
    "orphan_tool_result.no_call": (
        _SENT_A_RESULT + " The state does not have the call either.",
        "Wherever you store, pass on or remove a tool message, do the same with the reply that "
        "has its call.",
    ),
    "invalid_tool_call": (
        "In step {step}, the reply of {node} held the call {call}, whose arguments could not be "
        "read. The tool did not run, and the run ended without telling the model.",
        "Answer each of the reply's invalid_tool_calls with a tool message that gives the error, "
        "and call the model again. If the reply was cut off, allow more output tokens.",
    ),
    "same_call_repeated": (
        "From step {step} on, {node} asked for {call} {times} times, and got {result} each time.",
        "Make the result tell the model what to do instead. Also count the calls, and leave the "
        "loop after a fixed number.",
    ),
    "error_caught.tool": (
        "In step {step}, the call {call} in {node} raised {error}. The run went on.",
        _WENT_ON,
    ),
    "error_caught.model": (
        "In step {step}, the model {call} in {node} raised {error}. The run went on.",
        _WENT_ON,
    ),
    "error_caught.graph": (
        "In step {step}, a graph that {node} called raised {error}. The run went on.",
        _WENT_ON,
    ),
    "error_caught.result": (
        "In step {step}, {node} answered the call {call} with the error {result}. The run went on.",
        _WENT_ON,
    ),
    # In what a checkpointer stores.
    "not_serialisable.write": (
        "In step {step}, {node} wrote a value of the class {kind} to {key!r}, and the checkpointer "
        "cannot store it.",
        "Write plain data, a dataclass or a pydantic model. Pass a client or a connection in the "
        "context, and not in the state.",
    ),
    "not_serialisable.send": (
        "In step {step}, {node} put a value of the class {kind} into a Send, and the checkpointer "
        "cannot store it.",
        "Send plain data, a dataclass or a pydantic model. Pass a client or a connection in the "
        "context.",
    ),
    "not_serialisable.question": (
        "In step {step}, {node} gave interrupt() a value of the class {kind}, and the checkpointer "
        "cannot store it.",
        "Ask with plain data, such as a text or a dict.",
    ),
    # In handoffs.
    "handoff_dropped_work": (
        "In step {step}, {node} handed off to {targets}. The same reply also asked for {calls}, "
        "and the handoff brought no result for that.",
        "Let the model make one call at a time (parallel_tool_calls=False), or let the handoff add "
        "a tool message for each call of the reply.",
    ),
    "handoff_swallowed": (
        "In step {step}, a graph that {node} called handed off to {targets}. A handoff travels as "
        "an exception, and {node} caught it, so the handoff did not happen.",
        "Catch only the errors that you expect, or put `except GraphBubbleUp: raise` first.",
    ),
    "subgraph_write_lost.handoff": (
        "{writer} wrote {key!r} inside {node}. In step {step}, that subgraph left by a Command "
        "whose update does not have this key, so the parent graph did not get the write.",
        "Does the parent need it? Then add {key!r} to the update of that Command.",
    ),
    "subgraph_write_lost.part": (
        "In step {step}, the subgraph {node} left by a Command whose update has only a part of "
        "its new messages. So {key!r} in the parent graph lacks {message}.",
        "Does the parent need them all? Then put the subgraph's whole {key!r} into that update.",
    ),
    "subgraph_write_lost.removal": (
        "In step {step}, the subgraph {node} removed messages from {key!r}, but the parent graph "
        "still has them.",
        "Should they be gone there too? Then remove them in a node of the parent graph.",
    ),
    # In the conversation.
    "prompt_repeated.input": (
        "The input added the system prompt {prompt} to {key!r}, which now holds it more than once.",
        "Send it only in the first turn, or give it a fixed id. Or keep it out of the state, and "
        "put it in front of the messages where the model is called.",
    ),
    "prompt_repeated.node": (
        "In step {step}, {node} added the system prompt {prompt} to {key!r}, which now holds it "
        "more than once.",
        "Put the prompt in front of the messages that the model is sent, but do not return it.",
    ),
    "prompt_repeated.sent": (
        "In step {step}, {node} sent the model the system prompt {prompt} twice.",
        "Add it in one place only: in the state, or where the model is called.",
    ),
    "history_resent": (
        "The input repeated messages that the thread already had, such as {message}, so {key!r} "
        "now holds them twice.",
        "The thread keeps the conversation, so send only the new message.",
    ),
    "removal_ignored.added": (
        "In step {step}, {node} wrote a RemoveMessage to {key!r}. The reducer {reducer} added it "
        "to the list, and removed nothing.",
        _USE_ADD_MESSAGES,
    ),
    "removal_ignored.kept": (
        "In step {step}, {node} wrote a RemoveMessage to {key!r}, but the message {message} is "
        "still there.",
        "Let the reducer {reducer} pass such a write to add_messages.",
    ),
    "removal_ignored.no_reducer": (
        "In step {step}, {node} wrote a RemoveMessage to {key!r}. This key has no reducer, so the "
        "RemoveMessage took the place of the whole conversation.",
        _USE_ADD_MESSAGES,
    ),
    "history_overwritten.node": (
        "In step {step}, {node} replaced the whole conversation in {key!r}, which ended with "
        "{message}.",
        _MERGE_HISTORY,
    ),
    "history_overwritten.input": (
        "The input replaced the whole conversation in {key!r}, which ended with {message}.",
        _MERGE_HISTORY,
    ),
    "history_grows.messages": (
        "In step {step}, {node} sent the model all {turns} turns of the conversation, as {count} "
        "messages. So each turn costs more than the one before.",
        "Does the model need all of them? If not, trim or summarise the older turns.",
    ),
    "history_grows.tokens": (
        "The model's input grew in each of the last {turns} turns, from {first} tokens to {last} "
        "in step {step}. So each turn costs more than the one before.",
        "Does the model need the whole conversation? If not, trim or summarise the older turns.",
    ),
    # In values that stay.
    "value_from_earlier_turn.read": (
        "{who} chose the next node in step {step}, and its code uses {key!r}. The value {value} of "
        "that key was left by an earlier turn.",
        "Is it meant to be remembered? If not, reset it in the input or in the first node.",
    ),
    "value_from_earlier_turn.counted": (
        "{who} chose the next node in step {step}, and its code uses {key!r}. This count went on "
        "from {value}, where an earlier turn had left it.",
        "Is it meant to count over all turns? If not, reset it in the input or in the first node.",
    ),
    "clear_ignored.node": (
        "In step {step}, {node} wrote {empty} to {key!r}. The reducer {reducer} kept the old "
        "value.",
        _REPLACE,
    ),
    "clear_ignored.input": (
        "The input gave {empty} for {key!r}. The reducer {reducer} kept the value from the earlier "
        "turn.",
        _REPLACE,
    ),
    # In pauses.
    "repeated_on_resume.tool": (
        "In step {step}, {node} finished the call {call} and then paused. A resumed node starts "
        "again from its first line, so the call ran again.",
        _RUN_ONCE,
    ),
    "repeated_on_resume.model": (
        "In step {step}, {node} got a reply from the model {model} and then paused. A resumed node "
        "starts again from its first line, so the model was called again.",
        "Is a second reply, which may differ, acceptable? If not, call the model in a node of its "
        "own before this one.",
    ),
    "answer_ignored.unused": (
        "In step {step}, the answer {answer} was sent to the question {question} of {node}, but no "
        "call of interrupt() returned it.",
        "Make sure that the resumed node comes to the same interrupt() again. A question that was "
        "answered before keeps its first answer, so to give another, run again from an earlier "
        "step.",
    ),
    "answer_ignored.no_question": (
        "The answer {answer} was sent in step {step}, but no question was waiting for it.",
        "Send an answer only to an open question. Go on from a breakpoint with None, and send a "
        "new message as input.",
    ),
    "question_changed.other": (
        "In step {step}, {node} showed the question {question}. When it started again, it asked "
        "{taken_by}, and that question took the answer {answer}.",
        "Is it the same question? If not, make the node ask the same questions in the same order "
        "at every start, or prepare the question in a node before it.",
    ),
    "question_changed.jump": (
        "In step {step}, the answer {answer} came with a jump to {targets}. The question "
        "{question} of {node} was still open, so it took the answer.",
        "Was the answer meant for {targets}? Then answer the open question first, and let its node "
        "go there.",
    ),
    "pause_abandoned.no_answer": (
        "In step {step}, {node} had asked {question}. The run was continued with no answer, so the "
        "node started again and the question stayed open.",
        "Did you mean to answer it? Then resume the run with the answer.",
    ),
    "pause_abandoned.new_input": (
        "{node} had asked {question}. New input came in place of an answer, so that question was "
        "dropped and the graph started again.",
        "Was the input meant as the answer? Then resume the run with it.",
    ),
}
