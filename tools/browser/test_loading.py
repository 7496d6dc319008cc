"""What a phone gets from a gallery of 60 photos, and what it shows before all has arrived."""

import base64
import random
import re
from pathlib import Path

from browsers import LAYOUT_SHIFT, PICTURES_HAVE_LOADED, Chromium
from PIL import Image, ImageChops
from server import serving
from support import PAGE, BrowserTest, at, gallerybg

PHOTO_COUNT = 60
ALBUM_COUNT = 12
FIRST_VIEW_BYTES = 500_000
FETCHED = "performance.getEntriesByType('resource')"


class Loading(BrowserTest[Chromium]):
    @classmethod
    def start_browser(cls) -> Chromium:
        return Chromium(waits_for_load=False)

    def make_photos(self, size: tuple[int, int]) -> Path:
        """Upright pictures that are as hard to compress as foliage."""
        generator = random.Random(1)
        grain = Image.frombytes("L", (450, 600), generator.randbytes(450 * 600)).point(
            lambda level: level // 4
        )
        detail = grain.resize(size, Image.Resampling.BICUBIC).convert("RGB")
        photos = self.folder / "photos"
        photos.mkdir()
        for index in range(PHOTO_COUNT):
            field = Image.frombytes("RGB", (2, 2), generator.randbytes(12)).resize(
                size, Image.Resampling.BILINEAR
            )
            ImageChops.add(field, detail, offset=-32).save(photos / f"{index}.jpg", quality=92)
        return photos

    def visit(self, address: str) -> None:
        """Opens a page, and waits until it asks for nothing more."""
        self.browser.open(address)
        self.wait_for("[location.protocol, document.readyState]", ["http:", "complete"])
        self.browser.wait_for_paint()
        self.wait_for(PICTURES_HAVE_LOADED, True)

    def test_a_phones_first_view_is_small(self) -> None:
        site = self.publish(self.make_photos((1500, 2000))).parent
        self.browser.resize(390, 844, density=3)
        for fragment, page in (("", 0), ("#page-40", 39)):
            with serving(site) as (address, sent):
                self.visit(address + fragment)
                self.wait_for(f"document.images[{page}].naturalWidth > 0", True)
                self.assertLess(sum(sent), FIRST_VIEW_BYTES)
                self.assertEqual(len(sent), 2)
                self.browser.act("pointer", {"type": "pointerMove", "x": 99, "y": 99})
                self.assertTrue(
                    self.browser.settles_on(f"document.images[{page + 1}].naturalWidth > 0", True)
                )

    def test_a_phones_first_view_of_rows_is_small_and_still(self) -> None:
        photos = self.make_photos((900, 1200))
        for index in range(ALBUM_COUNT - 1):
            (self.folder / f"album-{index}").mkdir()
            (self.folder / f"album-{index}/cover.jpg").hardlink_to(photos / f"{index}.jpg")
        site = self.publish(self.folder, "--albums", "--author", "A. Name").parent
        self.browser.resize(390, 844, density=3)
        for path in ("", "photos/"):
            with self.subTest(path), serving(site) as (address, sent):
                self.visit(address + path)
                self.assertGreater(len(sent), 6)
                self.assertLess(sum(sent), FIRST_VIEW_BYTES)
                self.assertEqual(self.browser.run(f"return {LAYOUT_SHIFT}"), 0)

    def test_an_overview_that_stalls_within_a_cover_stays_still(self) -> None:
        page = self.publish(self.make_photos((30, 40)), "--albums")
        self.browser.resize(390, 844, density=3)
        with serving(page.parent, stall_after=page.read_bytes().index(b'<div class="frame')) as (address, _):
            self.browser.open(address)
            self.wait_for("document.querySelectorAll('figcaption').length", 1)
            self.browser.wait_for_paint()
        self.wait_for("document.images.length", 1)
        self.browser.wait_for_paint()
        self.assertEqual(self.browser.run(f"return {LAYOUT_SHIFT}"), 0)
        self.assertTrue(self.browser.run("return document.querySelector('figcaption').offsetHeight > 0"))

    def test_without_script_every_picture_is_reachable_but_not_loaded(self) -> None:
        photos = self.make_photos((300, 400))
        self.browser.devtools("Emulation.setScriptExecutionDisabled", value=True)
        self.addCleanup(self.browser.devtools, "Emulation.setScriptExecutionDisabled", value=False)
        for options, path in (([], ""), (["--albums", "--url", "https://example.org/"], "photos/")):
            site = self.publish(photos, *options).parent
            with self.subTest(options), serving(site) as (address, sent):
                self.browser.open(address + path)
                self.wait_for("[location.protocol, document.readyState]", ["http:", "complete"])
                self.wait_for(f"{FETCHED}.length > 0", True)
                self.assertLess(len(sent), PHOTO_COUNT * 3 / 4)
                links = self.browser.run("return [...document.querySelectorAll('.frame a')].map(a => a.href)")
                self.assertEqual(len(set(links)), PHOTO_COUNT)
                self.assertTrue(all((site / link.removeprefix(address)).is_file() for link in links))
                self.browser.run("gallery.lastElementChild.scrollIntoView()")
                last = "gallery.lastElementChild.innerHTML"
                self.wait_for(f"{FETCHED}.some(entry => {last}.includes(entry.name.split('/').pop()))", True)
                # Leave the page, or it would request the remaining pictures after the server has stopped.
                self.browser.open("about:blank")
                self.wait_for("location.protocol", "about:")

    def test_printing_gives_every_picture(self) -> None:
        photos = self.make_photos((300, 400))
        for options, path in (([], ""), (["--albums"], "photos/"), (["--albums"], "photos/#page-3")):
            with self.subTest(path), serving(self.publish(photos, *options).parent) as (address, _):
                self.visit(address + path)
                # The print dialog sends this event and then waits for the pictures. The driver does not wait.
                self.browser.run("dispatchEvent(new Event('beforeprint'))")
                self.wait_for("[...document.images].every(image => image.naturalWidth > 0)", True)
                pdf = base64.b64decode(self.browser.devtools("Page.printToPDF")["data"])
                self.assertEqual(len(re.findall(rb"/Subtype /Image\s+/Width \d{3}\s", pdf)), PHOTO_COUNT)

    def test_a_single_file_is_right_while_it_loads(self) -> None:
        photos = self.make_photos((300, 400))
        gallerybg("preview", photos, "-o", self.folder / "index.html")
        with serving(self.folder, stall_after=FIRST_VIEW_BYTES) as (address, _):
            self.browser.open(address)
            self.assertTrue(self.browser.settles_on("document.images.length > 2", True))
            for offset in (0, 200, 780):
                self.browser.scroll_to(offset)
                self.assert_background(photos, "--offset", offset, "--width", 390)
            self.browser.run("location.hash = '#page-50'")
            self.assertTrue(self.browser.settles_on("count.textContent", "50 of 60"))
            self.assert_pixel(
                self.browser.screenshot(), (195, 400), at(photos, "--offset", 49, "--width", 1)["rgb"]
            )
            self.assertEqual(self.browser.run("return document.readyState"), "loading")
        self.assertTrue(self.browser.settles_on(PAGE, 49))
