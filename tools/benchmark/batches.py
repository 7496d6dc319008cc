"""How time and memory grow with the number of files, with and without a cache."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from corpus import ROOT, made_once
from measure import Command, analyze, peak_megabytes, timed
from PIL import Image


def write_thumbnails(folder: Path) -> None:
    """The files are tiny, so that what is measured is the work around decoding."""
    thumbnails = []
    for path in sorted((ROOT / "SampleImages").iterdir()):
        stream = io.BytesIO()
        Image.open(path).resize((32, 32)).save(stream, "JPEG" if path.suffix == ".jpg" else "PNG")
        thumbnails.append((path.suffix, stream.getvalue()))
    for index in range(100_000):
        suffix, content = thumbnails[index % len(thumbnails)]
        (folder / f"{index}{suffix}").write_bytes(content)


def write_huge(folder: Path) -> None:
    picture = Image.open(ROOT / "SampleImages/2-sea.jpg").resize((17_400, 11_600))
    picture.save(folder / "huge.jpg", quality=85)
    picture.save(folder / "huge.png", compress_level=1)


def batch_rows(runs: int) -> Iterator[tuple[str, str, str]]:
    paths = sorted(made_once("thumbnails", write_thumbnails).iterdir())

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
