"""Drives an installed Firefox over WebDriver BiDi. Playwright needs a build of its own."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from benchmarks.harness import free_port

COMMAND = shutil.which("firefox-esr") or shutil.which("firefox")
RIGHT = "\ue014"


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        #: Every address that the page asked for.
        self.requests = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["network.beforeRequestSent"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send(
            "browsingContext.setViewport", context=self.context, viewport={"width": 1366, "height": 768}
        )

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": (number := next(self._ids)), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(120))).get("id") != number:
            self.requests.append(message["params"]["request"]["url"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def value(self, script):
        target = {"context": self.context}
        found = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        return found["result"].get("value")

    def until(self, condition):
        check = f"function check() {{ ({condition}) ? done(true) : setTimeout(check, 20); }}"
        assert self.value(f"new Promise(done => {{ setTimeout(() => done(false), 60000); ({check})(); }})"), (
            condition
        )

    def press(self, key):
        self._act(
            type="key", id="keys", actions=[{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        )

    def point(self, selector):
        box = f"document.querySelector({json.dumps(selector)}).getBoundingClientRect()"
        x, y = (round(self.value(f"{box}.{axis} + 12")) for axis in "xy")
        self._act(type="pointer", id="mouse", actions=[{"type": "pointerMove", "x": x, "y": y}])

    def click(self, x, y):
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")),
        ]
        self._act(type="pointer", id="mouse", actions=steps)

    def _act(self, **source):
        self.send("input.performActions", context=self.context, actions=[source])


@contextmanager
def firefox(profile):
    """With no network: every address but the machine's own goes to a proxy that is not there."""
    proxy = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1"} | dict.fromkeys(
        ("http_port", "ssl_port"), free_port()
    )
    prefs = {f"network.proxy.{name}": value for name, value in (proxy | {"failover_direct": False}).items()}
    (profile / "user.js").write_text(
        "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in prefs.items())
    )
    command = [COMMAND, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "WebDriver BiDi listening" in line)
            with connect(f"{address}/session", proxy=None, max_size=None, open_timeout=60) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
