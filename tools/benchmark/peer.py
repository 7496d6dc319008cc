"""One peer's best recipe for average colors, on two threads. Prints the seconds spent after start-up.

Usage: peer.py pillow|libvips FILE...
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor


def pillow(reads_heic: bool) -> Callable[[str], object]:
    from PIL import Image

    if reads_heic:
        import pillow_heif

        pillow_heif.register_heif_opener(decode_threads=1, thumbnails=False)

    def average(path: str) -> object:
        with Image.open(path) as image:
            image.draft("RGB", (image.width // 8, image.height // 8))
            return image.reduce(image.size).getpixel((0, 0))

    return average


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
    average = pillow(paths[0].endswith(".heic")) if name == "pillow" else libvips()
    start = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(average, paths))
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
