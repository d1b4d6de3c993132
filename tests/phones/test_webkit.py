"""The page in WebKit, which is Safari's engine, driven through WebKitGTK's WebDriver on a display of its own."""

import http.client
import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest

from tests.phones.serving import LOOPBACK, PATIENCE, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK's driver is for Linux.")


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, ""
        until(self._is_listening)
        direct = {"alwaysMatch": {"proxy": {"proxyType": "direct"}}}
        self._session = "/" + self.call("POST", "", capabilities=direct)["sessionId"]

    def _is_listening(self):
        with suppress(ConnectionRefusedError), socket.create_connection((LOOPBACK, self._port)):
            return True
        return False

    def call(self, method, path, **body):
        with closing(http.client.HTTPConnection(LOOPBACK, self._port, timeout=3 * PATIENCE)) as connection:
            connection.request(method, f"/session{self._session}{path}", json.dumps(body) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def run(self, script):
        return self.call("POST", "/execute/sync", script=script, args=[])

    def shows(self, words):
        until(lambda: words in self.run("return document.body.innerText"))

    def tap(self, *labels):
        for label in labels:
            wanted = {"using": "xpath", "value": f'//button[not(@disabled)][starts-with(normalize-space(), "{label}")]'}
            until(lambda wanted=wanted: self.call("POST", "/elements", **wanted))
            (element,) = self.call("POST", "/element", **wanted).values()
            self.call("POST", f"/element/{element}/click")


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def webkit(tmp_path):
    assert shutil.which("WebKitWebDriver") and shutil.which("Xvfb"), "These tests need webkit2gtk-driver and xvfb."
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        display = stack.enter_context(running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(tmp_path),
            "DISPLAY": f":{int(display.stdout.readline())}",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        stack.enter_context(running("WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}", env=environment))
        browser = WebKit(port)
        stack.callback(browser.call, "DELETE", "")
        yield browser


def test_a_turn_a_handout_and_plain_requests(serve, webkit):
    served = serve("d4", "turn Bryn", 'page Letter text="Come **soon**." shown=yes')
    webkit.call("POST", "/url", url=served.hosting.address)
    webkit.tap("BBryn", "My dice", "4", "3", "Attack Mill Troll")
    webkit.shows("Bryn hits Mill Troll for 2")
    webkit.call("POST", "/refresh")
    webkit.tap("Handouts", "Letter")
    webkit.shows("Come soon.")
    webkit.call("POST", "/back")
    webkit.shows("HANDOUTS")

    webkit.run("window.WebSocket = function () { throw new Error('The operation is insecure.'); };")
    served.stop()
    webkit.shows("No connection")
    served.start()
    webkit.tap("Play", "End my turn")
    webkit.shows("Cade’s turn")
    assert served.seats()["Bryn"] == "connected"
