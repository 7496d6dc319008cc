"""The wheel against Pillow, in one process and on one thread. Usage: in_python.py RUNS FILE...

The installed package must be on the path. Prints rows of a Markdown table.
"""

import io
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import gallerybg
from peer import pillow
from PIL import Image

UPLOAD_WIDTH = 1080
CALLS = 100_000


def shrunk(photo: bytes, width: int) -> bytes:
    image = Image.open(io.BytesIO(photo))
    file = io.BytesIO()
    image.resize((width, width * image.height // image.width), Image.Resampling.LANCZOS).save(
        file, "JPEG", quality=85
    )
    return file.getvalue()


def milliseconds_each(work: Callable[[bytes], object], images: list[bytes]) -> float:
    start = time.perf_counter()
    for image in images:
        work(image)
    return 1000 * (time.perf_counter() - start) / len(images)


def ours(image: bytes) -> object:
    return gallerybg.analyze(image, include="all")


def compare(name: str, images: list[bytes], runs: int) -> None:
    recipe = pillow("all", reads_heic=False)
    rounds = [
        (milliseconds_each(ours, images), milliseconds_each(lambda image: recipe(io.BytesIO(image)), images))
        for _ in range(3 * runs)
    ]
    own, peer = map(median, zip(*rounds, strict=True))
    result = f"{own:.1f} ms, and Pillow {peer:.1f} ms: {peer / own:.1f}×"
    print(f'| `analyze(bytes, include="all")`, {name} | {result} |')


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def main() -> None:
    runs = int(sys.argv[1])
    photos = [Path(path).read_bytes() for path in sys.argv[2:]]
    compare("phone", photos, runs)
    compare(f"{UPLOAD_WIDTH} pixels wide", [shrunk(photo, UPLOAD_WIDTH) for photo in photos], runs)

    for label, code in {
        "`import gallerybg`": "pass",
        "The same, and loading the library on first use": "gallerybg.analyze",
    }.items():
        script = f"import time; start = time.time(); import gallerybg; {code}; print(time.time() - start)"
        times = [float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(3 * runs)]
        print(f"| {label} | {1000 * median(times):.1f} ms |")

    thumbnail = shrunk(photos[0], 32)
    milliseconds_each(ours, [thumbnail] * 1000)
    before = resident_megabytes()
    for _ in range(CALLS):
        ours(thumbnail)
    print(f"| Growth over {CALLS:,} calls | {resident_megabytes() - before:.1f} MB |")


if __name__ == "__main__":
    main()
