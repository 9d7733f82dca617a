"""Use JupyterLab in a browser as a learner does. Cells are counted from 0, markdown included."""

from urllib.parse import quote, urlsplit
from uuid import uuid4

import nbformat
from playwright.sync_api import expect

from kit.catalog.manifest import read_manifest, write_manifest

NOTEBOOK = "window.jupyterapp.shell.currentWidget"
KERNELSPEC = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


class Lab:
    def __init__(self, page, server):
        self.server = server
        server.reset_settings()
        self.path = None  # The open notebook's file.
        self.watch(page)

    def watch(self, page):
        self.page = page
        self.hosts = set()  # Every host that the page has asked for anything.
        self.console_errors = []
        page.on("request", lambda request: self._note_host(request.url))
        page.on("websocket", lambda socket: self._note_host(socket.url))
        page.on("pageerror", self._note_error)
        page.on("console", self._note_message)

    def open(self, name):
        """Open a notebook of the workspace, alone in the window, and wait for its kernel."""
        self.path = self.server.workspace / name
        if self.page.url.startswith(self.server.url):
            self.close_all()
            self.command("docmanager:open", {"path": name})
        else:
            layout = f"lab/workspaces/{uuid4().hex}"  # A new one, so that no tab comes back.
            address = f"{self.server.url}{layout}/tree/{quote(name)}"
            self.page.goto(f"{address}?token={self.server.token}")
        self.wait_until_ready()
        self.page.evaluate("window.jupyterapp.shell.collapseLeft()")

    def open_cells(self, *sources):
        """Open a new notebook with these code cells, in a folder (and progress) of its own."""
        name = f"{uuid4().hex[:8]}/test.ipynb"
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC})
        folder = (self.server.workspace / name).parent
        write_manifest(folder, read_manifest(folder))  # This makes it a workspace.
        nbformat.write(notebook, self.server.workspace / name)
        self.open(name)

    def reopen(self):
        """Come back another day: the saved file, with a new kernel."""
        self.shut_down()
        self.open(self.path.relative_to(self.server.workspace).as_posix())

    def wait_for(self, script, arg=None):
        """By default Playwright would ask at each frame, and so keep the browser drawing."""
        self.page.wait_for_function(script, arg=arg, polling=100)

    def wait_until_ready(self):
        self.wait_for(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.isReady && kernel?.connectionStatus === "connected";
            }"""
        )
        self.page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.session.kernel.info }}")
        self.wait_for("!document.querySelector('#jupyterlab-splash')")

    @property
    def cells(self):
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell")

    def cell(self, which):
        """A cell, by its index or by a piece of its source."""
        return self.cells.nth(self._index(which))

    def output(self, which):
        return self.cell(which).locator(".jp-Cell-outputArea")

    def set_source(self, which, source):
        self.page.evaluate(
            f"([i, text]) => {NOTEBOOK}.content.widgets[i].model.sharedModel.setSource(text)",
            [self._index(which), source],
        )

    def run(self, which, *, wait=True):
        self.page.evaluate(
            f"i => {{ const c = {NOTEBOOK}.content; c.deselectAll(); c.activeCellIndex = i }}",
            self._index(which),
        )
        self.command("notebook:run-cell", wait=wait)

    def run_new_cell(self, source):
        """Add a cell at the end, run it, and return its output."""
        self.page.evaluate(
            f"cell => {{ {NOTEBOOK}.model.sharedModel.addCell(cell) }}",
            {"cell_type": "code", "source": source},
        )
        index = self.page.evaluate(f"{NOTEBOOK}.content.widgets.length - 1")
        self.run(index)
        return self.output(index)

    def run_all(self):
        """Run every cell and wait. As for a learner, a cell that raises stops the rest."""
        self.command("notebook:run-all-cells")

    def save(self):
        self.page.evaluate(f"() => {NOTEBOOK}.context.save()")

    def set_theme(self, theme):
        """Switch to "Light" or "Dark"."""
        name = f"JupyterLab {theme}"
        self.command("apputils:change-theme", {"theme": name})
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", name)
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def command(self, name, args=None, *, wait=True):
        """Run one of JupyterLab's commands, such as "notebook:interrupt-kernel"."""
        self.page.evaluate(
            """([name, args]) => {
                const command = (window.lastCommand = { done: false });
                window.jupyterapp.commands.execute(name, args)
                    .catch(error => { command.error = String(error) })
                    .finally(() => { command.done = true });
            }""",
            [name, args or {}],
        )
        if wait:
            self.wait_for("window.lastCommand.done")
            assert self.page.evaluate("window.lastCommand.error") is None

    def close_all(self):
        """Close each tab without saving, and end the kernels. JupyterLab stays loaded."""
        self.page.evaluate(
            """async () => {
                const app = window.jupyterapp;
                for (const tab of [...(app?.shell.widgets("main") ?? [])]) tab.dispose();
                await app?.serviceManager.sessions.shutdownAll();
            }"""
        )

    def shut_down(self):
        """Leave the page and end the server's kernels."""
        self.page.goto("about:blank")
        api = f"{self.server.url}api/sessions"
        headers = {"Authorization": f"token {self.server.token}"}
        for session in self.page.request.get(api, headers=headers).json():
            self.page.request.delete(f"{api}/{session['id']}", headers=headers)

    def _index(self, which):
        if isinstance(which, int):
            return which
        sources = self.page.evaluate(
            f"{NOTEBOOK}.content.widgets.map(cell => cell.model.sharedModel.getSource())"
        )
        found = [index for index, source in enumerate(sources) if which in source]
        assert found, f"No cell holds {which!r}"
        return found[0]

    def _note_host(self, url):
        if host := urlsplit(url).hostname:  # A data: or blob: address has none.
            self.hosts.add(host)

    def _note_error(self, error):
        # anywidget says this if a busy page needs over two seconds to load a widget. The explorer
        # works all the same, which test_explorer.py checks.
        if str(error) != "[anywidget] Failed to initialize model.":
            self.console_errors.append(str(error))

    def _note_message(self, message):
        if message.type == "error":
            self.console_errors.append(f"{message.text} ({message.location['url']})")
