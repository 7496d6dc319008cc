"""What a visitor sees, held against what `gallerybg at` says."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from chromium import Chromium
from PIL import Image

SAMPLES = Path(__file__).resolve().parents[2] / "SampleImages"
SIZES = [(390, 844), (1440, 900)]
PAGE = "gallery.scrollLeft / gallery.clientWidth"
RED, BLUE = (255, 0, 0), (0, 0, 255)
LEFT, RIGHT, HOME, END, TAB = "\ue012", "\ue014", "\ue011", "\ue010", "\ue004"


def gallerybg(*arguments: object, status: int = 0) -> str:
    done = subprocess.run([os.environ["GALLERYBG"], *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout


class BrowserTest(unittest.TestCase):
    browser: Chromium

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.browser.resize(*SIZES[0])

    def tearDown(self) -> None:
        self.assertEqual(self.browser.console(), [])

    def preview(self, *arguments: object, status: int = 0) -> None:
        gallerybg("preview", *arguments, "-o", self.folder / "page.html", status=status)
        self.browser.open(self.folder / "page.html")

    def assert_pixel(self, image: Image.Image, point: tuple[int, int], expected: tuple[float, ...]) -> None:
        pixel = image.getpixel(point)
        assert isinstance(pixel, tuple)
        self.assertLessEqual(
            max(abs(a - b) for a, b in zip(pixel, expected, strict=True)),
            2,
            f"{pixel} at {point}, not {expected}",
        )

    def assert_background(self, offset: int, width: int, *gallery: object) -> None:
        expected = json.loads(gallerybg("at", *gallery, "--offset", offset, "--width", width, "-f", "json"))[
            "rgb"
        ]
        self.assert_pixel(self.browser.screenshot(), (6, 6), expected)


class ScrollDriven(BrowserTest):
    is_scripted = False

    def test_ambient_field_follows_the_scroll(self) -> None:
        gallery = (SAMPLES, "--style", "ambient")
        self.preview(*gallery)
        width, height = SIZES[0]
        corners = {0: (1, 1), 2: (width - 2, 1), 6: (1, height - 2), 8: (width - 2, height - 2)}
        for offset in (0, 150, 1000):
            self.browser.scroll_to(offset)
            answer = json.loads(gallerybg("at", *gallery, "--offset", offset, "--width", width, "-f", "json"))
            image = self.browser.screenshot()
            for cell, point in corners.items():
                self.assert_pixel(image, point, tuple(bytes.fromhex(answer["ambient"][cell][1:])))

    def test_background_follows_the_scroll(self) -> None:
        for space in ("srgb", "oklch"):
            self.preview(SAMPLES, "--space", space)
            self.assertEqual(
                self.browser.run("return document.documentElement.classList.contains('scripted')"),
                self.is_scripted,
            )
            for width, height in SIZES:
                self.browser.resize(width, height)
                for pages in (0, 0.13, 0.5, 1, 1.38, 2.05, 2.71, 3.5, 4.9, 5):
                    with self.subTest(space=space, width=width, pages=pages):
                        self.browser.scroll_to(round(pages * width))
                        self.assert_background(round(pages * width), width, SAMPLES, "--space", space)

    def test_transitions_at_half_way_and_at_rest(self) -> None:
        cases = {
            "left-to-right": ((190, 9), (200, 9)),
            "45": ((300, 310), (300, 324)),
            "circle": ((195, 195), (195, 184)),
            "checkerboard": ((70, 50), (86, 50)),
        }
        for transition, (covered, bare) in cases.items():
            with self.subTest(transition):
                self.preview("--colors", "0f0,f00,00f,fff", "--transition", transition)
                self.browser.scroll_to(585)
                image = self.browser.screenshot()
                self.assert_pixel(image, covered, BLUE)
                self.assert_pixel(image, bare, RED)
                for page, color in enumerate([(0, 255, 0), RED, BLUE, (255, 255, 255)]):
                    self.browser.scroll_to(390 * page)
                    self.assertEqual(
                        self.browser.screenshot().crop((0, 0, 390, 700)).getcolors(), [(390 * 700, color)]
                    )

    def test_the_indicator_stays_readable_over_a_wipe(self) -> None:
        self.preview("--colors", "000,fff", "--transition", "bottom-to-top")
        self.browser.scroll_to(390 * 0.4)
        image = self.browser.screenshot()
        self.assert_pixel(image, (20, 814), (255, 255, 255))
        self.assert_pixel(image, (195, 803), (0, 0, 0))

    def test_blob_stretches_between_slots(self) -> None:
        self.preview("--colors", ",".join(["123"] * 40))
        self.browser.scroll_to(390 * 20.5)
        self.browser.screenshot()
        blob, first, second = (
            self.browser.run(f"return document.querySelector('{selector}').getBoundingClientRect()")
            for selector in ("#blob", "#slots a:nth-child(21)", "#slots a:nth-child(22)")
        )
        self.assertAlmostEqual(blob["left"] + blob["height"] / 2, first["left"] + first["width"] / 2, delta=1)
        self.assertAlmostEqual(
            blob["right"] - blob["height"] / 2, second["left"] + second["width"] / 2, delta=1
        )


class ScriptFallback(ScrollDriven):
    """The same, in a browser that denies having scroll-driven animation."""

    is_scripted = True

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.browser.devtools("Page.addScriptToEvaluateOnNewDocument", source="CSS.supports = () => false")


class Visitor(BrowserTest):
    def test_keyboard_wheel_touch_and_indicator_all_page(self) -> None:
        self.preview(SAMPLES)
        for key, page in [(RIGHT, 1), (RIGHT, 2), (LEFT, 1), (END, 5), (HOME, 0)]:
            self.browser.press(key)
            self.assertTrue(self.browser.settles_on(PAGE, page), f"page {page}")
        self.browser.act("wheel", {"type": "scroll", "x": 100, "y": 100, "deltaX": 0, "deltaY": 120})
        self.assertTrue(self.browser.settles_on(PAGE, 1))
        self.browser.click("#slots a:nth-child(4)")
        self.assertTrue(self.browser.settles_on(PAGE, 3))
        self.assertEqual(self.browser.run("return document.querySelector('[aria-current]').hash"), "#page-4")
        for kind, x in [
            ("touchStart", 370),
            *(("touchMove", x) for x in range(340, 50, -30)),
            ("touchEnd", 0),
        ]:
            self.browser.devtools(
                "Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": 400}] if x else []
            )
        self.assertTrue(self.browser.settles_on(PAGE, 4))

    def test_rotation_keeps_the_page_and_its_color(self) -> None:
        self.preview(SAMPLES)
        self.browser.click("#slots a:nth-child(3)")
        self.assertTrue(self.browser.settles_on(PAGE, 2))
        self.browser.resize(844, 390)
        self.assertTrue(self.browser.settles_on("gallery.scrollLeft", 2 * 844))
        self.assert_background(2 * 844, 844, SAMPLES)

    def test_a_logo_shows_on_its_own_color(self) -> None:
        for color in ("white", "black", "blue"):
            logo = Image.new("RGBA", (200, 200))
            logo.paste(color, (50, 50, 150, 150))
            logo.save(self.folder / "logo.png")
            self.preview(self.folder / "logo.png")
            darkest, lightest = self.browser.screenshot().crop((0, 0, 390, 700)).convert("L").getextrema()
            assert isinstance(darkest, int) and isinstance(lightest, int)
            self.assertGreater(lightest - darkest, 40, color)

    def test_focus_is_visible(self) -> None:
        self.preview(SAMPLES)
        images = [self.browser.screenshot().tobytes()]
        for _ in range(2):
            self.browser.press(TAB)
            images.append(self.browser.screenshot().tobytes())
        self.assertEqual(len(set(images)), 3)

    def test_reduced_motion_turns_a_wipe_into_a_fade(self) -> None:
        self.browser.devtools(
            "Emulation.setEmulatedMedia", features=[{"name": "prefers-reduced-motion", "value": "reduce"}]
        )
        self.addCleanup(self.browser.devtools, "Emulation.setEmulatedMedia", features=[])
        self.preview("--colors", "f00,00f", "--transition", "circle")
        self.browser.scroll_to(195)
        self.assert_background(195, 390, "--colors", "f00,00f")

    def test_names_stay_text_and_broken_files_keep_their_page(self) -> None:
        name = "a\"'><img src=x onerror=alert(1)><!--<script>&amp; #?%20\\ {}.png"
        shutil.copy(SAMPLES / "6-emblem.png", self.folder / name)
        (self.folder / "b.jpg").write_text("not a picture")
        for options in ([], ["--link"]):
            self.preview(self.folder, *options, status=1)
            self.assertTrue(
                self.browser.settles_on(
                    "[...document.images].map(i => [i.alt, i.naturalWidth])", [[name, 900]]
                )
            )
            self.assertEqual(
                self.browser.run("return document.querySelector('figcaption b').textContent"), name
            )
            self.assertIn(
                "not an image", self.browser.run("return document.querySelector('#page-2').textContent")
            )

    def test_animations_play_what_their_stills_show(self) -> None:
        self.browser.resize(640, 400)
        for effect, time in [("wipe", 0.5), ("checkerboard", 1.6), ("blob", 0.5), ("path", 1)]:
            images = []
            for options in (["--time", time], []):
                gallerybg("animate", effect, *options, "-o", self.folder / "effect.svg")
                self.browser.open(self.folder / "effect.svg")
                for moment in (time + 0.008, 0):
                    self.browser.run("document.documentElement.pauseAnimations()")
                    self.browser.run(f"document.documentElement.setCurrentTime({moment})")
                    images.append(self.browser.screenshot().tobytes())
            self.assertTrue(images[0] == images[2] != images[3], effect)
