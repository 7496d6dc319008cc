"""Chromium, Firefox and WebKitGTK, each through a WebDriver of its own on the loopback address."""

import base64
import glob
import io
import json
import os
import signal
import socket
import subprocess
import time
import urllib.request
from pathlib import Path
from typing import Any

from PIL import Image

PATIENCE_SECONDS = 20
ESCAPE, LEFT, RIGHT, HOME, END, TAB = "\ue00c", "\ue012", "\ue014", "\ue011", "\ue010", "\ue004"
# A JavaScript expression that holds once some pictures have been requested, and all of those have loaded.
PICTURES_HAVE_LOADED = """(asked => asked.length > 0 && asked.every(image => image.complete))(
    [...document.images].filter(image => image.loading != 'lazy'))"""
# A JavaScript expression for the page's total layout shift. Only Chromium reports it.
LAYOUT_SHIFT = """(observer => {
    observer.observe({type: 'layout-shift', buffered: true});
    return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
})(new PerformanceObserver(() => {}))"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Browser:
    def __init__(self, command: list[str], capabilities: dict[str, Any]) -> None:
        port = free_port()
        self.driver = subprocess.Popen(
            [*command, f"--port={port}"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.address = f"http://127.0.0.1:{port}"
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                self.call("/status")
                break
            except OSError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)
        session = self.call("/session", {"capabilities": {"alwaysMatch": capabilities}})
        self.address += "/session/" + session["sessionId"]

    def call(self, path: str, body: dict[str, Any] | None = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, method=method)
        request.add_header("Content-Type", "application/json")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=120) as response:
            return json.load(response)["value"]

    def close(self) -> None:
        try:
            self.call("", method="DELETE")
        finally:
            os.killpg(self.driver.pid, signal.SIGTERM)
            self.driver.wait()

    def resize(self, width: int, height: int) -> None:
        """Gives the page this size, whatever the window's frame takes."""
        for _ in range(20):
            inner = self.run("return [innerWidth, innerHeight]")
            if inner == [width, height]:
                return
            outer = self.call("/window/rect")
            wanted = {
                "width": outer["width"] + width - inner[0],
                "height": outer["height"] + height - inner[1],
            }
            self.call("/window/rect", wanted)
            time.sleep(0.3)
        raise TimeoutError(f"the page is {inner}, not {width} by {height}")

    def open(self, place: Path | str) -> None:
        self.call("/url", {"url": "about:blank"})
        self.call("/url", {"url": place if isinstance(place, str) else place.resolve().as_uri()})

    def run(self, script: str) -> Any:
        return self.call("/execute/sync", {"script": script, "args": []})

    def settles_on(self, expression: str, expected: object) -> bool:
        """Whether an expression reaches a value before the timeout, as at the end of a smooth scroll."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.run(f"return {expression}") != expected:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)
        return True

    def act(self, kind: str, *actions: dict[str, Any]) -> None:
        self.call("/actions", {"actions": [{"type": kind, "id": kind, "actions": actions}]})

    def press(self, key: str) -> None:
        self.act("key", {"type": "keyDown", "value": key}, {"type": "keyUp", "value": key})

    def click(self, selector: str) -> None:
        (element,) = self.call("/element", {"using": "css selector", "value": selector}).values()
        self.call(f"/element/{element}/click", {})

    def scroll_to(self, offset: float) -> None:
        """Holds the gallery at any offset, as a finger would."""
        self.run(f"gallery.style.scrollSnapType = 'none'; gallery.scrollLeft = {offset}")

    def wait_for_paint(self) -> None:
        script = "requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]()))"
        self.call("/execute/async", {"script": script, "args": []})

    def screenshot(self) -> Image.Image:
        self.wait_for_paint()
        return Image.open(io.BytesIO(base64.b64decode(self.call("/screenshot")))).convert("RGB")

    def console(self) -> list[str]:
        """What the page has logged. Only Chromium's driver reports it."""
        return []


class Chromium(Browser):
    def __init__(self, waits_for_load: bool = True) -> None:
        arguments = [
            "--headless=new",
            "--no-sandbox",
            "--disable-dev-shm-usage",
            "--force-color-profile=srgb",
        ]
        capabilities = {
            "goog:chromeOptions": {"args": arguments},
            "goog:loggingPrefs": {"browser": "ALL"},
            "pageLoadStrategy": "normal" if waits_for_load else "none",
        }
        super().__init__(["chromedriver"], capabilities)

    def devtools(self, command: str, **parameters: object) -> Any:
        return self.call("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def resize(self, width: int, height: int, density: int = 1) -> None:
        self.devtools(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=density,
            mobile=density > 1,
        )

    def console(self) -> list[str]:
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]


class Firefox(Browser):
    def __init__(self, preferences: dict[str, object] | None = None) -> None:
        options = {
            "binary": "/usr/lib/firefox-esr/firefox-esr",
            "args": ["-headless"],
            "prefs": preferences or {},
        }
        super().__init__(["geckodriver", "--websocket-port=0"], {"moz:firefoxOptions": options})


class WebKit(Browser):
    def __init__(self) -> None:
        binary = sorted(glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser"))[-1]
        command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1200x24", "WebKitWebDriver"]
        super().__init__(command, {"webkitgtk:browserOptions": {"binary": binary, "args": ["--automation"]}})
