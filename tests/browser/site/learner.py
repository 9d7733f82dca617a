"""Use the site in a browser as a learner does."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK, Lab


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

    def wait_until_open(self, name):
        self.page.wait_for_function(
            "name => window.jupyterapp?.shell.currentWidget?.context?.path === name", arg=name
        )
        self.wait_until_ready()
        expect(self.page.locator("#jupyterlite-loading-indicator")).to_be_hidden()

    def cell(self, which):
        """JupyterLab draws only the cells in view, so this scrolls to it."""
        index = self._index(which)
        self.page.evaluate(f"i => {NOTEBOOK}.content.scrollToItem(i, 'start')", index)
        return self.cells.and_(self.page.locator(f'[data-windowed-list-index="{index}"]'))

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
        self.page.wait_for_function(f"!{NOTEBOOK}.model.dirty")
