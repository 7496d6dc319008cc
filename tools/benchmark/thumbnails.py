"""Thumbnails, against Pillow and libvips. As a program, it is one of those peers.

Usage: thumbnails.py pillow|libvips jpeg|webp FOLDER FILE...
"""

import io
import json
import shutil
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

SIZES = [1600, 800, 320]
QUALITY = 80
WORKS = [("phone", "jpeg"), ("phone-p3", "jpeg"), ("heic", "jpeg"), ("png-opaque", "jpeg"), ("phone", "webp")]
# In dB: how much farther than an ideal copy ours may be from a Lanczos resize of the full decode.
LARGEST_LOSS = 0.4


def opened(path: Path) -> "Image":
    from PIL import Image

    if path.suffix == ".heic":
        import pillow_heif

        pillow_heif.register_heif_opener(decode_threads=1)
    return Image.open(path)


def in_srgb(image: "Image", profile: bytes | None) -> "Image":
    from PIL import ImageCms

    if not profile:
        return image
    converted = ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"))
    assert converted
    return converted


def pillow(path: Path, stem: Path, kind: str) -> None:
    """Shrinks while decoding, converts the largest copy, and makes each of the others from the last."""
    from PIL.Image import Resampling

    image = opened(path)
    profile = image.info.get("icc_profile")
    scale = SIZES[0] / max(image.size)
    image.draft("RGB", (int(image.width * scale), int(image.height * scale)))
    image = image if image.mode == "RGB" else image.convert("RGB")
    for size in SIZES:
        image.thumbnail((size, size), Resampling.LANCZOS, reducing_gap=None)
        image = in_srgb(image, profile if size == SIZES[0] else None)
        image.save(f"{stem}-{size}.{kind}", quality=QUALITY)


def libvips(path: Path, stem: Path, kind: str) -> None:
    import pyvips

    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)
    has_profile = pyvips.Image.new_from_file(path).get_typeof("icc-profile-data")
    options = {"export_profile": "srgb"} if has_profile else {}
    largest = pyvips.Image.thumbnail(path, SIZES[0], size="down", **options).copy_memory()
    for size in SIZES:
        largest.thumbnail_image(size, size="down").write_to_file(
            f"{stem}-{size}.{kind}", Q=QUALITY, keep="none"
        )


def loss(path: Path, copies: list[Path], kind: str) -> float:
    """The most that a copy's PSNR is below that of the ideal resize, encoded in the same way."""
    import numpy as np
    from PIL.Image import Resampling
    from PIL.Image import open as decoded

    def psnr(image: "Image", ideal: "Image") -> float:
        error = np.asarray(image.convert("RGB"), np.float32) - np.asarray(ideal, np.float32)
        return float(10 * np.log10(255**2 / max(float(np.mean(error**2)), 1e-9)))

    original = opened(path)
    whole = in_srgb(original.convert("RGB"), original.info.get("icc_profile"))
    losses = []
    for copy in map(opened, copies):
        ideal = whole.resize(copy.size, Resampling.LANCZOS)
        encoded = io.BytesIO()
        ideal.save(encoded, kind, quality=QUALITY, method=2)
        losses.append(psnr(decoded(encoded), ideal) - psnr(copy, ideal))
    return max(losses)


def thumbnail_rows(runs: int) -> Iterator[tuple[list[str], bool]]:
    """Each row of the table, and whether its quality holds."""
    from corpus import FOLDER, image_set
    from measure import Command, analyze, peak_megabytes, timed

    def emptied(tool: str) -> Path:
        folder = FOLDER / "thumbnails" / tool
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        return folder

    for name, kind in WORKS:
        paths = image_set(name)

        def command(tool: str, paths: list[Path] = paths, kind: str = kind) -> Command:
            if tool != "ours":
                return [sys.executable, __file__, tool, kind, emptied(tool), *paths]
            options = [
                "--include=all",
                f"--thumbnails={','.join(map(str, SIZES))}",
                f"--thumbnail-format={kind}",
            ]
            return analyze(paths, *options, f"--thumbnail-folder={emptied(tool)}")

        # The libvips that PyPI carries has no HEVC decoder.
        peers = ["pillow"] if name == "heic" else ["pillow", "libvips"]
        peak = peak_megabytes(command("ours"))
        rounds = [{tool: timed(command(tool)) for tool in ["ours", *peers]} for _ in range(runs)]
        ours = median(timings["ours"].seconds for timings in rounds)
        times = {tool: median(float(timings[tool].output) for timings in rounds) for tool in peers}
        peer = min(times, key=times.__getitem__)
        theirs = times[peer]
        records = map(json.loads, rounds[-1]["ours"].output.splitlines())
        losses = [
            loss(Path(one["path"]), [Path(copy["path"]) for copy in one["thumbnails"]], kind)
            for one in records
        ]
        size = [
            sum(file.stat().st_size for file in (FOLDER / "thumbnails" / tool).iterdir())
            for tool in ("ours", peer)
        ]
        cells = [
            f"{name} ({len(paths)})",
            kind,
            f"{ours:.3f} s",
            f"{peer}, {theirs:.3f} s",
            f"{theirs / ours:.1f}×",
        ]
        cells += [f"{size[0] / size[1]:.0%}", f"{mean(losses):.2f}, {max(losses):.2f} dB", f"{peak:.0f} MB"]
        yield cells, max(losses) <= LARGEST_LOSS


def main() -> None:
    """Prints the seconds spent after start-up."""
    tool, kind, folder, *names = sys.argv[1:]
    __import__("pyvips" if tool == "libvips" else "PIL.ImageCms")
    if tool == "pillow":
        opened(Path(names[0]))
    make = libvips if tool == "libvips" else pillow
    start = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: make(Path(name), Path(folder, Path(name).stem), kind), names))
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
