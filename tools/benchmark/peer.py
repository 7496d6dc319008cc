"""Runs a competing library's best recipe on two threads. Prints the seconds spent after start-up.

Usage: peer.py pillow|pillow-all|pillow-edges|pillow-draft|libvips FILE...
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from operator import mul
from typing import BinaryIO


def pillow(work: str, reads_heic: bool) -> Callable[[str | BinaryIO], object]:
    from PIL import Image

    if reads_heic:
        import pillow_heif

        pillow_heif.register_heif_opener(decode_threads=1, thumbnails=work == "draft")
    if work == "all":
        import blurhash
        import fast_thumbhash

    def average(image: Image.Image) -> object:
        if image.mode == "P":
            counts, palette = image.histogram(), image.getpalette() or []
            return [sum(map(mul, counts, palette[channel::3])) / sum(counts) for channel in range(3)]
        return image.reduce(image.size).getpixel((0, 0))

    def edges(image: Image.Image) -> object:
        width, height = image.size
        across, down = width // 10, height // 10
        sides = [(0, 0, width, down), (0, height - down, width, height)]
        sides += [(0, down, across, height - down), (width - across, down, width, height - down)]
        return [average(image.crop(side)) for side in sides]

    def everything(image: Image.Image) -> object:
        image.thumbnail((100, 100))
        rgb = image.convert("RGB")
        return (
            average(rgb),
            fast_thumbhash.rgba_to_thumb_hash(*image.size, image.convert("RGBA").tobytes()),
            blurhash.encode(rgb.resize((32, 32)), 4, 3),
            rgb.resize((3, 3), Image.Resampling.BOX).tobytes(),
            rgb.quantize(5).getpalette(),
        )

    def measure(path: str | BinaryIO) -> object:
        with Image.open(path) as image:
            image.draft("RGB", (100, 100) if work == "draft" else (image.width // 8, image.height // 8))
            return {"all": everything, "edges": edges}.get(work, average)(image)

    return measure


def libvips() -> Callable[[str], object]:
    import pyvips

    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)

    def average(path: str) -> object:
        shrinking: dict[str, dict[str, float]] = {"jpg": {"shrink": 8}, "webp": {"scale": 1 / 8}}
        options = shrinking.get(path.rsplit(".", 1)[1], {})
        image = pyvips.Image.new_from_file(path, access="sequential", **options)
        # Shrinking first is faster than stats() alone.
        return image.shrink(8, 8).stats()(4, 1)

    return average


def main() -> None:
    name, *paths = sys.argv[1:]
    average = libvips() if name == "libvips" else pillow(name.partition("-")[2], paths[0].endswith(".heic"))
    start = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(average, paths))
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
