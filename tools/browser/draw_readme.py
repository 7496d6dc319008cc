"""Makes the README's picture with the product. Usage: python3 tools/browser/draw_readme.py BINARY"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from browsers import Chromium
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
TITLES = ["Dunes at noon", "Open sea", "Forest", "Dusk", "First snow", "Emblem"]
HEIGHT = 620
GAP = 10
# Each window's width, and where its gallery stands, in pages.
WINDOWS = [(900, 3), (340, 1), (340, 1.6)]


def main() -> None:
    style = ["--style", "ambient", "--tone", "dark"]
    browser = Chromium()
    sheet = Image.new("RGB", (sum(width + GAP for width, _ in WINDOWS) - GAP, HEIGHT), "white")
    with tempfile.TemporaryDirectory() as folder:
        analyze = [sys.argv[1], "analyze", str(ROOT / "SampleImages"), "--include", "ambient", "-f", "json"]
        records = json.loads(subprocess.check_output(analyze))["images"]
        manifest = Path(folder, "gallery.json")
        manifest.write_text(
            json.dumps([record | {"title": title} for record, title in zip(records, TITLES, strict=True)])
        )
        subprocess.run([sys.argv[1], "preview", manifest, *style, "-o", f"{folder}/site/"], check=True)
        left = 0
        for width, page in WINDOWS:
            browser.resize(width, HEIGHT)
            browser.open(Path(folder, "site/index.html"))
            browser.scroll_to(page * width)
            browser.settles_on(
                "[...document.images].every(image => image.loading == 'lazy' || image.complete)", True
            )
            time.sleep(0.5)
            sheet.paste(browser.screenshot(), (left, 0))
            left += width + GAP
    browser.close()
    sheet.save(ROOT / "docs/images/gallery.jpg", quality=90, subsampling=0)


if __name__ == "__main__":
    main()
