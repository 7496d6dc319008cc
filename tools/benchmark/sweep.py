"""Measures and plots how many times faster than Pillow gallerybg finds the mean, at each picture size."""

import math
import sys
from functools import partial
from pathlib import Path

from corpus import made_once, phone_photos
from measure import analyze, timed
from PIL import Image

Size = tuple[int, int]
Leads = dict[str, dict[Size, float]]
# Sizes whose sides are multiples of 16 alternate with sizes whose sides are odd.
SIZES = [(64, 64), (101, 75), (160, 128), (237, 179), (320, 240), (353, 267), (400, 304), (501, 375)]
SIZES += [(640, 480), (1021, 765), (1440, 1088), (1613, 1211), (2048, 1536), (2861, 2147), (4032, 3024)]
KINDS: dict[str, tuple[str, dict[str, int], str]] = {
    "JPEG": ("jpg", {"quality": 82}, "#0072b2"),
    "Progressive JPEG": ("jpg", {"quality": 82, "progressive": 1}, "#56b4e9"),
    "PNG": ("png", {"compress_level": 3}, "#d55e00"),
    "WebP": ("webp", {"quality": 80, "method": 2}, "#009e73"),
}
PHOTOS = 4
# A run repeats its files until it has this many pixels, so that start-up time does not affect the ratio.
PIXELS_A_RUN = 40_000_000
MOST_FILES = 3000
WIDTH, HEIGHT, LEFT, BOTTOM, HIGHEST_LEAD = 720, 340, 50, 300, 16


def write_sizes(folder: Path) -> None:
    for _, (stem, photo) in zip(range(PHOTOS), phone_photos(), strict=False):
        for width, height in SIZES:
            copy = photo.resize((width, height), Image.Resampling.LANCZOS)
            for kind, (extension, options, _) in KINDS.items():
                copy.save(folder / f"{kind}-{width}-{stem}.{extension}", None, **options)


def lead(paths: list[Path], runs: int) -> float:
    peer = partial(timed, [sys.executable, Path(__file__).with_name("peer.py"), "pillow", *paths])
    rounds = [(float(peer().output), timed(analyze(paths)).seconds) for _ in range(runs)]
    theirs, ours = map(min, zip(*rounds, strict=True))
    return float(theirs / ours)


def sweep_leads(runs: int) -> Leads:
    folder = made_once("sizes", write_sizes)

    def paths(kind: str, size: Size) -> list[Path]:
        files = min(PIXELS_A_RUN // math.prod(size), MOST_FILES)
        return sorted(folder.glob(f"{kind}-{size[0]}-*")) * max(files // PHOTOS, 1)

    return {kind: {size: lead(paths(kind, size), runs) for size in SIZES} for kind in KINDS}


def draw(leads: Leads) -> str:
    """Plots the leads as SVG. Both axes are logarithmic."""
    fewest, most = (math.log(math.prod(size)) for size in (SIZES[0], SIZES[-1]))

    def x(pixels: int) -> int:
        return round(LEFT + (WIDTH - LEFT - 20) * (math.log(pixels) - fewest) / (most - fewest))

    def y(lead: float) -> int:
        return round(BOTTOM - (BOTTOM - 20) * math.log(2 * lead) / math.log(2 * HIGHEST_LEAD))

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>']
    for level in 0.5, 1, 2, 4, 8, 16:
        parts.append(
            f'<path d="M{LEFT} {y(level)}H{WIDTH - 20}" stroke="{"#000" if level == 1 else "#ddd"}"/>'
        )
        parts.append(f'<text x="{LEFT - 8}" y="{y(level) + 4}" text-anchor="end">{level}×</text>')
    for pixels in 10_000, 100_000, 1_000_000, 10_000_000:
        label = f"{pixels / 1e6:g} MP"
        parts.append(f'<text x="{x(pixels)}" y="{BOTTOM + 22}" text-anchor="middle">{label}</text>')
    for index, (kind, points) in enumerate(leads.items()):
        color = KINDS[kind][2]
        line = " ".join(f"{x(math.prod(size))},{y(lead)}" for size, lead in points.items())
        parts.append(f'<polyline points="{line}" fill="none" stroke="{color}" stroke-width="2"/>')
        parts.append(f'<text x="{LEFT + 10}" y="{38 + 16 * index}" fill="{color}">{kind}</text>')
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif"'
    return "\n".join([f'<svg {frame} font-size="13">', *parts, "</svg>", ""])
