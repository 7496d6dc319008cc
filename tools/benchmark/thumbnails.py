"""Thumbnails, against libvips, Pillow and an expert's recipe."""

import io
import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

import numpy as np
from corpus import FOLDER, image_set
from measure import Command, analyze, peak_megabytes, timed
from PIL import Image
from thumbnail_peers import PILLOW_SETTINGS, QUALITY, in_srgb, opened, resized

PEERS = ["libvips", "pillow", "expert"]
# How many dB a thumbnail's PSNR may be below that of an encoded Lanczos resize of the full decode.
LARGEST_LOSS = 0.4


class Job(NamedTuple):
    images: str
    formats: str = "jpeg"
    sizes: str = "1600,800,320"

    def takes(self, peer: str) -> bool:
        # The libvips that PyPI carries has no HEVC decoder, and the expert's recipe is for JPEG files.
        return peer not in {"heic": ["libvips", "expert"], "png-opaque": ["expert"]}.get(self.images, [])


# The formats and sizes that a page's `<picture>` element and an avatar need.
PICTURE = {"formats": "webp,jpeg", "sizes": "1600w,800w,400w,256x256"}
JOBS = [
    *map(Job, ["phone", "phone-p3", "progressive", "heic", "png-opaque"]),
    Job("progressive", sizes="320"),
    *[Job("phone", kind) for kind in ["webp", "avif", "png"]],
    *[Job(images, **PICTURE) for images in ["phone", "heic"]],
]


def psnr(image: Image.Image, ideal: Image.Image) -> float:
    error = np.asarray(image.convert("RGB"), np.float32) - np.asarray(ideal, np.float32)
    return float(10 * np.log10(255**2 / max(float(np.mean(error**2)), 1e-9)))


def loss(record: dict[str, Any], job: Job) -> float:
    """The most that a thumbnail's PSNR is below that of the ideal resize, encoded in the same way."""
    original = opened(Path(record["path"]))
    whole = in_srgb(original.convert("RGB"), original.info.get("icc_profile"))
    sizes = [size for size in job.sizes.split(",") for _ in job.formats.split(",")]
    losses = []
    for size, thumbnail in zip(sizes, record["thumbnails"], strict=True):
        ours = Image.open(thumbnail["path"])
        ideal = resized(whole, ours.size, "x" in size)
        encoded = io.BytesIO()
        ideal.save(encoded, thumbnail["format"], **PILLOW_SETTINGS[thumbnail["format"]])
        losses.append(psnr(Image.open(encoded), ideal) - psnr(ours, ideal))
    return max(losses)


def folder_of(tool: str) -> Path:
    return FOLDER / "thumbnails" / tool


def command(tool: str, job: Job) -> Command:
    """Empties a tool's output folder, and returns the command that writes its thumbnails there."""
    paths, folder = image_set(job.images), folder_of(tool)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if tool in PEERS:
        script = Path(__file__).with_name("thumbnail_peers.py")
        return [sys.executable, script, tool, job.sizes, job.formats, folder, *paths]
    options = [f"--thumbnails={job.sizes}", f"--thumbnail-format={job.formats}", f"--quality={QUALITY}"]
    return analyze(paths, "--include=all", *options, f"--thumbnail-folder={folder}")


def thumbnail_rows(runs: int) -> Iterator[tuple[list[str], bool]]:
    """Yields each row of the table, and whether its loss of quality is within LARGEST_LOSS."""
    for job in JOBS:
        peers = list(filter(job.takes, PEERS))
        peak = peak_megabytes(command("ours", job))
        rounds = [{tool: timed(command(tool, job)) for tool in ["ours", *peers]} for _ in range(runs)]
        ours = median(timings["ours"].seconds for timings in rounds)
        leads = {tool: median(float(timings[tool].output) for timings in rounds) / ours for tool in peers}
        size = [sum(file.stat().st_size for file in folder_of(tool).iterdir()) for tool in ("ours", peers[0])]
        records = list(map(json.loads, rounds[-1]["ours"].output.splitlines()))
        # PNG is lossless, so there is no loss to compare with, and Pillow uses a different AVIF encoder.
        losses = [] if job.formats in ("png", "avif") else [loss(record, job) for record in records]

        cells = [f"{job.images} ({len(records)})", f"{job.sizes} as {job.formats}", f"{ours:.3f} s"]
        cells += [f"{leads[peer]:.1f}×" if peer in leads else "" for peer in PEERS]
        cells += [f"{size[0] / size[1]:.0%}", f"{mean(losses):.2f}, {max(losses):.2f} dB" if losses else ""]
        yield [*cells, f"{peak:.0f} MB"], max(losses, default=0) <= LARGEST_LOSS
