"""How time and memory grow with the number of files, with and without a cache, and in a manifest."""

import io
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from corpus import ROOT, image_set, made_once
from measure import BINARY, Command, analyze, peak_megabytes, timed
from PIL import Image

RECORDS = 100_000


def write_thumbnails(folder: Path) -> None:
    """Writes tiny files, so that the benchmark measures the work around decoding."""
    thumbnails = []
    for path in sorted((ROOT / "SampleImages").iterdir()):
        stream = io.BytesIO()
        Image.open(path).resize((32, 32)).save(stream, "JPEG" if path.suffix == ".jpg" else "PNG")
        thumbnails.append((path.suffix, stream.getvalue()))
    for index in range(RECORDS):
        suffix, content = thumbnails[index % len(thumbnails)]
        (folder / f"{index}{suffix}").write_bytes(content)


def write_huge(folder: Path) -> None:
    picture = Image.open(ROOT / "SampleImages/2-sea.jpg").resize((17_400, 11_600))
    picture.save(folder / "huge.jpg", quality=85)
    picture.save(folder / "huge.png", compress_level=1)


def batch_rows(runs: int) -> Iterator[tuple[str, str, str]]:
    paths = sorted(made_once("tiny", write_thumbnails).iterdir())

    def measured(name: str, command: Command, stale: Path | None = None) -> tuple[str, str, str]:
        def fresh() -> Command:
            if stale:
                stale.unlink(missing_ok=True)
            return command

        seconds = median(timed(fresh()).seconds for _ in range(runs))
        return name, f"{seconds:.3f} s", f"{peak_megabytes(fresh()):.0f} MB"

    with tempfile.TemporaryDirectory() as folder:
        listing, cache = Path(folder, "list.txt"), Path(folder, "cache.db")
        for count in (10_000, 30_000, 100_000):
            listing.write_text("".join(f"{path}\n" for path in paths[:count]))
            yield measured(f"{count:,} listed files", analyze([], "--files-from", str(listing)))
        cached = analyze([], "--files-from", str(listing), "--cache", str(cache))
        yield measured("100,000 files, cold cache", cached, stale=cache)
        yield measured("100,000 files, warm cache", cached)
        small = analyze([ROOT / "SampleImages"], "--cache", str(cache))
        timed(small)
        yield measured("SampleImages, warm cache", small)
    for path in sorted(made_once("huge", write_huge).iterdir()):
        yield measured(f"One 202-megapixel {path.suffix} file, `--exact`", analyze([path], "--exact"))


def write_manifests(folder: Path) -> None:
    """Writes large manifests, by repeating the web set's records under other names."""
    photos = image_set("web-baseline")
    records = timed(analyze(photos, "--include", "all", "--palette", "5")).output.splitlines()
    named = (
        records[index % len(records)].replace(str(photos[0].parent), str(index)) for index in range(RECORDS)
    )
    opening = json.dumps({"version": 1, "method": "mean"})[:-1]
    (folder / "all.json").write_text(opening + ', "images": [\n' + ",\n".join(named) + "\n]}\n")
    header, *rows = timed(analyze(photos, "--format", "csv")).output.splitlines()
    named = (rows[index % len(rows)].replace(str(photos[0].parent), str(index)) for index in range(RECORDS))
    (folder / "plain.csv").write_text(header + "\n" + "\n".join(named) + "\n")


def manifest_rows(runs: int) -> Iterator[list[str]]:
    for path in sorted(made_once("manifests", write_manifests).iterdir()):
        ours: Command = [BINARY, "at", path, "--offset", "540", "--width", "390"]
        reading = "json.load(file)" if path.suffix == ".json" else "list(csv.DictReader(file))"
        theirs: Command = [
            sys.executable,
            "-c",
            f"import csv, json, sys; file = open(sys.argv[1]); {reading}",
            path,
        ]
        cells = [f"{path.suffix[1:].upper()} of {path.stat().st_size / 1e6:.0f} MB"]
        for command in ours, theirs:
            cells += [
                f"{median(timed(command).seconds for _ in range(runs)):.2f} s",
                f"{peak_megabytes(command):.0f} MB",
            ]
        yield cells
