"""The Firefox on PATH, driven through WebDriver BiDi, which is built into it.

Playwright is not used here, because it sends commands that Firefox ESR does not have yet.
"""

import json
import os
import shutil
from contextlib import contextmanager
from itertools import count
from urllib.parse import urlsplit

import pytest
from websockets.sync.client import connect

from tests.browser.server import PATIENCE, running, wait_for

NAMES = ["firefox-esr", "firefox"]
QUIET = {
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",  # Firefox's own value for none.
    # With no names and no proxy, Firefox reaches none of its other services either.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}
FEWER_FRAMES = {"layout.frame_rate": 10}  # With no graphics card, a spinner can fill a core.


class FirefoxPage:
    """One tab. Its methods are named as in Playwright, so that `Lab` can use either."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.hosts = set()  # Every host that a page has asked for anything.
        self.errors = []  # Those that no script caught.
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        events = ["network.beforeRequestSent", "log.entryAdded"]
        self._send("session.subscribe", events=events, contexts=[self._tab])

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._tab, wait="complete")

    def evaluate(self, script, arg=None):
        """The value of an expression, or the result of a function that is given `arg`."""
        value = f"await (typeof it === 'function' ? it({json.dumps(arg)}) : it)"
        wrapped = f"(async (it) => JSON.stringify({value} ?? null))({script})"
        return json.loads(self._run(wrapped)["value"])

    def wait_for_function(self, script, *, arg=None, **_):
        wait_for(lambda: self.evaluate(script, arg), script, pause=0.3)

    def texts(self, selector):
        script = "css => [...document.querySelectorAll(css)].map(each => each.textContent)"
        return self.evaluate(script, selector)

    def wait_for_text(self, selector, text):
        wait_for(lambda: any(text in each for each in self.texts(selector)), repr(text), pause=0.3)

    def click(self, selector):
        element = f"document.querySelector({json.dumps(selector)})"
        self.evaluate(f"{element}.scrollIntoView({{ block: 'center' }})")
        origin = {"type": "element", "element": {"sharedId": self._run(element)["sharedId"]}}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [move, *press])

    def click_into(self, selector):
        """A notebook moves while its cells are drawn, so a click can miss the field."""

        def hits():
            self.click(selector)
            return self.evaluate("css => document.activeElement.matches(css)", selector)

        wait_for(hits, f"the focus in {selector}", pause=0.3)

    def type(self, text):
        """Press each key. A line end is the Enter key."""
        keys = text.replace("\n", "\ue006")
        self._act("key", [{"type": k, "value": key} for key in keys for k in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])

    def _run(self, expression):
        target = {"context": self._tab}
        reply = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return reply["result"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            self._note(message["params"])
        assert message["type"] == "success", message
        return message["result"]

    def _note(self, event):
        if event.get("type") == "javascript":
            self.errors.append(event["text"])
        elif "request" in event and (host := urlsplit(event["request"]["url"]).hostname):
            self.hosts.add(host)


@contextmanager
def firefox(profile):
    """Start Firefox with its settings in the empty folder `profile`, and give its tab."""
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Firefox on PATH.")
    settings = QUIET | FEWER_FRAMES
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()]
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [path, "--headless", "--remote-debugging-port=0", "--profile", profile]
    # Without the second variable, Firefox would ignore `services.settings.server`.
    environment = os.environ | {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with running(command, profile / "log", env=environment):
        about = profile / "WebDriverBiDiServer.json"
        address = json.loads(wait_for(lambda: about.exists() and about.read_bytes(), "Firefox"))
        url = "ws://{ws_host}:{ws_port}/session".format(**address)
        options = {"open_timeout": PATIENCE, "ping_interval": None, "max_size": None}
        with connect(url, proxy=None, **options) as socket:
            yield FirefoxPage(socket)
