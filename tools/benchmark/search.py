"""A seeded search for fine patterns that break the accuracy promise, in any colors, size and quality."""

import argparse
import io
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pillow_heif
from corpus import DISPLAY_P3, PROPHOTO
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFile, ImageFont

ImageFile.MAXBLOCK = 1 << 25  # Pillow's own buffer is too small for progressive noise.
PROMISE = 2
# The accent is defined on a reduced picture, which --exact reads too.
ACCENT_PROMISE = 0
# The default mode may skip these formats' loop filter, and then samples different pixels than --exact.
# So the accent's promise is checked on a twin file, which has the same picture with the filter off.
# The filtered file's accent only has to be within FILTERED_ACCENT_LIMIT levels.
FILTERED_ENDINGS = ("-webp.webp", "-heic.heic")
FILTERED_ACCENT_LIMIT = 32
BATCH = 50
# Below this many pixels a JPEG gets a smaller sample, and more of its blocks overhang its edges.
WEB_PIXELS = 620_000
Pixels = NDArray[np.uint8]
Random = np.random.Generator


def color(random: Random) -> Pixels:
    """A random color. Its channels are often 0 or 255, because those values clip."""
    return np.array([random.choice([0, 0, 255, int(random.integers(256))]) for _ in range(3)], dtype=np.uint8)


def text_mask(random: Random, width: int, height: int) -> NDArray[np.bool_]:
    size = int(random.choice([9, 13, 20, 40, 90]))
    page, font = Image.new("1", (min(width, 600), min(height, 400))), ImageFont.load_default(size)
    for top in range(0, page.height, int(size * random.uniform(1.1, 3))):
        words = "".join(random.choice(list("etaoinshrdluWMB#8  "), 120))
        ImageDraw.Draw(page).text((0, top), words, fill=1, font=font)
    return np.asarray(page)[np.ix_(np.arange(height) % page.height, np.arange(width) % page.width)]


def pattern(random: Random, width: int, height: int) -> Pixels:
    y, x = np.ogrid[:height, :width]
    period = int(random.choice([2, 2, 3, 4, 4, 5, 7, 8, 8, 12, 16, 32]))
    thickness = int(random.integers(1, period))
    across, down = x % period < thickness, y % period < thickness
    kinds: list[Callable[[], NDArray[np.generic]]] = [
        lambda: across,
        lambda: down,
        lambda: across | down,  # A mesh.
        lambda: across & down,  # A dot screen.
        lambda: across ^ down,  # Checks.
        lambda: across.astype(int) + down,  # Gingham.
        lambda: (x + y) % period < thickness,
        lambda: random.integers(0, 4, (height, width))[y // period, x // period],  # Pixel art.
        lambda: random.random((height, width)) < random.choice([0.01, 0.1, 0.5]),  # Stars and dither.
        lambda: text_mask(random, width, height),
    ]
    indices = np.broadcast_to(kinds[random.integers(len(kinds))](), (height, width)).astype(np.uint8)
    return np.array([color(random) for _ in range(4)])[indices]


def scenery(random: Random, width: int, height: int) -> Pixels:
    """Clouds of color, with detail at every scale as in a photograph."""
    total = np.zeros((height, width, 3), dtype=np.float32)
    for cells, weight in [(3, 0.6), (17, 0.25), (130, 0.15)]:
        noise = Image.fromarray(random.integers(0, 256, (cells, cells, 3), dtype=np.uint8))
        total += weight * np.asarray(noise.resize((width, height), Image.Resampling.BILINEAR), np.float32)
    return total.astype(np.uint8)


def picture(random: Random, least_pixels: int) -> Image.Image:
    """A pattern alone, beside or over something else, or a plain picture with a border."""
    short = int(random.choice([8 * int(random.integers(15, 128)), int(random.integers(1024, 1300)), 1080]))
    long = max(1024, least_pixels // short) + int(random.integers(1, 200))
    if least_pixels < WEB_PIXELS:
        short = int(random.integers(least_pixels**0.5 / 4, least_pixels**0.5))
        long = least_pixels // short + int(random.integers(1, 16))
    width, height = (short, long) if random.random() < 0.5 else (long, short)
    layout = random.choice(["alone", "alone", "patch", "patch", "over", "border"])
    if layout == "alone":
        return Image.fromarray(pattern(random, width, height))
    is_plain = layout == "patch" and random.random() < 0.5
    pixels = np.tile(color(random), (height, width, 1)) if is_plain else scenery(random, width, height)
    if layout == "patch":
        rows = max(int(height * random.choice([0.05, 0.1, 0.2, 0.5])), 1)
        top = int(random.integers(height - rows + 1))
        pixels[top : top + rows] = pattern(random, width, rows)
    elif layout == "over":
        share = np.float32(random.uniform(0.3, 0.95))
        pixels = (pattern(random, width, height) * share + pixels * (1 - share)).astype(np.uint8)
    else:
        depth, ink = int(random.choice([1, 1, 2, 5])), color(random)
        pixels[:depth] = pixels[-depth:] = pixels[:, :depth] = pixels[:, -depth:] = ink
    return Image.fromarray(pixels)


def write_heic(path: Path, twin: Path, image: Image.Image, quality: int) -> None:
    source = pillow_heif.from_pillow(image)
    for target, filters in [(path, {}), (twin, {"x265:no-deblock": "1", "x265:no-sao": "1"})]:
        settings = {"preset": "ultrafast", **filters}
        source.save(target, quality=min(quality, 70), tile_size=512, enc_params=settings)


def write_webp(path: Path, twin: Path, image: Image.Image, quality: int) -> None:
    image.save(path, quality=quality, method=0)
    # Pillow cannot turn the filter off.
    pixels = io.BytesIO()
    image.save(pixels, "PPM")
    command = ["cwebp", "-quiet", "-q", str(quality), "-m", "0", "-f", "0", "-o", str(twin), "--", "-"]
    subprocess.run(command, input=pixels.getvalue(), check=True)


def write_case(folder: Path, seed: int) -> list[Path]:
    """Writes a seed's files, the same each time. Each is large enough for its format's fast path."""
    random = np.random.default_rng(seed)
    kind = random.choice(["progressive", "progressive", "progressive", "baseline", "webp", "heic"])
    quality = int(random.choice([5, 20, 40, 60, 75, 85, 90, 95, 100]))
    if kind == "heic":
        # The HEIC encoder is slow, so HEIC gets few of the cases.
        kind = "heic" if seed % 5 == 0 else "baseline"
    name = f"{seed}-q{quality}-{kind}"
    if kind in ("heic", "webp"):
        path, twin = folder / f"{name}.{kind}", folder / f"{name}-unfiltered.{kind}"
        write = write_heic if kind == "heic" else write_webp
        write(path, twin, picture(random, 1_850_000), quality)
        return [path, twin]
    path = folder / f"{name}.jpg"
    pixels = WEB_PIXELS if seed % 2 else int(random.choice([76_000, 105_000, 180_000, 275_000, 480_000]))
    picture(random, pixels).save(
        path,
        quality=quality,
        subsampling=int(random.choice([0, 1, 2, 2])),
        progressive=kind == "progressive",
        icc_profile=[None, None, None, None, DISPLAY_P3, PROPHOTO][random.integers(6)],
    )
    return [path]


def errors(binary: Path, paths: Sequence[Path]) -> list[tuple[float, float, str]]:
    """How far each file's default mean and accent are from --exact, in levels: whole or in a region."""

    def colors(*options: str) -> NDArray[np.float64]:
        command: list[str | Path] = [binary, "analyze", "--format", "jsonl", "--include", "accent"]
        command += [*options, *paths]
        lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
        records = map(json.loads, lines)
        return np.array([[record["rgb"], ImageColor.getrgb(record["accent"])] for record in records])

    regions = [[], ["--region", "edges"], ["--region", "top"]]
    distances = np.max(
        [abs(colors(*region) - colors(*region, "--exact")).max(axis=2) for region in regions], axis=0
    )
    return [(mean, accent, path.name) for (mean, accent), path in zip(distances.tolist(), paths, strict=True)]


def report(field: str, promise: float, found: list[tuple[float, str]]) -> set[str]:
    """Prints the worst files, and returns the names of those that break the promise."""
    failed = {name for error, name in found if error > promise}
    for error, name in sorted(found, reverse=True)[: max(len(failed), 5)]:
        print(f"{field}, {error:.2f} levels: {name}")
    return failed


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/check accuracy", description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--cases", type=int, default=5000, help="how many pictures to try")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first picture")
    parser.add_argument("--keep", type=Path, help="a folder to leave the pictures in")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.cases)
    found: list[tuple[float, float, str]] = []
    with ProcessPoolExecutor() as pool:
        for first in range(0, len(seeds), BATCH):
            with tempfile.TemporaryDirectory() as scratch:
                write = partial(write_case, arguments.keep or Path(scratch))
                cases = pool.map(write, seeds[first : first + BATCH])
                found += errors(arguments.binary, [path for paths in cases for path in paths])
    failed = report("mean", PROMISE, [(mean, name) for mean, _, name in found])
    accents = {(accent, name) for _, accent, name in found}
    filtered = {(accent, name) for accent, name in accents if name.endswith(FILTERED_ENDINGS)}
    failed |= report("accent", ACCENT_PROMISE, list(accents - filtered))
    failed |= report("accent with a loop filter", FILTERED_ACCENT_LIMIT, list(filtered))
    print(f"{len(found) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
