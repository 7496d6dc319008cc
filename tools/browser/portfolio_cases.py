"""Tests of a site with albums, which every browser must pass."""

import json
import re
import shutil
import tempfile
from functools import partial
from pathlib import Path

from browsers import END, ESCAPE, PICTURES_HAVE_LOADED, RIGHT, Browser
from PIL import Image, ImageStat
from server import serving
from support import BLUE, PAGE, RED, BrowserTest, at, gallerybg

COLOR_COUNT = 24
VIEW = "document.documentElement.classList.contains('paging') ? count.textContent : 'rows'"
NOTE = "window.gone?.offsetHeight ? gone.textContent : ''"
GONE = "That picture is no longer here."


def write_albums(folder: Path) -> Path:
    """Writes an album from red to blue, and one with a large picture and a panorama. Returns a manifest."""
    colors = [
        (255, 0, 20 * index) if index < 12 else (20 * (23 - index), 0, 255) for index in range(COLOR_COUNT)
    ]
    pictures = {f"colors/{index}": ((300, 200), color) for index, color in enumerate(colors)}
    pictures |= {"shapes/large": ((2400, 1600), (0, 90, 0)), "shapes/wide": ((3000, 500), (90, 90, 0))}
    records = []
    for name, (size, color) in pictures.items():
        path = folder / f"{name}.png"
        path.parent.mkdir(exist_ok=True)
        Image.new("RGB", size, color).save(path)
        records.append({"path": str(path), "hex": f"#{bytes(color).hex()}", "title": f"Title of {name}"})
    (folder / "albums.json").write_text(json.dumps(records))
    return folder / "albums.json"


class PortfolioCases(BrowserTest[Browser]):
    site: Path
    address: str

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, folder)
        cls.site = folder / "site"
        options = ("--albums", "--style", "average", "--url", "https://example.org/")
        gallerybg("preview", write_albums(folder), *options, "-o", f"{cls.site}/")
        server = serving(cls.site)
        cls.address, _ = server.__enter__()
        cls.addClassCleanup(server.__exit__, None, None, None)

    def write_photos(self, reds: dict[str, int]) -> Path:
        photos = self.folder / "photos"
        for name, red in reds.items():
            (photos / name).parent.mkdir(parents=True, exist_ok=True)
            Image.new("RGB", (300, 200), (red, 0, 0)).save(photos / f"{name}.png")
        return photos

    def wait_for_color(self, number: int) -> None:
        """Waits until the paging view rests on picture `number` of the first album, counted from 1."""
        self.wait_for(f"window.count && ({VIEW})", f"{number} of {COLOR_COUNT}")
        self.wait_for(PAGE, number - 1)
        self.wait_for(
            f"location.pathname == `/colors/${{gallery.children[{number - 1}].dataset.link}}.html`", True
        )

    def test_rows_open_the_paging_view_and_return(self) -> None:
        self.browser.open(self.address)
        self.browser.click("figcaption a")
        for leave in (partial(self.browser.call, "/back", {}), partial(self.browser.press, ESCAPE)):
            self.browser.click("#page-3 a")
            self.wait_for_color(3)
            self.browser.press(RIGHT)
            self.wait_for_color(4)
            self.wait_for(
                "document.querySelector('[role=status]').innerText.includes('Title of colors/3')", True
            )
            self.assert_pixel(self.browser.screenshot(), (3, 3), (255, 0, 60))
            leave()
            self.wait_for(f"[{VIEW}, location.pathname]", ["rows", "/colors/index.html"])
            self.wait_for("document.activeElement.closest('figure')?.id", "page-4")

    def test_the_rows_return_at_the_picture_last_seen(self) -> None:
        self.browser.open(self.address + "colors/")
        self.browser.click("#page-1 a")
        self.browser.press(END)
        self.wait_for_color(COLOR_COUNT)
        self.browser.call("/back", {})
        self.wait_for(f"[{VIEW}, history.scrollRestoration]", ["rows", "auto"])
        self.browser.wait_for_paint()
        box = self.browser.run("return gallery.lastElementChild.getBoundingClientRect().toJSON()")
        self.assertTrue(0 < box["top"] < box["bottom"] <= self.size[1], box)

    def test_the_background_follows_the_rows(self) -> None:
        self.browser.open(self.address + "colors/")
        self.assert_pixel(self.browser.screenshot(), (3, 3), RED)
        self.browser.run("scrollTo(0, document.body.scrollHeight)")
        self.browser.wait_for_paint()
        self.assert_pixel(self.browser.screenshot(), (3, 3), BLUE)

    def test_links_show_their_picture(self) -> None:
        self.browser.open(self.address + "colors/#page-9")
        self.wait_for_color(9)
        link = self.browser.run("return location.href")
        for address in (
            link,
            link.replace("colors/", "colors/#").removesuffix(".html"),
            self.address + "#page-9",
        ):
            with self.subTest(address):
                self.browser.open(address)
                self.wait_for_color(9)
        self.browser.press(ESCAPE)
        self.wait_for(VIEW, "rows")
        self.browser.open(f"{self.address}#page-{COLOR_COUNT + 2}")
        self.wait_for("window.spoken?.textContent", "Title of shapes/wide")

    def test_zoom_loads_the_largest_copy(self) -> None:
        self.browser.open(self.address + "shapes/#page-1")
        self.wait_for(PICTURES_HAVE_LOADED, True)
        self.assertTrue(self.browser.run("return document.images[0].currentSrc != document.images[0].src"))
        largest = int(self.browser.run("return document.images[0].getAttribute('width')"))
        click: list[dict[str, object]] = [
            {"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")
        ]
        move = {"type": "pointerMove", "x": 400, "y": 250}
        for zoom in (
            partial(self.browser.press, "z"),
            partial(self.browser.act, "pointer", move, *click, *click),
        ):
            zoom()
            self.wait_for("zoom.querySelector('img')?.naturalWidth", largest)
            self.assertGreater(self.browser.run("return zoom.scrollWidth"), self.size[0])
            self.browser.press(ESCAPE)
            self.wait_for(f"[zoom.offsetWidth, {VIEW}]", [0, "1 of 2"])

    def test_a_panorama_shows_whole_and_zoom_pans_it(self) -> None:
        self.browser.resize(500, 700)
        self.browser.open(self.address + "shapes/#page-2")
        self.wait_for(PAGE, 1)
        box = self.browser.run("return document.images[1].getBoundingClientRect().toJSON()")
        self.assertTrue(0 <= box["left"] < box["right"] <= 500, box)
        self.assertAlmostEqual(box["width"] / box["height"], 6, delta=0.1)
        self.browser.click("#magnify")
        self.wait_for("[zoom.firstChild?.naturalWidth, zoom.firstChild?.offsetHeight]", [3000, 500])
        self.assertAlmostEqual(self.browser.run("return zoom.scrollLeft"), (3000 - 500) / 2, delta=5)

    def test_a_link_to_a_picture_that_is_gone_says_so(self) -> None:
        photos = self.write_photos({"old/a": 40, "old/b": 80})
        options = (photos, "--albums", "--url", "https://example.org/")
        site = self.publish(*options).parent
        link = re.findall(r'data-link="(\w+)"', (site / "old/index.html").read_text())[-1]
        (photos / "old/b.png").unlink()
        (photos / "old/gallery.txt").write_text("title: New")
        self.publish(*options)
        with serving(site) as (address, _):
            for path in (f"old/#{link}", f"old/{link}.html", "new/#page-2"):
                self.browser.open(address + path)
                self.wait_for(f"[{NOTE}, location.pathname.split('/')[1], {VIEW}]", [GONE, "new", "rows"])
            self.browser.click("#page-1 a")
            self.wait_for(f"[{NOTE}, {VIEW}]", ["", "1 of 1"])
            self.browser.open(f"{address}old/#page-1")
            self.wait_for(f"window.count && [{NOTE}, {VIEW}]", ["", "1 of 1"])
            for path in (f"#{link}", "#page-9"):
                self.browser.open(address + path)
                self.wait_for(NOTE, GONE)
        self.browser.open(f"{self.publish(photos, '-r').as_uri()}#{link}")
        self.wait_for(f"[{NOTE}, {VIEW}]", [GONE, "1 of 1"])

    def test_covers_have_one_shape(self) -> None:
        photos = self.folder / "photos"
        for index, size in enumerate([(600, 1500), (3000, 500), (900, 600), (40, 40)]):
            (photos / f"{index // 2}/{index}").mkdir(parents=True)
            Image.new("RGB", size, "red").save(photos / f"{index // 2}/{index}/a.png")
        self.browser.open(self.publish(photos, "--albums"))
        boxes = self.browser.run("return [...document.images].map(image => [image.width, image.height])")
        self.assertEqual(len(boxes), 4)
        for width, height in boxes:
            self.assertAlmostEqual(width, boxes[0][0], delta=1)
            self.assertAlmostEqual(height, width * 3 / 4, delta=1)

    def test_a_dark_field_is_dithered(self) -> None:
        picture = Image.linear_gradient("L").point(lambda level: 20 + level // 24).convert("RGB")
        picture.save(self.folder / "night.png")
        self.preview(self.folder / "night.png", "--style", "ambient")
        self.browser.run(
            "document.querySelectorAll('header, main, footer').forEach(part => part.style.opacity = 0)"
        )
        self.wait_for("document.querySelectorAll('#field').length", 1)
        image = self.browser.screenshot().getchannel("G")
        rows = [ImageStat.Stat(image.crop((0, y, image.width, y + 1))).mean[0] for y in range(image.height)]
        grid = at(self.folder / "night.png", "--style", "ambient", "--offset", 0, "--width", 1)["ambient"]
        top, bottom = (int(grid[cell][3:5], 16) for cell in (1, 7))
        self.assertAlmostEqual(rows[0], top, delta=0.5)
        self.assertAlmostEqual(rows[-1], bottom, delta=0.5)
        # Without dithering, a row at the edge of a band would differ from the next by a whole level.
        self.assertGreater(bottom - top, 4)
        self.assertLess(max(abs(a - b) for a, b in zip(rows, rows[1:], strict=False)), 0.5)

    def test_old_links_lead_to_a_picture_that_has_moved(self) -> None:
        photos = self.write_photos({"old/a": 40, "old/b": 80, "gone/c": 120, "new/0": 160})
        options = (photos, "--albums", "--url", "https://example.org/")
        site = self.publish(*options).parent
        links = {
            album: re.findall(r'data-link="(\w+)"', (site / album / "index.html").read_text())[-1]
            for album in ("old", "gone")
        }
        (photos / "old/b.png").rename(photos / "new/b.png")
        (photos / "gone/c.png").rename(photos / "new/c.png")
        self.publish(*options)
        with serving(site) as (address, _):
            for number, (album, link) in enumerate(links.items(), start=2):
                for ending in (f"#{link}", f"{link}.html"):
                    self.browser.call("/url", {"url": f"{address}{album}/{ending}"})
                    self.wait_for(f"window.count && ({VIEW})", f"{number} of 3")
                    self.wait_for("location.pathname", f"/new/{link}.html")
