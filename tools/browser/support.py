"""What the browser tests share."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from browsers import Browser
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "SampleImages"
PAGE = "gallery.scrollLeft / gallery.clientWidth"
RED, BLUE = (255, 0, 0), (0, 0, 255)
TOLERANCE = 2

AnyBrowser = TypeVar("AnyBrowser", bound=Browser)


def gallerybg(*arguments: object, status: int = 0) -> str:
    done = subprocess.run([os.environ["GALLERYBG"], *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout


def at(*arguments: object) -> Any:
    return json.loads(gallerybg("at", *arguments, "-f", "json"))


class BrowserTest(unittest.TestCase, Generic[AnyBrowser]):
    browser: AnyBrowser
    size = (390, 844)

    @classmethod
    def start_browser(cls) -> AnyBrowser:
        raise NotImplementedError

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = cls.start_browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        # A page left open would ask for its files once they are gone.
        self.addCleanup(self.browser.call, "/url", {"url": "about:blank"})
        self.browser.resize(*self.size)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.console(), [])

    def preview(self, *arguments: object, status: int = 0) -> None:
        gallerybg("preview", *arguments, "-o", self.folder / "page.html", status=status)
        self.browser.open(self.folder / "page.html")

    def publish(self, *arguments: object) -> Path:
        gallerybg("preview", *arguments, "-o", f"{self.folder}/site/")
        return self.folder / "site/index.html"

    def wait_for(self, expression: str, expected: object) -> None:
        if not self.browser.settles_on(expression, expected):
            self.assertEqual(self.browser.run(f"return {expression}"), expected, expression)

    def assert_pixel(self, image: Image.Image, point: tuple[int, int], expected: Sequence[float]) -> None:
        pixel = image.getpixel(point)
        assert isinstance(pixel, tuple)
        error = max(abs(a - b) for a, b in zip(pixel, expected, strict=True))
        self.assertLessEqual(error, TOLERANCE, f"{pixel} at {point}, not {expected}")

    def assert_background(self, *arguments: object) -> None:
        """Compares a corner of the page with the color that `gallerybg at` gives for these arguments."""
        self.assert_pixel(self.browser.screenshot(), (3, 3), at(*arguments)["rgb"])

    def assert_field(self, *arguments: object) -> None:
        grid = at(*arguments)["ambient"]
        image = self.browser.screenshot()
        for cell, color in enumerate(grid):
            if cell != 4:  # A picture covers the middle.
                point = (1 + cell % 3 * (image.width - 3) // 2, 1 + cell // 3 * (image.height - 3) // 2)
                self.assert_pixel(image, point, bytes.fromhex(color[1:]))
