"""Tests of the browser script on pages that gallerybg did not write."""

import json
import math
import re
import subprocess
import time
from collections.abc import Sequence
from itertools import pairwise

from browsers import Browser
from support import ROOT, SAMPLES, BrowserTest, at, gallerybg

COLORS = ["#e3a562", "#328cbe", "#ffffff", "#c00020", "#00d040"]
GALLERY = ("--colors", ",".join(COLORS))
ROW = "#gallery { display: flex; width: 400px; overflow: auto } figure { flex: none; height: 99px }"
FIGURES = "".join(f'<figure data-color="{color}"></figure>' for color in COLORS)
# Five slides of 400 pixels in a row that shows one.
PAGED_ROW = ROW + "figure { width: 400px }"
PAGES = range(0, 2000, 400)


def shadow(content: str, mode: str = "open", attributes: str = "", light: str = "") -> str:
    """HTML for a host with `content` in its shadow root. The root is kept as `inside`, even if closed."""
    inner = json.dumps(f"<style>* {{ margin: 0; scrollbar-width: none }} {PAGED_ROW}</style>{content}")
    return (
        f'<div id="host" {attributes}>{light}</div>'
        f'<script>window.inside = host.attachShadow({{ mode: "{mode}" }});'
        f"inside.innerHTML = {inner}</script>"
    )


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
        figures = "".join(f"<figure {slide}></figure>" for slide in slides) if slides else FIGURES
        self.show_markup(style, f'{before}<div id="gallery" data-gallerybg {attributes}>{figures}</div>')

    def show_markup(self, style: str, markup: str) -> None:
        gallerybg("script", "-o", self.folder / "gallerybg.js")
        (self.folder / "page.html").write_text(
            "<!DOCTYPE html><style>* { margin: 0; scrollbar-width: none }"
            f"body {{ background: var(--gallerybg-color) }} {style}</style>{markup}"
            '<script src="gallerybg.js" defer></script>'
        )
        self.browser.open(self.folder / "page.html")

    def assert_follows(self, scroll: str, stops: Sequence[float], sign: int = 1) -> None:
        """Checks the background with an offset, such as `gallery.scrollTop`, between each two stops."""
        for low, high in pairwise(stops):
            offset = round(low + 0.3 * (high - low))
            self.browser.run(f"{scroll} = {sign * offset}")
            self.assert_background(*GALLERY, "--stops", ",".join(map(str, stops)), "--offset", offset)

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
        gap = 800 / 4 / 3
        cases = {
            "": f"0,{gap},300,650,800",
            "figure { scroll-snap-align: start }": "0,100,400,600,800",
            "figure { scroll-snap-align: none end }": f"0,{gap},200,700,800",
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

    def test_script_spreads_stops_that_clamping_crowds(self) -> None:
        colors = [*COLORS, "#000000", "#ff00ff", "#ffff00"]
        end = 8 * 400 - 1440
        gap = end / 7 / 3
        cases = {
            "center": [0, gap, 280, 680, 1080, 1480, end - gap, end],
            "start": [0, 400, 800, 1200, end - 3 * gap, end - 2 * gap, end - gap, end],
            "end": [0, gap, 2 * gap, 3 * gap, 560, 960, 1360, end],
        }
        for alignment, stops in cases.items():
            for direction, sign in (("ltr", 1), ("rtl", -1)):
                with self.subTest(alignment=alignment, direction=direction):
                    style = f"#gallery {{ width: 1440px }} figure {{ scroll-snap-align: {alignment} }}"
                    self.show(PAGED_ROW + style, f'dir="{direction}"', [f'data-color="{c}"' for c in colors])
                    pages = self.browser.run(f"""
                        let page;
                        gallerybg.attach(gallery, {{ onchange: (change) => (page = change.page) }});
                        return Array.from({{ length: {end + 1} }}, (_, offset) => {{
                            gallery.scrollLeft = {sign} * offset;
                            gallery.dispatchEvent(new Event("scroll"));
                            return page;
                        }})""")
                    for page, (low, high) in enumerate(pairwise(stops)):
                        for offset in range(math.ceil(low), min(math.ceil(high), end - 1)):
                            self.assertAlmostEqual(pages[offset], page + (offset - low) / (high - low))
                    self.assertEqual(pages[-2:], [7, 7])

    def test_script_does_not_jump_in_the_last_pixels(self) -> None:
        self.show(PAGED_ROW)
        self.browser.scroll_to(1596)
        # Not every browser scrolls by a fraction of a pixel, so the test fakes `scrollLeft`.
        pages = self.browser.run("""
            let page;
            gallerybg.attach(gallery, { onchange: (change) => (page = change.page) });
            return Array.from({ length: 33 }, (_, step) => {
                Object.defineProperty(gallery, "scrollLeft", { value: 1596 + step / 8, configurable: true });
                gallery.dispatchEvent(new Event("scroll"));
                return page;
            })""")
        self.assertAlmostEqual(pages[0], 1596 / 400)
        self.assertEqual(pages[-1], 4)
        for before, after in pairwise(pages):
            self.assertLessEqual(round(abs(after - before) * 400, 6), 2 / 8)

    def test_script_finds_galleries_in_open_shadow_roots(self) -> None:
        row = f'<div id="gallery" data-gallerybg>{FIGURES}</div>'
        slot = '<div id="gallery" data-gallerybg><slot></slot></div>'
        inner, outer = "inside.lastChild.scrollLeft", "gallery.scrollLeft"
        wide = f'<div data-gallerybg style="display: flex">{FIGURES}</div>'
        cases = {
            "all inside": (shadow(row), inner),
            "slotted slides": (shadow(slot, light=FIGURES), inner),
            "marked host": (
                shadow('<div id="gallery"><slot></slot></div>', attributes="data-gallerybg", light=FIGURES),
                inner,
            ),
            "scroller outside": (f'<div id="gallery">{shadow(wide)}</div>', outer),
        }
        for name, (markup, scroll) in cases.items():
            with self.subTest(name):
                self.show_markup(PAGED_ROW, markup)
                self.assert_follows(scroll, PAGES)

    def test_script_attaches_in_a_closed_shadow_root(self) -> None:
        for content, light in ((FIGURES, ""), ("<slot></slot>", FIGURES)):
            with self.subTest(slotted=bool(light)):
                self.show_markup(PAGED_ROW, shadow(f'<div id="gallery">{content}</div>', "closed", "", light))
                self.browser.run("gallerybg.attach(inside.lastChild)")
                self.assert_follows("inside.lastChild.scrollLeft", PAGES)

    def test_script_follows_edits_to_slotted_slides(self) -> None:
        self.show_markup(PAGED_ROW, shadow('<div id="gallery" data-gallerybg><slot></slot></div>'))
        self.assertEqual(self.value("color"), "")
        self.browser.run(f"host.innerHTML = '{FIGURES}'")
        self.assertEqual(self.value("color"), COLORS[0])
        self.browser.run("host.firstChild.dataset.color = '#123456'")
        self.assertEqual(self.value("color"), "#123456")

    def test_script_follows_every_writing_mode(self) -> None:
        # Each mode's scroll offset and its sign: for the block axis, then for a left-to-right inline axis.
        modes = {
            "horizontal-tb": (("Top", 1), ("Left", 1)),
            "vertical-rl": (("Left", -1), ("Top", 1)),
            "vertical-lr": (("Left", 1), ("Top", 1)),
            "sideways-rl": (("Left", -1), ("Top", 1)),
            "sideways-lr": (("Left", 1), ("Top", -1)),
        }
        # 300-pixel slides in a 400-pixel box snap to the start of the block axis and the end of the inline.
        self.show(
            "#gallery { display: flex; width: 400px; height: 400px; overflow: auto }"
            "figure { flex: none; width: 300px; height: 300px; scroll-snap-align: start end }"
        )
        for mode, (block, inline) in modes.items():
            for direction, turn in (("ltr", 1), ("rtl", -1)):
                for flow, side, sign, stops in (
                    ("column", *block, (0, 300, 600, 900, 1100)),
                    ("row", inline[0], turn * inline[1], (0, 200, 500, 800, 1100)),
                ):
                    with self.subTest(mode=mode, direction=direction, flow=flow):
                        style = f"writing-mode: {mode}; direction: {direction}; flex-direction: {flow}"
                        self.browser.run(f"""
                            gallery.style = "{style}";
                            gallerybg.attach(gallery);
                            gallery.scroll{side} = {sign * 420}""")
                        self.assert_background(
                            *GALLERY, "--stops", ",".join(map(str, stops)), "--offset", 420
                        )

    def test_script_follows_a_page_that_is_written_downward(self) -> None:
        self.show("html { writing-mode: vertical-rl } figure { width: 100vw }")
        width = self.size[0]
        self.assert_follows("document.documentElement.scrollLeft", range(0, 5 * width, width), -1)

    def test_script_follows_under_zoom(self) -> None:
        for style in (
            "html { zoom: 2 }",
            "body { zoom: 0.5 }",
            "#gallery { zoom: 1.5; margin: 20px; border: 10px solid }",
            "figure { zoom: 2; width: 200px }",
        ):
            with self.subTest(style):
                self.show(PAGED_ROW + style)
                self.assert_follows("gallery.scrollLeft", PAGES)

    def test_script_zooms_a_scroll_margin_with_its_slide(self) -> None:
        self.show(ROW + "figure { zoom: 2; width: 200px; scroll-snap-align: start; scroll-margin: 30px }")
        self.assert_follows("gallery.scrollLeft", (0, 340, 740, 1140, 1540))

    def test_script_follows_a_page_under_zoom(self) -> None:
        height = self.size[1]
        for zoomed in ("html", "body", "#gallery"):
            with self.subTest(zoomed):
                self.show(f"{zoomed} {{ zoom: 2 }} figure {{ height: {height / 2}px }}")
                for page in (1, 3):
                    self.browser.run(f"gallery.children[{page}].scrollIntoView()")
                    self.assert_background(*GALLERY, "--offset", page, "--width", 1)

    def test_script_measures_a_slide_with_no_box_by_its_children(self) -> None:
        slides = "".join(
            f'<div data-color="{color}"><figure></figure><figure></figure></div>' for color in COLORS
        )
        hidden = '<div data-color="#000" style="display: none"><figure></figure></div>'
        for snap, stops in (("none", (0, 250, 550, 850, 1100)), ("start", (0, 300, 600, 900, 1100))):
            with self.subTest(snap):
                self.show_markup(
                    ROW + "[data-color] { display: contents }"
                    f"figure {{ width: 150px; scroll-snap-align: {snap} }}",
                    f'<div id="gallery" data-gallerybg>{hidden}{slides}</div>',
                )
                self.assert_follows("gallery.scrollLeft", stops)

    def test_script_goes_by_where_slides_are_not_by_flex_direction(self) -> None:
        for display, sign in (("grid", 1), ("flex", -1)):
            with self.subTest(display):
                style = (
                    f"#gallery {{ display: {display}; grid-auto-flow: column; flex-direction: row-reverse }}"
                )
                self.show(PAGED_ROW + style)
                self.assert_follows("gallery.scrollLeft", PAGES, sign)

    def test_script_chooses_text_as_if_over_white(self) -> None:
        self.show(PAGED_ROW)
        # Over white, translucent black switches the text from black to white at an alpha of 0.54.
        for color, text in (
            ("transparent", "#000000"),
            ("#00000085", "#000000"),
            ("#0000008f", "#ffffff"),
            ("#0000ff40", "#000000"),
            ("#0000ff", "#ffffff"),
        ):
            with self.subTest(color):
                self.browser.run(f"gallery.firstChild.dataset.color = '{color}'")
                self.assertEqual(self.value("text"), text)

    def test_hugo_recipe(self) -> None:
        for name in ("layouts", "data", "static"):
            (self.folder / name).mkdir()
        (self.folder / "config.toml").write_text("relativeURLs = true")
        (self.folder / "layouts/index.html").write_text(recipe("layouts/index.html"))
        found = re.search(r"^```bash\n(.*?hugo.*?)^```", (ROOT / "docs/script.md").read_text(), re.M | re.S)
        assert found
        build = f'gallerybg() {{ $GALLERYBG "$@"; }}\n{found[1]}'

        def build_after(step: str) -> None:
            script = f"{step}\n{build}"
            subprocess.run(["bash", "-ec", script], cwd=self.folder, check=True, capture_output=True)

        build_after(f"cp -r '{SAMPLES}' photos")
        # The thumbnail of a photo that is deleted afterward must leave the site.
        self.assertEqual(len(list(self.folder.glob("public/small/6-emblem*"))), 1)
        build_after("rm photos/6-emblem.png")
        self.assertEqual(list(self.folder.glob("public/**/6-emblem*")), [])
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
        self.wait_for("$('#carousel').slick('getSlick').touchObject.swipeLength", 150)
        self.assert_background(
            *gallery, "--offset", 2 + 150 / self.browser.run("return $('#carousel').width()")
        )
