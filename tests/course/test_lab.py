import json
import runpy
from pathlib import Path

import pytest
from playwright.sync_api import expect
from traitlets.config import Config

from kit.catalog.language import remember_language
from kit.course.lab import JUPYTER_ARGS
from tests.browser.chromium import chromium, new_page
from tests.browser.lab import Lab
from tests.browser.server import kit_lab
from tests.course.tiny import RIGHT, add_exercise, kit, write, write_notebook

QUESTION = """
version = 1
[[sum]]
question = "What is it?"
options = [{ right = "2", why = "It is." }, { wrong = "11", why = "They are numbers." }]
"""


def test_a_hub_that_passes_only_the_released_arguments_gets_the_start_page_and_the_save_hook(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    config = runpy.run_path(JUPYTER_ARGS[0].removeprefix("--config="), {"get_config": Config})["c"]
    assert config.LabApp.default_url == "/lab/tree/00_start.ipynb"
    extensions = {"kit.course.saving": True, "kit.course.choices": True}
    assert config.ServerApp.jpserver_extensions.to_dict() == {"update": extensions}


def test_on_a_hub_jupyterlab_has_the_language_of_the_workspace(tmp_path, monkeypatch):
    remember_language(tmp_path / "work", "zh")
    monkeypatch.setenv("WHICHWAY_LANG", "en")
    monkeypatch.setenv("JUPYTERHUB_ROOT_DIR", str(tmp_path / "work"))
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    config = runpy.run_path(JUPYTER_ARGS[0].removeprefix("--config="), {"get_config": Config})["c"]
    overrides = json.loads(Path(config.LabApp.app_settings_dir, "overrides.json").read_bytes())
    assert overrides["@jupyterlab/translation-extension:plugin"] == {"locale": "zh_CN"}


@pytest.mark.browser
def test_a_course_of_ones_own_opens_on_its_start_page_and_grades_in_chinese(tmp_path):
    write(tmp_path / "course.toml", 'version = 1\nstart = "2"')
    add_exercise(tmp_path, "02_欢迎/double")
    write_notebook(tmp_path / "notebooks/01_other.ipynb", "# Other")
    cells = ["%load_ext kit", f"%%exercise double\n{RIGHT}", "import kit; kit.progress()"]
    write_notebook(
        tmp_path / "notebooks/02_欢迎.ipynb", "# 欢迎", *cells, "%%predict 02/sum\n1 + 1"
    )
    write(tmp_path / "notebooks/questions/02.toml", QUESTION)

    in_chinese = kit_lab(tmp_path, environment={"WHICHWAY_LANG": "zh"})
    with in_chinese as server, chromium() as browser, new_page(browser) as page:
        lab = Lab(page, server)
        page.goto(f"{server.url}?token={server.token}")
        page.wait_for_selector(".jp-NotebookPanel .jp-Cell")
        lab.wait_until_ready()
        expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
        expect(page.get_by_role("menuitem", name="内核")).to_be_visible()
        font = page.locator(".cm-content").last.evaluate(
            "code => getComputedStyle(code).fontFamily"
        )
        assert "Microsoft YaHei" in font
        lab.run_all()
        expect(page.get_by_text("已通过 1 道练习，共 1 道")).to_be_visible()
        page.locator(".ww-quiz-right summary").click()
        expect(page.get_by_text("你预测对了。")).to_be_visible()
    assert not list(server.settings.glob("*/translation-extension/*"))


@pytest.mark.slow
def test_a_home_that_cannot_be_written_gets_a_workspace_and_a_clear_refusal(tmp_path):
    write(tmp_path / "course.toml", "version = 1")
    write_notebook(tmp_path / "notebooks/00_start.ipynb", "# Start")
    write(tmp_path / "file", "Not even root can make a folder inside a file.")
    home = {"JUPYTER_DATA_DIR": str(tmp_path / "file/jupyter"), "JUPYTER_RUNTIME_DIR": ""}

    init, lab = kit(tmp_path, "init", **home), kit(tmp_path, "lab", **home)

    assert (init.returncode, lab.returncode) == (0, 2)
    assert (tmp_path / "whichway-course/00_start.ipynb").exists()
    assert "pictures will appear only when you run its cells" in init.stderr
    assert lab.stderr.endswith("Set JUPYTER_DATA_DIR to a folder that you can write to.\n")
