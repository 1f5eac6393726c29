"""Debian's Firefox, over WebDriver BiDi. Playwright drives only a build of its own."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from benchmarks.site import free_port, is_listening
from tests.programs import program


class Tab:
    def __init__(self, line):
        self.line, self.errors = line, []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.context = self.ask("browsingContext.create", type="tab")["context"]
        self.do("browsingContext.setViewport", viewport={"width": 1280, "height": 720})

    def ask(self, method, **params):
        self.line.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.line.recv(90)))["type"] == "event":
            if reply["params"]["type"] == "javascript":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def do(self, method, **params):
        return self.ask(method, context=self.context, **params)

    def holds(self, expression, seconds=60):
        """Whether the expression comes true in time."""
        until, target = time.monotonic() + seconds, {"context": self.context}
        while time.monotonic() < until:
            answer = self.ask("script.evaluate", expression=f"!!({expression})", target=target, awaitPromise=False)
            if answer.get("result", {}).get("value"):
                return True
            time.sleep(0.1)
        return False


@contextmanager
def firefox(profile):
    path, port = program("firefox-esr"), free_port()
    with socket.socket() as dead_end:  # as its proxy, so that its own background requests go nowhere
        dead_end.bind(("127.0.0.1", 0))
        prefs = {"network.proxy.type": 1, "network.proxy.failover_direct": False, "network.dns.disabled": True}
        for scheme in ("http", "ssl"):
            prefs |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": dead_end.getsockname()[1]}
        (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in prefs.items()))
        with subprocess.Popen([path, "--headless", "--profile", profile, f"--remote-debugging-port={port}"]) as process:
            try:
                while not (profile / "WebDriverBiDiServer.json").exists() or not is_listening(port):
                    assert process.poll() is None
                    time.sleep(0.05)
                with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as line:
                    yield Tab(line)
            finally:
                process.terminate()
