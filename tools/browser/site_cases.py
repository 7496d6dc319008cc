"""Tests of a site and of a single-file page, which every browser must pass."""

import json

from browsers import Browser
from PIL import Image
from support import BLUE, PAGE, RED, SAMPLES, BrowserTest, at


class SiteCases(BrowserTest[Browser]):
    def test_background_follows_the_scroll(self) -> None:
        width = self.size[0]
        for options in (("--space", "srgb"), ("--space", "oklch"), ("--style", "accent", "--tone", "light")):
            self.browser.open(self.publish(SAMPLES, *options))
            for pages in (0, 0.13, 0.5, 1, 1.38, 2.71, 4.9, 5):
                with self.subTest(options=options, pages=pages):
                    self.browser.scroll_to(round(pages * width))
                    self.assert_background(
                        SAMPLES, *options, "--offset", round(pages * width), "--width", width
                    )

    def test_ambient_field_follows_the_scroll(self) -> None:
        self.preview(SAMPLES, "--style", "ambient")
        self.browser.run(
            "document.querySelectorAll('header, main, footer').forEach(part => part.style.opacity = 0)"
        )
        for offset in (0, 150, 1000):
            self.browser.scroll_to(offset)
            self.assert_field(SAMPLES, "--style", "ambient", "--offset", offset, "--width", self.size[0])

    def test_a_wipe_runs_once_a_page(self) -> None:
        width, height = self.size
        for transition in ("left-to-right", "45", "circle", "checkerboard"):
            with self.subTest(transition):
                self.preview("--colors", "0f0,f00,00f,fff", "--transition", transition, "--captions", "none")
                self.browser.run(
                    "document.querySelectorAll('header, footer').forEach(part => part.style.opacity = 0)"
                )
                self.browser.scroll_to(1.5 * width)
                colors = self.browser.screenshot().getcolors(width * height) or []
                shares = {color: count / (width * height) for count, color in colors}
                self.assertGreater(min(shares[RED], shares[BLUE]), 0.2)
                self.assertGreater(shares[RED] + shares[BLUE], 0.97)
                for page, color in enumerate([(0, 255, 0), RED, BLUE, (255, 255, 255)]):
                    self.browser.scroll_to(width * page)
                    self.assertEqual(self.browser.screenshot().getcolors(), [(width * height, color)])

    def test_arrows_count_url_and_theme_follow_the_page(self) -> None:
        self.browser.open(self.publish(SAMPLES).as_uri() + "#page-4")
        self.assertTrue(self.browser.settles_on(PAGE, 3))
        for button, page in (("#next", 4), ("#previous", 3)):
            self.browser.click(button)
            link = self.browser.run(f"return gallery.children[{page}].dataset.link")
            self.wait_for(
                f"[{PAGE}, location.hash, count.textContent]", [page, f"#{link}", f"{page + 1} of 6"]
            )
            theme = at(SAMPLES, "--offset", page, "--width", 1)["hex"]
            self.wait_for("document.querySelector('[name=theme-color]').content", theme)
            self.assertTrue(self.browser.settles_on(f"document.images[{page}].naturalWidth > 0", True))
        self.browser.run("location.hash = ''")
        self.assertTrue(self.browser.settles_on(PAGE, 0))
        self.browser.run("location.hash = 'page-4'")
        self.assertTrue(self.browser.settles_on(PAGE, 3))
        self.browser.resize(self.size[0] + 100, self.size[1] - 50)
        self.assertTrue(self.browser.settles_on(PAGE, 3))
        self.assert_background(SAMPLES, "--offset", 3, "--width", 1)

    def test_a_long_caption_takes_its_room_from_the_picture(self) -> None:
        record = {"path": str(SAMPLES / "5-snow.png"), "hex": "#d8e4f1", "title": "A long caption. " * 30}
        (self.folder / "g.json").write_text(json.dumps([record]))
        self.browser.open(self.publish(self.folder / "g.json"))
        frame, caption = (
            self.browser.run(f"return document.querySelector('{name}').getBoundingClientRect().toJSON()")
            for name in (".frame", "figcaption")
        )
        self.assertAlmostEqual(frame["width"] / frame["height"], 800 / 1100, delta=0.01)
        self.assertTrue(0 < frame["top"] < frame["bottom"] < caption["top"] < frame["bottom"] + 20)
        self.assertTrue(caption["height"] > 80 and caption["bottom"] < self.size[1])

    def test_a_linked_picture_is_never_stretched(self) -> None:
        picture = Image.new("RGB", (400, 200), "blue")
        picture.paste("red", (150, 50, 250, 150))
        exif = Image.Exif()
        exif[274] = 6  # Turn a quarter clockwise.
        picture.save(self.folder / "turned.webp", exif=exif, lossless=True)
        self.preview(self.folder / "turned.webp", "--link")
        self.assertTrue(self.browser.settles_on("document.querySelectorAll('.loaded').length", 1))
        square = self.browser.screenshot().getchannel("B").point(lambda level: 255 * (level < 9))
        square.paste(
            0, mask=self.browser.screenshot().getchannel("R").point(lambda level: 255 * (level < 240))
        )
        left, top, right, bottom = square.getbbox() or (0, 0, 0, 0)
        self.assertGreater(right - left, 50)
        self.assertAlmostEqual(right - left, bottom - top, delta=3)
