"""Makes the manual's screenshots with the product. Usage: python3 tools/browser/draw_screenshots.py BINARY"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from browsers import Chromium
from PIL import Image, ImageDraw, ImageFont
from support import ROOT, SAMPLES

TITLES = {
    "dunes": "Dunes at noon",
    "sea": "Open sea",
    "forest": "Forest",
    "dusk": "Dusk",
    "snow": "First snow",
    "emblem": "Emblem",
}
ALBUMS = {
    "After dark": ["dusk", "dunes"],
    "Among trees": ["forest", "snow"],
    "Coast to coast": ["sea", "forest", "snow", "dunes", "dusk", "emblem"],
    "Desert": ["dunes", "dusk", "sea"],
    "Emblems": ["emblem"],
    "Winter": ["snow", "forest"],
}
PHONE = (390, 560)
# Three pages at rest, and the gallery between each two of them.
OFFSETS = [0, 195, 390, 540, 780]
LABEL_HEIGHT = 56
HEIGHT = 620
GAP = 10
# Each window's size, and its page.
WINDOWS = [
    ((1400, 1110), "index.html"),
    ((390, 720), "coast-to-coast/index.html"),
    ((390, 720), "coast-to-coast/index.html#page-2"),
]
IS_DRAWN = "!!window.field && !document.querySelector('.frame:not(.loaded) img[loading=eager]')"


def publish(folder: Path) -> None:
    captions = ["path,title"]
    for album, names in ALBUMS.items():
        (folder / "photos" / album).mkdir(parents=True)
        for index, name in enumerate(names):
            (sample,) = SAMPLES.glob(f"*-{name}.*")
            path = shutil.copy(sample, folder / "photos" / album / f"{index}{sample.suffix}")
            captions.append(f"{path},{TITLES[name]}")
    (folder / "captions.csv").write_text("\n".join(captions))
    words = ["--title", "Places", "--author", "A. Name", "--captions-from", f"{folder}/captions.csv"]
    subprocess.run(
        [sys.argv[1], "preview", folder / "photos", *words, "--albums", "-o", f"{folder}/site/"], check=True
    )


def draw_scroll(browser: Chromium) -> None:
    """One gallery at several offsets, each labeled with the color that `at` gives for it."""
    width, height = PHONE
    sheet = Image.new("RGB", (len(OFFSETS) * (width + 2 * GAP) - 2 * GAP, height + LABEL_HEIGHT), "white")
    font = ImageFont.truetype("DejaVuSansMono.ttf", 28)
    with tempfile.TemporaryDirectory() as folder:
        page = f"{folder}/gallery.html"
        subprocess.run([sys.argv[1], "preview", SAMPLES, "--captions", "none", "-o", page], check=True)
        browser.resize(width, height, density=2)
        browser.open(f"file://{page}")
        for index, offset in enumerate(OFFSETS):
            browser.scroll_to(offset)
            time.sleep(1)  # The pictures fade in.
            left = index * (width + 2 * GAP)
            sheet.paste(browser.screenshot().resize(PHONE, Image.Resampling.LANCZOS), (left, 0))
            command = [sys.argv[1], "at", str(SAMPLES), "--offset", str(offset), "--width", str(width)]
            color = subprocess.check_output(command, text=True).strip()
            middle = (left + width / 2, height + LABEL_HEIGHT / 2)
            ImageDraw.Draw(sheet).text(middle, f"offset {offset}: {color}", "black", font, anchor="mm")
    sheet.save(ROOT / "docs/images/scroll.jpg", quality=90, subsampling=0)


def draw_site(browser: Chromium) -> None:
    widths = [round(width * HEIGHT / height) for (width, height), _ in WINDOWS]
    sheet = Image.new("RGB", (sum(widths) + GAP * (len(widths) - 1), HEIGHT), "white")
    with tempfile.TemporaryDirectory() as folder:
        publish(Path(folder))
        left = 0
        for (size, page), width in zip(WINDOWS, widths, strict=True):
            browser.resize(*size, density=2)
            browser.open(f"file://{folder}/site/{page}")
            browser.settles_on(IS_DRAWN, True)
            sheet.paste(browser.screenshot().resize((width, HEIGHT), Image.Resampling.LANCZOS), (left, 0))
            left += width + GAP
    sheet.save(ROOT / "docs/images/site.jpg", quality=90, subsampling=0)


def main() -> None:
    browser = Chromium()
    draw_scroll(browser)
    draw_site(browser)
    browser.close()


if __name__ == "__main__":
    main()
