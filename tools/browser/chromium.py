"""Headless Chromium, through a chromedriver that this process starts on the loopback address."""

import base64
import io
import json
import re
import subprocess
import time
import urllib.request
from pathlib import Path
from typing import Any

from PIL import Image


class Chromium:
    def __init__(self) -> None:
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        assert self.driver.stdout
        port = next(
            found[1]
            for line in self.driver.stdout
            if (found := re.search(r"successfully on port (\d+)", line))
        )
        self.address = f"http://127.0.0.1:{port}/session"
        arguments = [
            "--headless=new",
            "--no-sandbox",
            "--disable-dev-shm-usage",
            "--force-color-profile=srgb",
        ]
        wanted = {"goog:chromeOptions": {"args": arguments}, "goog:loggingPrefs": {"browser": "ALL"}}
        self.address += "/" + self.call("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]

    def call(self, path: str, body: dict[str, Any] | None = None, method: str | None = None) -> Any:
        request = urllib.request.Request(
            self.address + path, None if body is None else json.dumps(body).encode(), method=method
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            request, timeout=120
        ) as response:
            return json.load(response)["value"]

    def close(self) -> None:
        self.call("", method="DELETE")
        self.driver.terminate()
        self.driver.communicate()

    def devtools(self, command: str, **parameters: object) -> Any:
        return self.call("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def resize(self, width: int, height: int) -> None:
        self.devtools(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def open(self, path: Path) -> None:
        self.call("/url", {"url": path.resolve().as_uri()})

    def run(self, script: str) -> Any:
        return self.call("/execute/sync", {"script": script, "args": []})

    def settles_on(self, expression: str, expected: object) -> bool:
        """Whether an expression comes to have a value, as it does at the end of a smooth scroll."""
        for _ in range(200):
            if self.run(f"return {expression}") == expected:
                return True
            time.sleep(0.05)
        return False

    def act(self, kind: str, *actions: dict[str, object]) -> None:
        self.call("/actions", {"actions": [{"type": kind, "id": kind, "actions": actions}]})

    def press(self, key: str) -> None:
        self.act("key", {"type": "keyDown", "value": key}, {"type": "keyUp", "value": key})

    def click(self, selector: str) -> None:
        (element,) = self.call("/element", {"using": "css selector", "value": selector}).values()
        self.call(f"/element/{element}/click", {})

    def scroll_to(self, offset: float) -> None:
        """Holds the gallery at any offset, as a finger would."""
        self.run(f"gallery.style.scrollSnapType = 'none'; gallery.scrollLeft = {offset}")

    def screenshot(self) -> Image.Image:
        script = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        self.call("/execute/async", {"script": script, "args": []})
        return Image.open(io.BytesIO(base64.b64decode(self.call("/screenshot")))).convert("RGB")

    def console(self) -> list[str]:
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]
