"""Makes the README's picture with the product. Usage: python3 tools/browser/draw_readme.py BINARY"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from browsers import Chromium
from PIL import Image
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


def main() -> None:
    widths = [round(width * HEIGHT / height) for (width, height), _ in WINDOWS]
    sheet = Image.new("RGB", (sum(widths) + GAP * (len(widths) - 1), HEIGHT), "white")
    browser = Chromium()
    with tempfile.TemporaryDirectory() as folder:
        publish(Path(folder))
        left = 0
        for (size, page), width in zip(WINDOWS, widths, strict=True):
            browser.resize(*size, density=2)
            browser.open(f"file://{folder}/site/{page}")
            browser.settles_on(IS_DRAWN, True)
            sheet.paste(browser.screenshot().resize((width, HEIGHT), Image.Resampling.LANCZOS), (left, 0))
            left += width + GAP
    browser.close()
    sheet.save(ROOT / "docs/images/gallery.jpg", quality=90, subsampling=0)


if __name__ == "__main__":
    main()
