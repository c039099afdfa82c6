"""The Firefox on PATH, driven through WebDriver BiDi. Playwright drives only its own build of Firefox."""

import contextlib
import json
import shutil
import subprocess

from websockets.sync.client import connect

from tests.servers import eventually
from tests.tools import missing


class Firefox:
    """One tab. Elements are found by locators, and waited for."""

    def __init__(self, socket):
        self._socket, self.page_errors = socket, []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = {"context": self._send("browsingContext.create", type="tab")["context"]}
        self._send("browsingContext.setViewport", **self._tab, viewport={"width": 1366, "height": 768})

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(60)))["type"] == "event":
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.page_errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self._send("browsingContext.navigate", **self._tab, url=url, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", **self._tab, wait="complete")

    def read(self, locator, expression):
        """The value of a JavaScript expression about `node`, the first element that the locator finds."""
        nodes = eventually(lambda: self._send("browsingContext.locateNodes", **self._tab, locator=locator)["nodes"])
        answer = self._send(
            "script.callFunction",
            target=self._tab,
            functionDeclaration=f"(node) => JSON.stringify({expression})",
            arguments=[{"sharedId": nodes[0]["sharedId"]}],
            awaitPromise=False,
        )
        return json.loads(answer["result"]["value"])

    def text(self, locator):
        return self.read(locator, "node.textContent")

    def wait_until_enabled(self, locator):
        eventually(lambda: self.read(locator, "!node.matches(':disabled')"))

    def drag(self, locator, *points):
        """Presses at the first point and lets go at the last. Points are shares of the element's width and height."""
        self.wait_until_enabled(locator)
        box = self.read(locator, "(node.scrollIntoView({block: 'nearest'}), node.getBoundingClientRect())")
        first, *rest = (
            {"type": "pointerMove", "x": round(box["x"] + x * box["width"]), "y": round(box["y"] + y * box["height"])}
            for x, y in points
        )
        moves = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self._send("input.performActions", **self._tab, actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def click(self, *locators):
        for locator in locators:
            self.drag(locator, (0.5, 0.5))


def css(selector):
    return {"type": "css", "value": selector}


def named(role, name):
    return {"type": "accessibility", "value": {"role": role, "name": name}}


@contextlib.contextmanager
def launch_firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("Firefox is not installed.")
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    announcement = profile / "WebDriverBiDiServer.json"
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = json.loads(eventually(lambda: announcement.exists() and announcement.read_text(), 60))["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
