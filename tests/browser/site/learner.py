"""Use the site in a browser as a learner does."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK, Lab

NO_KERNEL = {"shouldStart": False, "canStart": False}


class Learner(Lab):
    def __init__(self, page, site):
        self.site = site
        self.watch(page)
        page.context.on("request", lambda request: self._note_host(request.url))  # Workers' too.

    def open(self, name=None):
        """Follow the site's link, or a link to one notebook."""
        self.page.goto(self.site.url + (f"?path={quote(name)}" if name else ""))
        self.wait_until_open(name or "00_start.ipynb")

    def switch_to(self, name):
        """Open a notebook in the page, as a link or the file browser does."""
        self.command("docmanager:open", {"path": name})
        self.wait_until_open(name)

    def look_at(self, name):
        """Open a notebook only to read it. To start its Python would take far longer."""
        self.command("docmanager:open", {"path": name, "kernelPreference": NO_KERNEL})
        self.wait_until_shown(name)

    def close_other_tabs(self):
        """After a reload, each tab would start a Python of its own."""
        self.command("application:close-other-tabs")
        expect(self.page.locator(".jp-NotebookPanel")).to_have_count(1)

    def wait_until_open(self, name):
        self.wait_until_shown(name)
        self.wait_until_ready()

    def wait_until_shown(self, name):
        context = "window.jupyterapp?.shell.currentWidget?.context"
        self.wait_for(f"name => {context}?.path === name", arg=name)
        self.page.evaluate(f"() => {NOTEBOOK}.revealed")
        self.wait_for(
            "!document.querySelector('#jupyterlite-loading-indicator')?.checkVisibility()"
        )

    def cell(self, which):
        """JupyterLab draws only the cells in view, so this scrolls to it."""
        self.scroll_to(which)
        selector = f'[data-windowed-list-index="{self._index(which)}"]'
        return self.cells.and_(self.page.locator(selector))

    def scroll_to(self, which):
        self.page.evaluate(f"i => {NOTEBOOK}.content.scrollToItem(i, 'start')", self._index(which))

    def run_down_to(self, which):
        self.page.evaluate(
            f"i => {{ {NOTEBOOK}.content.activeCellIndex = i + 1 }}", self._index(which)
        )
        self.command("notebook:run-all-above")

    def trusts_every_cell(self):
        cells = f"[...{NOTEBOOK}.model.cells].filter(cell => cell.type === 'code')"
        return self.page.evaluate(f"{cells}.every(cell => cell.trusted)")

    def sources(self):
        return self.page.evaluate(f"{NOTEBOOK}.model.sharedModel.cells.map(cell => cell.source)")

    def wait_for_autosave(self):
        self.wait_for(f"!{NOTEBOOK}.model.dirty")
