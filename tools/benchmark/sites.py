"""A published site: what a phone fetches, and what building it costs."""

import resource
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from corpus import ROOT, image_set, made_once
from measure import BINARY, Command, peak_megabytes, timed
from PIL import Image, ImageOps

sys.path.append(str(ROOT / "tools/browser"))
from browsers import LAYOUT_SHIFT, PICTURES_HAVE_LOADED, Chromium  # noqa: E402
from server import serving  # noqa: E402

ALBUM_COUNT = 40
ALBUM_SIZE = 50
# The photos are smaller than a camera's, so that a run takes minutes.
# That makes a run with nothing changed cost a larger share of the first run.
SHAPES = [(1200, 800), (1200, 900), (800, 1200)]
# A phone's connection, in milliseconds and bytes a second.
NETWORK = {"offline": False, "latency": 40, "downloadThroughput": 1_250_000, "uploadThroughput": -1}
FIRST_PICTURE = (
    "performance.getEntriesByType('resource').find(entry => entry.name == document.images[0]?.currentSrc)"
)

Row = tuple[str, str]


def write_albums(folder: Path) -> None:
    """Writes the albums' photos. Each is cropped differently, so that none of the work is shared."""
    photos = [ImageOps.fit(Image.open(path), shape) for path in image_set("phone") for shape in SHAPES]
    for index in range(ALBUM_COUNT * ALBUM_SIZE):
        path = folder / f"{index // ALBUM_SIZE:02}/{index:04}.jpg"
        path.parent.mkdir(exist_ok=True)
        photo = photos[7 * index % len(photos)]
        photo.crop((index % 47, index % 43, *photo.size)).save(path, quality=90)


def publish(site: Path, *inputs: Path) -> Command:
    options = ["--albums", "--jobs", "2", "--author", "A. Name", "--url", "https://example.org/"]
    return [BINARY, "preview", *inputs, *options, "-o", f"{site}/"]


def cpu_seconds() -> float:
    """The CPU time of all the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(*commands: Command) -> float:
    start = cpu_seconds()
    for command in commands:
        timed(command)
    return cpu_seconds() - start


def growth_rows(photos: Path, folder: Path, runs: int) -> Iterator[Row]:
    few = peak_megabytes(publish(folder / "few", *sorted(photos.iterdir())[: ALBUM_COUNT // 10]))
    start = cpu_seconds()
    many = peak_megabytes(publish(folder / "site", photos))
    first = cpu_seconds() - start
    yield "Peak memory, 200 photos in 4 albums; 2,000 in 40", f"{few:.0f} MB; {many:.0f} MB"
    again = median(cost(publish(folder / "site", photos)) for _ in range(runs))
    yield "CPU, their first run; with nothing changed", f"{first:.1f} s; {again:.2f} s ({again / first:.1%})"
    sizes = [(folder / site / "00/index.html").stat().st_size for site in ("few", "site")]
    yield "An album's page, among 4; among 40", "; ".join(f"{size:,} bytes" for size in sizes)


def visit_rows(photos: Path, folder: Path, runs: int) -> Iterator[Row]:
    paths = sorted(photos.glob("*/*"))
    for count in (60, 1000):
        (folder / f"long/of-{count}").mkdir(parents=True)
        for path in paths[:count]:
            shutil.copy(path, folder / f"long/of-{count}")
    timed(publish(folder / "site", photos, folder / "long"))
    browser = Chromium()

    def visit(path: str) -> tuple[int, float, float]:
        with serving(folder / "site") as (address, sent):
            browser.open(address + path)
            browser.wait_for_paint()
            assert browser.settles_on(PICTURES_HAVE_LOADED, True)
            shift, arrival = browser.run(f"return [{LAYOUT_SHIFT}, {FIRST_PICTURE}.responseEnd]")
            return sum(sent), shift, arrival

    try:
        browser.resize(390, 844, density=3)
        browser.devtools("Network.enable")
        browser.devtools("Network.emulateNetworkConditions", **NETWORK)
        for name, pattern in (
            ("the overview", ""),
            ("an album of 60", "*of-60/"),
            ("an album of 1,000", "*of-1000/"),
        ):
            page = next((folder / "site").glob(pattern + "index.html"))
            sizes, shifts, times = zip(
                *(visit(str(page.relative_to(folder / "site"))) for _ in range(runs)), strict=True
            )
            yield f"First view of {name}; layout shift", f"{max(sizes) / 1000:.0f} KB; {max(shifts):g}"
            before = page.read_bytes().index(b"<img ")
            yield (
                "Its HTML before the first picture; that picture's arrival",
                f"{before / 1000:.1f} KB; {median(times):.0f} ms",
            )
    finally:
        browser.close()


def peer_row(folder: Path, runs: int) -> Row:
    paths = image_set("phone")
    ours = median(cost(publish(folder / f"first-{run}", paths[0].parent)) for run in range(runs))
    widths = sorted({Image.open(path).width for path in (folder / "first-0").rglob("*.jpg")})
    commands: list[Command] = [
        ["vipsthumbnail", *paths, f"--size={width}x", "-o", f"{folder}/%s-{width}.jpg[Q=80,strip]"]
        for width in widths
    ]
    theirs = median(cost(*commands) for _ in range(runs))
    name = f"CPU, {len(paths)} phone photos in {len(widths)} sizes; `vipsthumbnail`"
    return name, f"{ours:.2f} s; {theirs:.2f} s ({ours / theirs:.0%})"


def site_rows(runs: int) -> Iterator[Row]:
    photos = made_once("albums", write_albums)
    with tempfile.TemporaryDirectory() as folder:
        yield peer_row(Path(folder), runs)
        yield from growth_rows(photos, Path(folder), runs)
        yield from visit_rows(photos, Path(folder), runs)
