"""The built site in Chromium, served as plain files under a sub-path."""

import csv
import json
import os
import re
import shutil
import subprocess
from zipfile import ZipFile

from playwright.sync_api import expect

from kit.catalog.course import read_course
from kit.catalog.files import write_atomically
from kit.course.notebooks import read_notebook, write_notebook
from kit.course.site.lessons import hash_of_cells
from kit.grading.exercise import load
from tests.browser.chromium import in_background
from tests.browser.explorer import expect_lit, type_number
from tests.browser.server import KIT
from tests.browser.site.learner import Learner
from tests.browser.site.serving import serve

START, LESSON_1, LESSON_4 = (read_course().lesson(number).file for number in "014")
EXERCISE = "%%exercise revision_limit"
ANSWER = f"{EXERCISE}\n# 我的 answer\n{load('revision_limit').solution}"
LAST_EDIT = "# Typed just before the switch."
EXPLORER = "controls="
NEW_TEXT = "This sentence is only in the newer site."
DATA_FILES = {
    "cases.jsonl": b'{"a": 1}\n{"a": 2}\n',
    "ids.json": b'{"id": 12345678901234567891}',
    "成绩 1.csv": "中,1\r\n".encode("gbk"),
}
PASSES = "from kit.grading.progress import passed\npassed()"
PREDICTION = "%%predict 04/five_steps"
SLOW_SAVES = """() => {
    const { contents } = window.jupyterapp.serviceManager;
    const save = contents.save.bind(contents);
    const seconds = (count) => new Promise((resolve) => setTimeout(resolve, 1000 * count));
    contents.save = async (...given) => {
        await seconds(1);
        const saved = await save(...given);
        window.isSaving = true;
        await seconds(2);
        return saved;
    };
}"""


def newer_site(site, folder):
    """A copy of the site with some data files, in which three lessons have one more sentence."""
    shutil.copytree(site, folder, copy_function=os.link)
    listing = json.loads((site / "api/contents/all.json").read_bytes())
    for name, content in DATA_FILES.items():
        (folder / "files" / name).write_bytes(content)
        entry = {"name": name, "path": name, "type": "file", "size": len(content)}
        listing["content"].append(listing["content"][0] | entry)
    write_atomically(folder / "api/contents/all.json", json.dumps(listing).encode())
    edition = json.loads((site / "locales/en/edition.json").read_bytes())
    for name in (START, LESSON_1, LESSON_4):
        notebook = read_notebook(site / "files" / name)
        notebook.cells[0].source += f"\n\n{NEW_TEXT}"
        notebook.metadata.whichway.cells_sha256 = hash_of_cells(notebook)
        edition["lessons"][name] = hash_of_cells(notebook)
        write_notebook(folder / "files" / name, notebook)
    write_atomically(folder / "locales/en/edition.json", json.dumps(edition).encode())
    return folder


def go_on_in_chinese(learner):
    page, chinese = learner.page, read_course().in_language("zh")
    assert [
        file for file in learner.site.sent if {"zh", "zh_CN", "kit-zh"} & {*file.parts, file.stem}
    ] == []
    learner.switch_to(LESSON_4)
    learner.close_other_tabs()
    learner.set_source(EXERCISE, f"{ANSWER}\n{LAST_EDIT}")
    with page.expect_navigation(url=re.compile("lang=zh")):
        page.get_by_label("Language").select_option(label="中文")
    expect(page.get_by_label("语言")).to_have_value("zh")
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    expect(page.get_by_role("menuitem", name="文件")).to_be_visible()

    learner.wait_until_open(LESSON_4)
    assert read_notebook(chinese.lesson("4").path).cells[-1].source in learner.sources()
    assert LAST_EDIT in "".join(learner.sources())
    expect(learner.run_new_cell(PASSES)).to_contain_text("{'revision_limit'}")
    learner.set_source(EXERCISE, ANSWER.replace("3", "4"))
    learner.run(EXERCISE)
    expect(learner.output(EXERCISE)).to_contain_text("未通过")
    learner.set_source(EXERCISE, ANSWER)
    learner.run(EXERCISE)
    expect(learner.output(EXERCISE)).to_contain_text("已通过")

    learner.switch_to(LESSON_1)
    assert learner.sources()[0] == read_notebook(chinese.lesson("1").path).cells[0].source
    learner.run_down_to(EXPLORER)
    type_number(learner.output(EXPLORER), "amount", 101)
    expect_lit(learner.output(EXPLORER), "route", "review", "END")
    expect(learner.output(EXPLORER)).to_contain_text("原因")


def test_a_learner_explores_passes_comes_back_and_hands_in(page, built_site, tmp_path):
    with serve(built_site) as site:
        learner = Learner(page, site)
        learner.open()
        assert [worker.url for worker in page.workers] == [
            f"{site.url}python/early_worker.mjs?lang=en"
        ]
        assert learner.trusts_every_cell()  # Or the stored pictures would be hidden.

        learner.switch_to(LESSON_1)
        learner.close_other_tabs()
        learner.run_down_to(EXPLORER)
        explorer = learner.output(EXPLORER)
        expect_lit(explorer, "route", "finish", "END")
        megabytes_to_first_explorer = site.gzipped_megabytes()
        type_number(explorer, "amount", 101)
        expect_lit(explorer, "route", "review", "END")
        explorer.get_by_label("paid").uncheck()
        expect_lit(explorer, "route", "reject", "END")
        learner.wait_for_autosave()

        learner.switch_to(LESSON_4)
        learner.set_source(EXERCISE, ANSWER)
        learner.run(EXERCISE)
        expect(learner.output(EXERCISE).locator(".ww-report-passed")).to_be_visible()
        learner.output(PREDICTION).locator(".ww-quiz-wrong > summary").first.click()
        expect(learner.output(PREDICTION)).to_contain_text("Your prediction was not right")
        learner.wait_for_autosave()

        page.reload()
        learner.wait_until_open(LESSON_4)
        assert ANSWER in learner.sources()
        learner.output(PREDICTION).locator(".ww-quiz-right > summary").click(force=True)
        expect(learner.output(PREDICTION).locator("[open]")).to_have_class("ww-quiz-wrong")
        expect(learner.output(EXERCISE).locator(".ww-report-passed")).to_be_visible()
        learner.switch_to(LESSON_1)  # A saved explorer is a picture, and no broken widget.
        expect(learner.output(EXPLORER).locator("img, svg").first).to_be_visible()
        expect(learner.output(EXPLORER).locator(".jupyter-widgets")).to_have_count(0)
        # JupyterLite asks the server about each new folder, and the browser asks for an icon.
        assert [error for error in learner.console_errors if "404" not in error] == []

        assert site.sent_again() == []  # After three lessons and a second visit.

        learner.command("application:close-all")
        site.folder = newer_site(built_site, tmp_path / "newer")
        # The learner comes back after the browser's cached copy of the old site has expired.
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        learner.open(LESSON_4)
        assert ANSWER in learner.sources()
        assert NEW_TEXT not in learner.sources()[0]

        passes = learner.run_new_cell(PASSES)
        expect(passes).to_contain_text("{'revision_limit'}")
        board = learner.run_new_cell("from kit import progress\nprogress()")
        expect(board.locator(".ww-board-review a")).to_have_text(["4. Loops and limits"])
        same = f"[open(name, 'rb').read() == data for name, data in {DATA_FILES!r}.items()]"
        expect(learner.run_new_cell(same)).to_contain_text("[True, True, True]")
        restored = learner.run_new_cell("%restore 4")
        expect(restored).to_contain_text("04_loops_and_limits-fresh.ipynb")
        with page.expect_download() as download:
            learner.run_new_cell("%download").get_by_role("link").click()
        download.value.save_as(tmp_path / "ada.zip")

        learner.look_at(LESSON_1)  # It was run and saved, but not edited.
        assert NEW_TEXT in learner.sources()[0]
        go_on_in_chinese(learner)
        assert learner.hosts == {"127.0.0.1"}

    assert any(".whichway/choices/" in name for name in ZipFile(tmp_path / "ada.zip").namelist())
    command = [KIT, "grade", "ada.zip", "--csv", "out.csv", "--only", "revision_limit"]
    subprocess.run(command, cwd=tmp_path, check=True)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as table:
        [row] = csv.DictReader(table)
    assert (row["student"], row["revision_limit"]) == ("ada", "passed")
    assert megabytes_to_first_explorer < 20


def test_a_slow_save_is_not_taken_for_a_change_by_someone_else(page, built_site):
    with serve(built_site) as site:
        learner = Learner(page, site)
        learner.open(LESSON_4)
        learner.wait_for_autosave()
        page.evaluate(SLOW_SAVES)
        learner.set_source(EXERCISE, ANSWER)
        page.wait_for_function("window.isSaving")
        later_edit = f"{ANSWER}\n# Typed during the save."
        learner.set_source(EXERCISE, later_edit)
        learner.command("docmanager:save", wait=False)
        page.wait_for_function("window.lastCommand.done || document.querySelector('.jp-Dialog')")
        assert page.locator(".jp-Dialog").count() == 0

        page.reload()
        learner.wait_until_shown(LESSON_4)
        assert later_edit in learner.sources()


def test_a_link_opened_in_the_background_gives_its_lesson_the_focus(page, built_site):
    with serve(built_site) as site:
        with in_background(page):
            page.goto(f"{site.url}?path={LESSON_4}")
            page.locator(".jp-LabShell.lm-mod-hidden .jp-Notebook").wait_for(state="attached")
        expect(page.locator(".jp-Cell").first).to_be_focused()
