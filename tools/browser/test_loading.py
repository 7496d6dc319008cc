"""What a phone gets from a gallery of 60 photos, and what it shows before all has arrived."""

import contextlib
import functools
import http.server
import random
import shutil
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from browsers import Chromium
from PIL import Image, ImageChops
from support import PAGE, BrowserTest, at, gallerybg

PHOTO_COUNT = 60
FIRST_VIEW_BYTES = 500_000


@contextlib.contextmanager
def serving(folder: Path, stall_after: int | None = None) -> Iterator[tuple[str, list[int]]]:
    """Gives the address of a server of its own, and the sizes of what it has sent."""
    sent: list[int] = []
    is_over = threading.Event()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def copyfile(self, source: Any, outputfile: Any) -> None:
            with contextlib.suppress(ConnectionError):
                sent.append(outputfile.write(source.read(stall_after)))
                if stall_after:
                    is_over.wait()
                    shutil.copyfileobj(source, outputfile)

        def log_message(self, *_: object) -> None:
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/", sent
    finally:
        is_over.set()
        server.shutdown()
        server.server_close()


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

    def test_a_phones_first_view_is_small(self) -> None:
        site = self.publish(self.make_photos((1500, 2000))).parent
        self.browser.resize(390, 844, density=3)
        for fragment, page in (("", 0), ("#page-40", 39)):
            with serving(site) as (address, sent):
                self.browser.open(address + fragment)
                self.assertTrue(self.browser.settles_on(f"document.images[{page}]?.naturalWidth > 0", True))
                time.sleep(1)
                self.assertLess(sum(sent), FIRST_VIEW_BYTES)
                self.assertEqual(len(sent), 2)
                self.browser.act("pointer", {"type": "pointerMove", "x": 99, "y": 99})
                self.assertTrue(
                    self.browser.settles_on(f"document.images[{page + 1}].naturalWidth > 0", True)
                )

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
