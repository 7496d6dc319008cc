"""What a visitor sees and can do on a phone-sized page."""

import shutil
from time import time as clock

from browsers import END, HOME, LEFT, RIGHT, TAB, Chromium
from PIL import Image
from support import BLUE, PAGE, RED, SAMPLES, BrowserTest, gallerybg


class Visitor(BrowserTest[Chromium]):
    @classmethod
    def start_browser(cls) -> Chromium:
        return Chromium()

    def test_transitions_at_half_way(self) -> None:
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

    def test_a_pinch_and_a_double_tap_zoom(self) -> None:
        self.browser.resize(*self.size, density=2)
        self.browser.open(self.publish(SAMPLES))
        is_zoomed = "zoom.offsetWidth > 0 && zoom.scrollWidth > 2 * innerWidth"
        now = clock()

        def touch(kind: str, *places: int) -> None:
            # Every touch has the same timestamp, so that a busy machine cannot split a double tap.
            points = [{"x": x, "y": 400} for x in places]
            self.browser.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points, timestamp=now)

        touch("touchStart", 170, 220)
        for spread in range(10, 80, 10):
            touch("touchMove", 170 - spread, 220 + spread)
        touch("touchEnd")
        self.wait_for(is_zoomed, True)
        for expected in (False, True):
            for _ in range(2):
                touch("touchStart", 200)
                touch("touchEnd")
            self.wait_for(is_zoomed, expected)

    def test_rotation_keeps_the_page_and_its_color(self) -> None:
        self.preview(SAMPLES)
        self.browser.click("#slots a:nth-child(3)")
        self.assertTrue(self.browser.settles_on(PAGE, 2))
        self.browser.resize(844, 390)
        self.assertTrue(self.browser.settles_on("gallery.scrollLeft", 2 * 844))
        self.assert_background(SAMPLES, "--offset", 2, "--width", 1)

    def test_turning_a_phone_enlarges_a_photo_and_keeps_its_caption(self) -> None:
        Image.new("RGB", (1500, 1000), "red").save(self.folder / "a.png")
        (self.folder / "words.csv").write_text("path,title,description\na.png,A title," + "Some words. " * 12)
        page = self.publish(self.folder / "a.png", "--captions-from", self.folder / "words.csv")
        widths = []
        for size in ((390, 844), (844, 390), (750, 340)):
            self.browser.resize(*size, density=3)
            self.browser.open(page)
            frame, caption, header = (
                self.browser.run(f"return document.querySelector('{name}').getBoundingClientRect().toJSON()")
                for name in (".frame", "figcaption", "header")
            )
            widths.append(frame["width"])
            self.assertTrue(header["bottom"] <= caption["top"] < caption["bottom"] <= size[1], size)
            self.assertTrue(frame["right"] <= caption["left"] or frame["bottom"] <= caption["top"], size)
            whole = self.browser.run("return document.querySelector('figcaption').scrollHeight")
            self.assertAlmostEqual(whole, caption["height"], delta=1)
        self.assertGreater(min(widths[1:]), 1.25 * widths[0])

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
        self.assert_background("--colors", "f00,00f", "--offset", 195, "--width", 390)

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
