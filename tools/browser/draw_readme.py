"""Makes the README's pictures with the product. Usage: python3 tools/browser/draw_readme.py BINARY"""

import subprocess
import sys
import tempfile
from pathlib import Path

from browsers import Chromium
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    gallery: list[str | Path] = [ROOT / "SampleImages", "--space", "oklch"]
    subprocess.run(
        [sys.argv[1], "strip", *gallery, "--size", "1200x64", "-o", ROOT / "docs/images/strip.svg"],
        check=True,
    )
    browser, sheet = Chromium(), Image.new("RGB", (5 * 398 - 8, 560), "white")
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "gallery.html")
        subprocess.run([sys.argv[1], "preview", *gallery, "-o", page], check=True)
        browser.resize(390, 560)
        browser.open(page)
        for index, offset in enumerate([0, 1, 1.5, 2, 3]):
            browser.scroll_to(offset * 390)
            sheet.paste(browser.screenshot(), (index * 398, 0))
    browser.close()
    sheet.save(ROOT / "docs/images/gallery.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    main()
