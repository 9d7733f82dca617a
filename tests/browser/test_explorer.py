"""Every part of the explorer, in JupyterLab. The tests share one notebook and one kernel."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import new_page
from tests.browser.explorer import button, expect_lit, node, part, slider, type_number
from tests.browser.lab import Lab
from tests.view.graphs import HOSTILE

SET_UP = f"""
import sys, time
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
import ipywidgets
from IPython.display import Markdown
from kit import draw, explore
from kit.examples import clinic, pipeline
from kit.examples.refund import graph as refund
from kit.view.explorer import session
from tests.view.graphs import *

session.SLOW_SECONDS = 60  # A busy machine must not bring up the Run button.
ORDER = {{"amount": 200, "paid": True}}
"""


@pytest.fixture(scope="module")
def notebook(browser, server):
    with new_page(browser) as page:
        lab = Lab(page, server)
        lab.open_cells(SET_UP, "", "")
        lab.run(0)
        yield lab
        lab.shut_down()


@pytest.fixture
def show(notebook):
    def show(source, cell=1):
        notebook.set_source(cell, source)
        notebook.run(cell)
        expect(notebook.output(cell).locator(".ww-canvas svg, img").first).to_be_visible()
        return notebook.output(cell)

    notebook.console_errors.clear()
    yield show
    assert [error for error in notebook.console_errors if "blob:" in error] == []


def test_each_control_moves_the_path_and_only_restyles_the_picture(show):
    output = show('explore(refund, {"amount": 100, "paid": True}, max_steps=5)')
    expect_lit(output, "route", "finish", "END")
    drawn = node(output, "route").element_handle()

    slider(output, "amount").locator(".noUi-handle").press("ArrowRight")
    expect_lit(output, "route", "review", "END")
    expect(output.locator(".ww-result")).to_contain_text("route → review status: waiting_human")
    button(output, "True").click()
    expect_lit(output, "route", "review", "finish", "END")
    button(output, "None").click()
    expect_lit(output, "route", "review", "END")
    expect(output.locator(".mod-active")).to_have_text("None")
    output.get_by_label("paid").uncheck()
    expect_lit(output, "route", "reject", "END")
    type_number(output, "max_steps", 1)
    expect(node(output, "reject")).to_have_class("ww-node ww-step_limit")
    expect(output.locator(".ww-fact")).to_have_text(["step_limit", "status: running"])
    assert drawn.evaluate("element => element.isConnected")


def test_a_menu_and_a_checkbox_take_keys(show):
    output = show('explore(refund, ORDER, controls={"amount": [*range(99, 110)], "paid": None})')
    expect(output.locator("select")).to_have_css("appearance", "auto")  # Its arrow has the theme.
    output.locator("select").select_option("101")
    output.locator("select").press("ArrowUp")
    expect_lit(output, "route", "finish", "END")
    output.get_by_label("paid").press(" ")
    expect_lit(output, "route", "reject", "END")


def test_a_fast_drag_ends_on_the_last_value(show, notebook):
    output = show('explore(refund, ORDER, result="amount")')
    track = slider(output, "amount").locator(".noUi-base").bounding_box()
    slider(output, "amount").locator(".noUi-handle").hover()
    mouse = notebook.page.mouse
    mouse.down()
    mouse.move(track["x"] + track["width"], track["y"], steps=15)
    mouse.move(track["x"] - 20, track["y"], steps=15)
    mouse.up()
    expect(output.locator(".ww-fact")).to_have_text("amount: 1")
    expect_lit(output, "route", "finish", "END")


def test_a_failure_is_told_and_the_controls_go_on_working(show):
    output = show('explore(loop(), {"goal": 7})')
    expect(output.locator(".ww-detail")).to_contain_text("ValueError: seven is <b>unlucky</b>.")
    expect(node(output, "work")).to_have_class(re.compile("ww-failed"))
    type_number(output, "goal", 3)
    expect(output.locator('.ww-badges [data-for="work"] text')).to_have_text(["1, 3, 5", "×3"])


def test_the_scrubber_and_why_need_no_kernel(show, notebook):
    output = show('explore(refund, ORDER, show=["steps", "why"])')
    sent = []
    notebook.page.expose_function("noteSent", sent.append)
    notebook.page.evaluate(
        """() => { jupyterapp.shell.currentWidget.sessionContext.session.kernel.anyMessage.connect(
            (_, { msg, direction }) => direction === "send" && noteSent(msg.header.msg_type)) }"""
    )
    expect(part(output, "steps").locator(".ww-written")).to_have_text(
        "status'waiting_human'was 'running'written"
    )

    node(output, "route").click()
    expect(output.locator(".ww-step-caption")).to_have_text("Step 1 of 2 route")
    expect(node(output, "review")).not_to_have_class(re.compile("ww-lit"))
    expect(part(output, "steps")).to_contain_text("status'running'")
    why = part(output, "why")
    expect(why.locator("summary")).to_have_text(
        "1route went to review because paid was True and amount was 200."
    )
    expect(why.locator(".ww-returned")).to_have_text('return "over 100"')
    expect(why.locator(".ww-not-taken")).to_have_text(["reject", "finish"])

    output.get_by_label("Step", exact=True).press("ArrowLeft")
    expect(output.locator(".ww-step-caption")).to_have_text("Step 0 of 2 the input")
    button(output, "Step forward").press("Enter")
    expect(output.locator(".ww-step-caption")).to_have_text("Step 1 of 2 route")
    node(output, "finish").press("Enter")
    expect(why.locator(".ww-absence")).to_contain_text("step 2: review went to END")
    assert "comm_msg" not in sent


def test_why_shows_a_command_written_in_a_cell(show):
    output = show("""
def pick(state):
    if state["goal"] > 1:
        return Command(goto=END)
    return Command(goto="pick")

explore(StateGraph(Count).add_node(pick).add_edge(START, "pick").compile(), {"goal": 2}, show="why")
""")
    expect(output.locator(".ww-returned")).to_have_text("return Command(goto=END)")


def test_findings_stand_beside_their_node_as_faults_are_switched_on(show):
    output = show('explore(clinic.build, show=["findings", "why"])')
    expect(part(output, "findings")).to_contain_text("No findings.")
    output.get_by_label("conditions_on_edges").check()
    expect(output.locator('[data-for="parse"] .ww-finding')).to_have_text("! no_destination")
    expect(output.locator("[data-code=no_destination]")).to_contain_text("None of the conditions")
    expect(output.locator(".ww-conditions .ww-verdict")).to_have_text(["✕ did not hold"] * 2)


def test_edges_found_and_the_decision_map(show):
    output = show('explore(refund, ORDER, show=["edges", "map"])')
    expect(part(output, "edges")).to_contain_text("3 of 8 edges")
    output.get_by_label("Columns").select_option("approval")
    button(output, "Draw the map").click()
    expect(output.locator("th[scope=row]")).to_have_text(["1 – 100", "101 – 500"])
    expect(output.locator("[aria-current=true]")).to_contain_text("waiting_human")
    output.locator('[data-cell="1,1"]').click()
    expect_lit(output, "route", "review", "finish", "END")
    expect(output.locator("[aria-current=true]")).to_contain_text("ready_to_refund")
    expect(part(output, "edges")).to_contain_text("5 of 8 edges")
    expect(part(output, "edges")).to_contain_text("route → reject (unpaid)")
    output.get_by_label("paid").uncheck()
    expect(output.locator(".ww-map")).to_have_count(0)  # It was drawn for a paid order.


def test_parallel_nodes_overlap_on_the_timeline(show):
    output = show('explore(fan_out(0.3), show="timeline")')
    papers, news, write = (
        output.locator(f'.ww-lane[data-for="{name}"] .ww-bar').bounding_box()
        for name in ("papers", "news", "write")
    )
    assert news["x"] < papers["x"] + papers["width"]
    assert papers["x"] < news["x"] + news["width"]
    assert write["x"] >= papers["x"] + papers["width"] - 1


def test_predict_hides_each_run_until_the_learner_has_picked(show):
    output = show('explore(refund, ORDER, show=["predict", "why"])')
    expect(output.locator(".ww-lit, .ww-result:visible, .ww-decision")).to_have_count(0)
    for name in ("route", "finish"):
        node(output, name).click()
    button(output, "Show the path").click()
    expect(output.locator(".ww-guess")).to_contain_text(
        "Step 2 ran review, where you picked finish."
    )
    expect_lit(output, "route", "review", "END")

    type_number(output, "max_steps", 9)  # The same path again must be hidden too.
    expect(output.locator(".ww-lit")).to_have_count(0)
    for name in ("route", "reject"):
        node(output, name).press("Enter")
    button(output, "Undo").click()
    node(output, "review").press(" ")
    button(output, "Show the path").click()
    expect(output.locator(".ww-guess")).to_have_text("✓ As you predicted: route → review")


def test_nothing_else_gives_a_hidden_prediction_away(show):
    output = show('explore(undeclared(), {"goal": 9}, show=["predict", "map", "fork"])')
    telling = output.locator('.ww-map, .ww-forked, .ww-edge[data-source="pick"] .ww-head')
    button(output, "Show the path").click()
    button(output, "Draw the map").click()
    output.get_by_label("Value").fill("1")
    button(output, "Run on").click()
    expect(output.locator(".ww-forked")).to_be_visible()
    expect(output.locator(".ww-map")).to_be_visible()
    button(output, "Predict again").click()
    expect(telling.locator("visible=true")).to_have_count(0)


def test_an_explorer_works_in_a_page_that_was_too_busy_to_load_it_in_time(show, notebook):
    notebook.page.evaluate(
        """() => { window.timeout = AbortSignal.timeout;
            AbortSignal.timeout = (ms) => {
                if (ms !== 2000) return window.timeout.call(AbortSignal, ms);
                const late = new AbortController();
                queueMicrotask(() => late.abort());
                return late.signal;
            } }"""
    )
    try:
        output = show("explore(refund, ORDER)")
    finally:
        notebook.page.evaluate("() => { AbortSignal.timeout = window.timeout }")
    output.get_by_label("paid").uncheck()
    expect_lit(output, "route", "reject", "END")


def test_a_review_takes_a_decision_and_a_message_waits_for_it(show):
    output = show("""
from langchain.agents.middleware import HumanInTheLoopMiddleware
from tests.view.agents import QUESTION, agent
review = HumanInTheLoopMiddleware({"look_up": {"allowed_decisions": ["approve", "edit"]}})
explore(agent(middleware=[review]), QUESTION, cheap=True)
""")
    expect(output.locator(".ww-choice")).to_have_text(["Approve", "Edit"])
    expect(button(output, "True")).to_be_hidden()
    output.get_by_label("Message", exact=True).fill("yes")
    button(output, "Send").click()
    expect(button(output, "Drop the pause and send")).to_be_visible()
    expect(output.get_by_label("Message", exact=True)).to_have_value("yes")
    output.get_by_role("radio", name="Edit").check()
    output.get_by_label("The arguments, as JSON").fill('{"order": 4}')
    button(output, "Resume").press("Enter")
    expect(part(output, "steps")).to_contain_text("Order 4 was shipped")
    expect(output.locator(".ww-result").first).to_be_focused()


def test_enter_that_confirms_an_input_method_sends_nothing(show, notebook):
    output = show('explore(pausing(), show="resume")')
    box = output.get_by_role("textbox", name="Answer")
    box.evaluate("box => { box.form.onsubmit = () => (window.submitted = box.value) }")
    box.focus()
    devtools = notebook.page.context.new_cdp_session(notebook.page)

    def press_enter(code):
        key = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": code}
        devtools.send("Input.dispatchKeyEvent", key)

    devtools.send(
        "Input.imeSetComposition", {"text": "hao", "selectionStart": 3, "selectionEnd": 3}
    )
    press_enter(13)
    devtools.send("Input.insertText", {"text": "好"})
    press_enter(229)  # Safari ends the composition first.
    assert notebook.page.evaluate("window.submitted") is None
    press_enter(13)
    expect(output.locator(".ww-fact")).to_have_text("status: got '好'")


def test_a_pause_can_be_answered(show):
    output = show('explore(pausing(), show="resume")')
    expect(output.locator(".ww-detail")).to_have_text("'ask' asks: Refund the order?")
    output.get_by_role("textbox", name="Answer").fill("<b>yes</b>")
    output.get_by_role("textbox", name="Answer").press("Enter")
    expect(output.locator(".ww-fact")).to_have_text("status: got '<b>yes</b>'")
    expect(output.locator(".ww-result")).to_be_focused()
    expect_lit(output, "ask", "END")


def test_a_double_click_answers_one_pause_which_can_be_answered_again(show):
    output = show('explore(pausing_twice(), show="resume")')
    button(output, "True").click()
    expect(output.locator(".ww-detail")).to_have_text("'ask' asks: Second?")
    button(output, "True").dispatch_event("click", {"detail": 2})  # After the kernel has replied.
    output.get_by_role("textbox", name="Answer").fill("false")
    output.get_by_role("textbox", name="Answer").press("Enter")
    expect(output.locator(".ww-fact")).to_have_text("status: True and False")
    button(output, "Answer again").click()
    button(output, "True").click()
    expect(output.locator(".ww-fact")).to_have_text("status: True and True")


def test_predict_takes_a_name_with_a_slash_and_a_click_inside_a_subgraph(show):
    output = show("""
builder = StateGraph(Count).add_node("a/b", nothing).add_node("a", chain(["b"]))
builder.add_edge(START, "a/b").add_edge("a/b", "a").add_edge("a", END)
explore(builder.compile(), show="predict")
""")
    for caption in ("a/b", "b"):
        output.locator(".ww-node text").get_by_text(caption, exact=True).click()
    button(output, "Show the path").click()
    expect(output.locator(".ww-guess")).to_have_text("✓ As you predicted: a/b → a/b")


def test_a_long_value_shows_its_change_and_can_be_expanded(show):
    output = show("""
def edit(state):
    return {"goal": [0, 1, 2, "new", *range(4, 50)], "status": state["status"] + "the end"}

explore(chain(["edit"], action=edit).run({"goal": [*range(50)], "status": "word " * 99}))
""")
    items, text = (output.locator(f"[data-key={key}]") for key in ("goal", "status"))
    expect(items.locator(".ww-row")).to_have_text(["[3] 'new'", "[48] 48", "[49] 49"])
    button(items, "Show 44 more items").click()
    expect(items.locator(".ww-row")).to_have_count(47)
    expect(text.locator("ins .ww-text")).to_have_text(f"…{'word ' * 6}the end'")
    button(text, "Show all").click()
    expect(text.locator("ins .ww-text")).to_have_text(f"'{'word ' * 99}the end'")


def test_a_fork_runs_beside_the_first_run(show):
    output = show('explore(refund, ORDER, show=["fork", "steps"])')
    output.get_by_label("After step", exact=True).select_option("1: route")
    output.get_by_label("Value").fill("50")
    button(output, "Run on").click()
    expect_lit(output.locator(".ww-forked"), "route", "finish", "END")
    expect_lit(output.locator(".ww-pane").first, "route", "review", "END")
    expect(output.locator(".ww-fork-state [data-key=amount] .ww-value")).to_have_text("50")
    button(output, "Close").click()
    expect(output.locator(".ww-forked")).to_be_hidden()


def test_a_conversation_with_a_langgraph_agent(show):
    output = show("from tests.view.agents import agent; explore(agent())")
    expect(output.locator(".ww-detail")).to_have_text("Nothing has run yet. Send a message.")
    for message, usage in (("Hello", "1 model call · 120"), ("Refund order 3", "1 model call")):
        output.get_by_label("Message").fill(message)
        output.get_by_label("Message").press("Enter")
        expect(output.locator(".ww-usage")).to_contain_text(usage)
    expect(part(output, "why").locator(".ww-tool-call")).to_have_text("calls refund {'order': 3}")
    button(output, "True").click()
    expect(part(output, "steps").locator(".ww-new")).to_contain_text("It was refunded.")
    expect(part(output, "steps").locator("[data-role=user]")).to_have_count(2)
    output.locator(".ww-turn").first.click()
    expect_lit(output, "model", "END")


def test_a_refused_history_is_named_and_the_call_shows_what_was_sent(show):
    output = show("from tests.view import agents; explore(agents.run_with_a_refused_history())")
    finding = output.locator("[data-code=unanswered_tool_call]")
    expect(finding).to_contain_text("'tidy' removed the result in step 3")
    refused = output.locator(".ww-call[data-ending=raised]")
    refused.locator("summary").first.click()
    expect(refused.locator(".ww-message")).to_have_text(
        [
            "systemYou answer questions about orders.",
            "userWhere is order 17?",
            re.compile(r"assistantcalls look_up \{'order': 17\} \w+no result$"),
        ]
    )
    button(finding, "Go to step 4").click()
    expect(output.locator(".ww-now .ww-call-error")).to_contain_text("400")  # It is still open.


def test_two_explorers_do_not_restyle_each_other(show):
    first, second = show("explore(refund, ORDER)"), show("explore(refund, ORDER)", cell=2)
    second.get_by_label("paid").uncheck()
    expect_lit(second, "route", "reject", "END")
    expect_lit(first, "route", "review", "END")


def test_running_a_cell_again_leaves_no_more_widgets(show):
    counts = []
    for attempt in range(3):  # The cell's text changes, so only its id can tell.
        output = show(f"display(explore(refund)); len(ipywidgets.widget._instances) # {attempt}")
        counts.append(output.locator(".jp-RenderedText").inner_text())
    assert len(set(counts)) == 1


def test_names_and_values_stay_text_in_the_page(show):
    output = show(
        'explore(chain(HOSTILE), {"status": "<img src=x>"}, show=["steps", "timeline", "fork"])'
    )
    expect(output.locator(".ww-node:not(.ww-terminal)")).to_have_text(HOSTILE)
    expect(output.locator(".ww-lane-name")).to_have_text(HOSTILE)
    expect(output.locator("[data-key=status] td").first).to_have_text("'<img src=x>'")
    expect(output.locator("img")).to_have_count(0)


@pytest.mark.parametrize(
    ("subject", "texts"),
    [
        ("chain(HOSTILE)", HOSTILE),
        ('everything().run({"topics": ["a"]})', ["polish", "Send", "audit (deferred)"]),
        ("pipeline.build()", ["Parallel: research", "limit reached"]),
    ],
)
def test_mermaids_own_parser_takes_the_export(show, notebook, subject, texts):
    output = show(f'Markdown("```mermaid\\n" + draw({subject}).mermaid + "\\n```")')
    source = unquote(output.locator("img").get_attribute("src").partition(",")[2])
    labels = notebook.page.evaluate(
        """svg => [...new DOMParser().parseFromString(svg, "text/html").querySelectorAll("span")]
            .map(label => label.textContent)""",
        source,
    )
    assert set(texts) <= set(labels)


def test_it_fits_a_narrow_column_and_follows_the_theme(show, notebook):
    output = show(
        'explore(refund, ORDER, show=["steps", "why", "edges", "map", "timeline", "fork"])'
    )
    card = output.locator(".ww-explorer")
    card.evaluate("element => { element.style.width = '700px' }")
    overflowing = card.evaluate(
        """card => [...card.querySelectorAll(".ww-controls, .ww-canvas, .ww-panel")]
            .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.className)"""
    )
    assert overflowing == []
    for theme, accent in (("Dark", "rgb(96, 165, 250)"), ("Light", "rgb(37, 99, 235)")):
        notebook.set_theme(theme)
        expect(node(output, "__end__").locator("rect")).to_have_css("stroke", accent)


def test_the_run_button_shows_progress(show):
    output = show('explore(fan_out(0.9), controls={"topics": [[], ["a"]]}, run_button=True)')
    button(output, "['a']").click()
    expect(output.locator(".ww-note")).to_have_text("The inputs have changed. Press Run.")
    output.locator(".widget-button").click()
    expect(output.locator(".ww-progress")).to_contain_text("papers")
    expect(output.locator(".ww-progress")).to_be_hidden()
    expect(output.locator(".ww-note")).to_be_hidden()


def test_a_node_that_never_returns_can_be_stopped_and_the_notebook_reopens(show, notebook):
    output = show("""
def spin(state):
    while state["goal"] > 1:
        time.sleep(0.01)

explore(chain(["spin"], action=spin), {"goal": 1})
""")
    type_number(output, "goal", 2)
    expect(output.locator(".ww-progress")).to_contain_text("Running spin")
    expect(output.locator(".ww-stuck")).to_contain_text("press ■")
    notebook.command("notebook:interrupt-kernel")
    expect(output.locator(".ww-note")).to_contain_text("You stopped the run.")
    type_number(output, "goal", 3)
    expect(output.locator(".ww-progress")).to_contain_text("Running spin")

    notebook.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(output.locator(".ww-progress")).to_be_hidden()
    notebook.save()
    notebook.reopen()
    picture = notebook.output(1).locator(".jp-RenderedSVG img")
    assert "Run this cell for the live explorer." in unquote(picture.get_attribute("src"))
    expect(notebook.output(1)).not_to_contain_text("model not found")
    notebook.run(0)


def test_a_state_that_declares_no_keys_is_shown_and_has_no_key_to_fork(show):
    explorer = show(
        "from tests.runners import apps\n"
        "explore(apps.chain(dict, read=lambda s: s).compile(), {'drink': 'tea'}, cheap=True)"
    )
    expect(explorer.locator("table.ww-state").first).to_contain_text("'tea'")
    expect(explorer.get_by_text("Bookkeeping")).to_have_count(0)
    expect(button(explorer, "Run on")).to_be_hidden()
