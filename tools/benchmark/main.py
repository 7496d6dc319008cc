"""The benchmark. Prints Markdown tables, and fails if the accuracy promise is broken."""

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from batches import batch_rows, manifest_rows
from corpus import FOLDER, ROOT, image_set
from hard_cases import hard_cases
from measure import BINARY, Command, analyze, largest_error, peak_megabytes, timed
from palettes import largest_loss
from sites import site_rows
from sweep import draw, sweep_leads
from thumbnails import thumbnail_rows

SETS = [
    "baseline",
    "phone",
    "phone-p3",
    "web-baseline",
    "progressive",
    "progressive-vivid",
    "web-progressive",
]
SETS += ["png", "webp", "heic", "avif", "gif"]
PEER = Path(__file__).with_name("peer.py")
# Each entry has the name of a recipe in peer.py, gallerybg's options, and the image sets to run on.
WORKS = [
    ("all", ["--include", "all"], ["web-baseline", "web-progressive", "progressive", "phone-p3"]),
    ("all", ["--include", "all", "--palette", "5"], ["phone", "phone-p3", "progressive", "png"]),
    ("edges", ["--region", "edges"], ["phone", "progressive"]),
    ("draft", ["--use-thumbnails"], ["heic"]),
]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def peers(name: str, paths: list[Path]) -> dict[str, Command]:
    script: list[str | Path] = [sys.executable, PEER]
    commands: dict[str, Command] = {"Pillow": [*script, "pillow", *paths]}
    if name != "heic":  # The libvips that PyPI carries has no HEVC decoder.
        commands["libvips"] = [*script, "libvips", *paths]
        listing = FOLDER / f"{name}.list"
        listing.write_text("".join(f"{path}\n" for path in paths))
        recipe = ["mogrify", "-limit", "thread", "1", "-define", "jpeg:size=128x128", "-scale", "1x1!"]
        workers = ["xargs", "-a", str(listing), "-P2", f"-n{(len(paths) + 1) // 2}"]
        commands["ImageMagick"] = [*workers, *recipe, "-format", "txt", "-path", str(scratch())]
    return commands


def scratch() -> Path:
    folder = FOLDER / "scratch"
    folder.mkdir(exist_ok=True)
    return folder


def compare(name: str, runs: int) -> bool:
    paths = image_set(name)
    commands = {"ours": analyze(paths), **peers(name, paths)}
    rounds = [{tool: timed(command) for tool, command in commands.items()} for _ in range(runs)]
    whole = {tool: median(timings[tool].seconds for timings in rounds) for tool in commands}
    ours = whole.pop("ours")
    # The Python peers print their time without the interpreter's start-up.
    warm = [
        median(float(timings[tool].output or timings[tool].seconds) for timings in rounds) for tool in whole
    ]
    fastest = min(whole, key=lambda tool: whole[tool])
    error, _ = largest_error(paths)
    row(
        f"{name} ({len(paths)})",
        f"{ours:.3f} s",
        f"{fastest}, {whole[fastest]:.3f} s",
        f"{whole[fastest] / ours:.1f}×",
        f"{min(warm) / ours:.1f}×",
        f"{peak_megabytes(commands['ours']):.0f} MB",
        f"{error:.2f}",
    )
    return error <= 1


def answers(runs: int) -> bool:
    """Times measurements other than the plain mean, against Pillow doing the same work."""
    heading("Work", "Set", "gallerybg", "Pillow", "Lead", "Peak memory", "Largest error")
    holds = True
    for work, options, names in WORKS:
        for name in names:
            paths = image_set(name)
            ours: Command = analyze(paths, *options)
            theirs: Command = [sys.executable, PEER, f"pillow-{work}", *paths]
            rounds = [(timed(ours).seconds, timed(theirs).seconds) for _ in range(runs)]
            seconds, peer_seconds = map(median, zip(*rounds, strict=True))
            error, _ = largest_error(paths, *(option for option in options if work != "all"))
            lead, peak = f"{peer_seconds / seconds:.1f}×", f"{peak_megabytes(ours):.0f} MB"
            times = f"{seconds:.3f} s", f"{peer_seconds:.3f} s"
            row(f"`{' '.join(options)}`", name, *times, lead, peak, f"{error:.2f}")
            holds &= error <= (3 if work == "draft" else 1)
    return holds


def thumbnails(runs: int) -> bool:
    leads = ["Lead over libvips", "Pillow", "The expert"]
    heading("From", "To", "gallerybg", *leads, "Bytes", "Mean and worst loss", "Peak memory")
    holds = True
    for cells, is_sharp in thumbnail_rows(runs):
        row(*cells)
        holds &= is_sharp
    return holds


def palettes(runs: int) -> bool:
    heading("Palettes of 5", "Files", "Most of the allowed loss of fit", "Worst file")
    sets = {name: image_set(name) for name in ["phone", "progressive", "png"]}
    sets["hard cases"] = [
        path for kind in ["photo", "drawn"] for path in hard_cases(kind) if "q95" in path.name
    ]
    holds = True
    for name, paths in sets.items():
        loss, worst = largest_loss(paths)
        row(name, len(paths), f"{loss:.0%}", worst)
        holds &= loss <= 1
    return holds


def accuracy(runs: int) -> bool:
    heading("Hard cases", "Files", "Largest error", "Promise", "Worst file")
    holds = True
    for kind, promise in [("photo", 1), ("drawn", 2)]:
        for ending in ["baseline.jpg", "progressive.jpg", "webp"]:
            paths = [path for path in hard_cases(kind) if path.name.endswith(ending)]
            error, name = largest_error(paths)
            row(f"{kind}, {ending.removesuffix('.jpg')}", len(paths), f"{error:.2f}", promise, name)
            holds &= error <= promise
    return holds


def batches(runs: int) -> bool:
    heading("Batch", "Time", "Peak memory")
    for cells in batch_rows(runs):
        row(*cells)
    return True


def manifests(runs: int) -> bool:
    heading("`at`, on 100,000 records", "Time", "Peak memory", "Python's reader", "Its peak memory")
    for cells in manifest_rows(runs):
        row(*cells)
    return True


def sweep(runs: int) -> bool:
    heading("Sizes", "Least lead", "At", "Greatest lead")
    leads = sweep_leads(runs)
    for kind, points in leads.items():
        (width, height), least = min(points.items(), key=lambda point: point[1])
        row(kind, f"{least:.1f}×", f"{width}×{height}", f"{max(points.values()):.1f}×")
    (ROOT / "docs/images/sizes.svg").write_text(draw(leads))
    return True


def site(runs: int) -> bool:
    heading("Site", "Result")
    for cells in site_rows(runs):
        row(*cells)
    return True


def python(runs: int) -> bool:
    heading("From Python", "Result")
    (wheel,) = (FOLDER / "wheel").glob("*.whl")
    installed = FOLDER / "wheel/installed"
    timed([sys.executable, "-m", "pip", "install", "--upgrade", "--target", installed, wheel])
    script: Command = [
        sys.executable,
        Path(__file__).with_name("in_python.py"),
        str(runs),
        *image_set("phone"),
    ]
    print(timed(["env", f"PYTHONPATH={installed}", *script]).output, end="")
    return True


def library(runs: int) -> bool:
    heading("Operation", "Result")
    command: Command = [BINARY, "at", "--colors", "#000,#f00,#00f", "--offset", "540", "--width", "390"]
    row(
        "`at --colors`, whole process",
        f"{median(timed(command).seconds for _ in range(40 * runs)) * 1000:.1f} ms",
    )
    package = [
        "--package-path",
        str(ROOT / "tools/benchmark/library"),
        "--scratch-path",
        str(FOLDER / "library"),
    ]
    print(timed(["swift", "run", "-c", "release", *package]).output, end="")
    return True


def main() -> int:
    sections: dict[str, Callable[[int], bool]] = {name: partial(compare, name) for name in SETS}
    sections |= {
        "answers": answers,
        "thumbnails": thumbnails,
        "accuracy": accuracy,
        "palettes": palettes,
        "batches": batches,
        "manifests": manifests,
        "sweep": sweep,
        "site": site,
        "python": python,
        "library": library,
    }
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(sections)} (default: all)"
    )
    parser.add_argument("--runs", type=int, default=5, help="how many alternating runs a median takes")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(sections):
        parser.error(f"unknown section {', '.join(sorted(unknown))}")
    chosen = [name for name in sections if name in (arguments.sections or sections)]
    print(f"{timed([BINARY, '--version']).output.strip()}, two workers on {os.cpu_count()} processors")
    if chosen[0] in SETS:
        heading(
            "Set",
            "gallerybg",
            "Fastest peer",
            "Lead",
            "Without peer's start-up",
            "Peak memory",
            "Largest error",
        )
    return 0 if all([sections[name](arguments.runs) for name in chosen]) else 1


if __name__ == "__main__":
    sys.exit(main())
