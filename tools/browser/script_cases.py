"""The script on other people's pages."""

import json
import re
import subprocess
import time

from browsers import Browser
from support import ROOT, SAMPLES, BrowserTest, at, gallerybg

COLORS = ["#e3a562", "#328cbe", "#ffffff", "#c00020", "#00d040"]
GALLERY = ("--colors", ",".join(COLORS))
ROW = "#gallery { display: flex; width: 400px; overflow: auto } figure { flex: none; height: 99px }"


def recipe(name: str) -> str:
    """The block of the manual that starts with a comment naming a file."""
    manual = (ROOT / "docs/script.md").read_text()
    found = re.search(rf"^```html\n<!-- {re.escape(name)} -->\n(.*?)^```", manual, re.M | re.S)
    assert found, name
    return found[1]


class ScriptCases(BrowserTest[Browser]):
    def show(
        self, style: str, attributes: str = "", slides: list[str] | None = None, before: str = ""
    ) -> None:
        gallerybg("script", "-o", self.folder / "gallerybg.js")
        figures = "".join(
            f"<figure {slide}></figure>" for slide in slides or [f'data-color="{c}"' for c in COLORS]
        )
        (self.folder / "page.html").write_text(
            "<!DOCTYPE html><style>* { margin: 0; scrollbar-width: none }"
            f"body {{ background: var(--gallerybg-color) }} {style}</style>{before}"
            f'<div id="gallery" data-gallerybg {attributes}>{figures}</div>'
            '<script src="gallerybg.js" defer></script>'
        )
        self.browser.open(self.folder / "page.html")

    def value(self, name: str, element: str = "document.documentElement") -> str:
        self.browser.wait_for_paint()
        return str(self.browser.run(f"return {element}.style.getPropertyValue('--gallerybg-{name}')"))

    def test_script_blends_in_every_space(self) -> None:
        for space in ("srgb", "linear", "oklab", "oklch"):
            self.show(ROW + "figure { width: 400px }", f'data-gallerybg-space="{space}"')
            for offset in (0, 130, 400, 640, 1010, 1400, 1600):
                with self.subTest(space=space, offset=offset):
                    self.browser.scroll_to(offset)
                    arguments = (*GALLERY, "--offset", offset, "--width", 400, "--space", space)
                    self.assert_background(*arguments)
                    self.assertEqual(self.value("text"), at(*arguments)["text"])

    def test_script_finds_where_unequal_slides_rest(self) -> None:
        # With widths of 100, 300, 200, 500 and 100, the slides start at 0, 100, 400, 600 and 1100.
        widths = "".join(
            f"figure:nth-child({index + 1}) {{ width: {width}px }}"
            for index, width in enumerate([100, 300, 200, 500, 100])
        )
        cases = {
            "": "0,50,300,650,800",
            "figure { scroll-snap-align: start }": "0,100,400,600,800",
            "figure { scroll-snap-align: none end }": "0,0,200,700,800",
            "figure { scroll-snap-align: start; scroll-margin: 10px } #gallery { scroll-padding: 5% }": (
                "0,70,370,570,800"
            ),
        }
        for style, stops in cases.items():
            for direction, sign in (("ltr", 1), ("rtl", -1)):
                self.show(ROW + widths + style, f'dir="{direction}"')
                for offset in (0, 40, 380, 690, 800):
                    with self.subTest(style=style, direction=direction, offset=offset):
                        self.browser.scroll_to(sign * offset)
                        self.assert_background(*GALLERY, "--stops", stops, "--offset", offset)

    def test_script_follows_a_column_and_the_page(self) -> None:
        self.show("#gallery { height: 300px; overflow: auto } figure { height: 300px }")
        self.browser.run("gallery.scrollTop = 420")
        self.assert_background(*GALLERY, "--offset", 420, "--width", 300)
        self.show(
            "figure { height: 100vh } #gallery { overflow: hidden }", before='<p style="height: 200px"></p>'
        )
        stops = ",".join(str(200 + page * self.size[1]) for page in range(5))
        for offset in (100, 500, 2000):
            self.browser.run(f"scrollTo(0, {offset})")
            self.assert_background(*GALLERY, "--stops", stops, "--offset", offset)

    def test_script_follows_resizing_and_new_slides(self) -> None:
        self.show(ROW + "figure { width: 100% }")
        self.browser.scroll_to(500)
        self.browser.run("gallery.style.width = '300px'")
        self.assert_background(
            *GALLERY, "--offset", self.browser.run("return gallery.scrollLeft"), "--width", 300
        )
        self.browser.run("""gallery.insertAdjacentHTML("beforeend", '<figure data-color="navy"></figure>')""")
        self.browser.scroll_to(1400)
        self.assert_background("--colors", "#00d040,#000080", "--offset", 200, "--width", 300)

    def test_script_bridges_a_slide_with_no_color(self) -> None:
        self.show(
            ROW + "figure { width: 100% }", slides=['data-color="#f00"', 'data-color=""', 'data-color="#00f"']
        )
        self.browser.scroll_to(600)
        self.assert_background("--colors", "f00,00f", "--offset", 600, "--width", 800)

    def test_script_draws_toned_ambient_grids(self) -> None:
        records = json.loads(
            gallerybg("analyze", SAMPLES, "--include", "ambient", "--tone", "dark", "-f", "json")
        )
        slides = [
            f'data-color="{record["toned"]}" data-ambient="{" ".join(record["tonedAmbient"])}"'
            for record in records["images"]
        ]
        self.show(ROW + "figure { width: 100% }", slides=slides)
        for offset in (0, 570):
            self.browser.scroll_to(offset)
            self.assert_field(
                SAMPLES, "--style", "ambient", "--tone", "dark", "--offset", offset, "--width", 400
            )

    def test_script_has_a_target_and_a_handle(self) -> None:
        self.show(ROW, 'data-gallerybg-target="#stage"', before='<p id="stage"></p>')
        self.assertEqual((self.value("color", "stage"), self.value("color")), (COLORS[0], ""))
        self.browser.run("window.handle = gallerybg.attach(gallery, { loop: true })")
        for progress, color in (
            ("1", COLORS[1]),
            ("-1", COLORS[4]),
            ("NaN", COLORS[0]),
            ("Infinity", COLORS[0]),
        ):
            self.browser.run(f"handle.setProgress({progress})")
            self.assertEqual(self.value("color", "stage"), color)
        self.browser.run("handle.detach(); handle.setProgress(2); gallery.append('')")
        self.assertEqual(self.value("color", "stage"), "")

    def test_script_rests_while_nothing_moves(self) -> None:
        self.show(ROW + "figure { width: 100% }")
        self.browser.run("window.calls = 0; gallerybg.attach(gallery, { onchange: () => window.calls++ })")
        self.browser.scroll_to(300)
        time.sleep(0.5)
        calls = self.browser.run("return window.calls")
        time.sleep(0.5)
        self.assertGreater(calls, 0)
        self.assertEqual(self.browser.run("return window.calls"), calls)

    def test_script_survives_an_onchange_that_edits_the_gallery(self) -> None:
        self.show(ROW + "figure { width: 100% }")
        self.browser.run("""
            window.calls = 0;
            const onchange = () => ++window.calls < 500 && (gallery.firstChild.textContent = window.calls);
            gallerybg.attach(gallery, { onchange })""")
        time.sleep(1)
        self.assertLess(self.browser.run("return window.calls"), 10)

    def test_script_follows_sticky_slides(self) -> None:
        self.show("figure { height: 100vh; position: sticky; top: 0 }")
        for offset in (700, 1500):
            time.sleep(0.3)
            self.browser.run(f"scrollTo(0, {offset})")
            self.assert_background(*GALLERY, "--offset", offset, "--width", self.size[1])

    def test_script_gives_the_page_to_the_gallery_in_view(self) -> None:
        other = '<div data-gallerybg><figure data-color="#123456"></figure></div>'
        self.show("figure { height: 100vh }", before=other)
        for page, color in ((0, "#123456"), (2, COLORS[1]), (0, "#123456")):
            self.browser.run(f"scrollTo(0, {page * self.size[1]})")
            self.assertEqual(self.value("color"), color)

    def test_hugo_recipe(self) -> None:
        for name in ("layouts", "data", "static"):
            (self.folder / name).mkdir()
        (self.folder / "config.toml").write_text("relativeURLs = true")
        (self.folder / "layouts/index.html").write_text(recipe("layouts/index.html"))
        found = re.search(r"^```bash\n(.*?hugo.*?)^```", (ROOT / "docs/script.md").read_text(), re.M | re.S)
        assert found
        commands = f"gallerybg() {{ $GALLERYBG \"$@\"; }}; cp -r '{SAMPLES}' static/photos\n{found[1]}"
        subprocess.run(["bash", "-ec", commands], cwd=self.folder, check=True, capture_output=True)
        self.browser.open(self.folder / "public/index.html")
        self.assertTrue(self.browser.settles_on("document.images[0].naturalWidth > 0", True))
        height = self.size[1]
        for offset in (0, 2 * height + 200):
            self.browser.run(f"scrollTo(0, {offset})")
            self.assert_background(SAMPLES, "--tone", "dark", "--offset", offset, "--width", height)

    def test_slick_recipe(self) -> None:
        gallerybg("script", "-o", self.folder / "gallerybg.js")
        for name in ("jquery/jquery.min.js", "slick/slick.min.js", "slick/slick.css"):
            (self.folder / name.split("/")[1]).symlink_to(f"/usr/share/javascript/{name}")
        (self.folder / "page.html").write_text("<!DOCTYPE html>" + recipe("carousel.html"))
        self.browser.open(self.folder / "page.html")
        gallery = ("--colors", "e3a562,328cbe,c00020", "--loop", "--width", 1)
        for move, page in (("slickNext", 1), ("slickPrev", 0), ("slickPrev", 2)):
            self.browser.run(f"$('#carousel').slick('{move}')")
            self.assertTrue(self.browser.settles_on("$('#carousel').slick('getSlick').animating", False))
            self.assert_background(*gallery, "--offset", page)
        press: dict[str, object] = {"type": "pointerDown", "button": 0}
        move_to = [{"type": "pointerMove", "x": x, "y": 60, "duration": 50} for x in (400, 350, 250)]
        self.browser.act("pointer", move_to[0], press, *move_to[1:])
        self.addCleanup(self.browser.call, "/actions", method="DELETE")
        self.assert_background(
            *gallery, "--offset", 2 + 150 / self.browser.run("return $('#carousel').width()")
        )
