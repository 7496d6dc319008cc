"""Fails if a record or a thumbnail depends on what the heap held before, in any format, whole or damaged.

A library that leaves part of its memory unwritten shows one user's picture in another's thumbnail. glibc can
fill new memory with a chosen byte, so two runs with different bytes must agree.

Usage: heap.py BINARY [COPIES [SEED]], where COPIES is the number of damaged copies of each file.
"""

import json
import os
import random
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import pillow_heif
import pyvips
from PIL import Image

SAMPLES = Path(__file__).resolve().parents[2] / "SampleImages"
FILLS = (1, 165)
# From this size on, a HEIC goes to libavcodec, and the other formats to their fast readers.
LARGE = (1700, 1200)


def grainy_photo(size: tuple[int, int], dice: random.Random) -> Image.Image:
    """A photo with grain, so that most of a file's bytes are pixel data, where the damage should land."""
    photo = Image.open(SAMPLES / "2-sea.jpg").resize(size)
    grain = Image.frombytes("RGB", size, dice.randbytes(3 * size[0] * size[1]))
    return Image.blend(photo, grain, 0.1)


def raw_file(photo: Image.Image) -> bytes:
    """A DNG whose first directory is an uncompressed preview, and whose second is the sensor's data."""

    def directory(tags: dict[int, int]) -> bytes:
        # The DNG version is four bytes, and every other value is one long number.
        entries = [
            struct.pack("<HHII", tag, *((1, 4) if tag == 50706 else (4, 1)), tags[tag])
            for tag in sorted(tags)
        ]
        return struct.pack("<H", len(tags)) + b"".join(entries) + bytes(4)

    pixels = photo.tobytes()
    shape = {256: photo.width, 257: photo.height, 259: 1, 273: 8, 278: photo.height}
    sensor = directory(shape | {254: 0, 258: 16, 262: 32803, 277: 1, 279: len(pixels) * 2 // 3})
    preview = directory(
        shape | {254: 1, 258: 8, 262: 2, 277: 3, 279: len(pixels), 330: 8 + len(pixels), 50706: 0x0401}
    )
    return b"II*\0" + struct.pack("<I", 8 + len(pixels) + len(sensor)) + pixels + sensor + preview


def write_originals(folder: Path, dice: random.Random) -> None:
    photo = grainy_photo((203, 150), dice)
    cutout = photo.copy()
    cutout.putalpha(photo.getchannel("B"))
    for name, picture in {"color": photo, "gray": photo.convert("L"), "alpha": cutout}.items():
        for ending in ("png", "webp", "heic", "avif", "gif", "bmp", "jp2", "ico"):
            picture.save(folder / f"{name}.{ending}")
        picture.save(folder / f"{name}-lossless.webp", lossless=True)
        picture.save(folder / f"{name}-tiles.heic", tile_size=64)
        for compression in ("raw", "tiff_lzw", "tiff_adobe_deflate", "packbits", "jpeg"):
            picture.save(folder / f"{name}-{compression}.tif", compression=compression)
    for mode in ("RGB", "L", "CMYK"):
        photo.convert(mode).save(folder / f"{mode}.jpg")
        photo.convert(mode).save(folder / f"{mode}-progressive.jpg", progressive=True)
    photo.convert("1").save(folder / "fax.tif", compression="group4")
    large = grainy_photo(LARGE, dice)
    for ending in ("jpg", "webp", "heic"):
        large.save(folder / f"large.{ending}", quality=40)
    for ending in ("gif", "png", "webp", "avif"):
        cutout.save(folder / f"frames.{ending}", save_all=True, append_images=[cutout.rotate(9)])
    whole = pyvips.Image.new_from_file(folder / "color.png")
    whole.write_to_file(folder / "interlaced.png", interlace=True)
    for compression in ("none", "deflate", "jpeg"):
        whole.write_to_file(folder / f"tiles-{compression}.tif", tile=True, compression=compression)
    # Only libheif and libavif read pictures that are coded as RGB.
    photo.save(folder / "rgb.heic", chroma=444, matrix_coefficients=0)
    cutout.save(folder / "rgb-alpha.heic", chroma=444, matrix_coefficients=0)
    photo.save(folder / "rgb-tiles.heic", chroma=444, matrix_coefficients=0, tile_size=64)
    for command in (
        "avifenc -s 9 --lossless alpha.png rgb.avif",
        "avifenc -s 9 -d 10 color.png deep.avif",
        "cjxl -d 2 color.png lossy.jxl",
        "cjxl -d 0 -e 3 alpha.png lossless.jxl",
    ):
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    (folder / "a.dng").write_bytes(raw_file(photo))
    head = b"8BPS" + struct.pack(">H6xHIIHH", 1, 3, photo.height, photo.width, 8, 3)
    (folder / "a.psd").write_bytes(head + bytes(14) + b"".join(band.tobytes() for band in photo.split()))
    disc = "<circle cx='40' cy='30' r='25' fill='#c33'/>"
    (folder / "a.svg").write_text(f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 90 60'>{disc}</svg>")


def damaged(original: bytes, dice: random.Random) -> bytes:
    data = bytearray(original)
    # Headers are short, so they get half of the damage.
    start = dice.randrange(dice.choice([len(data), min(len(data), 1000)]))
    end = min(start + dice.choice([1, 1, 4, 64, len(data)]), len(data))
    kind = dice.choice(["flip", "noise", "zeros", "ones", "cut"])
    if kind == "flip":
        data[start] ^= 1 << dice.randrange(8)
    elif kind == "cut":
        del data[start:]
    else:
        count = end - start
        data[start:end] = {"noise": dice.randbytes(count), "zeros": bytes(count), "ones": b"\xff" * count}[
            kind
        ]
    return bytes(data)


def results(binary: str, inputs: Path, encoding: str, fill: int) -> dict[str, tuple[str, list[bytes]]]:
    """Each file's record and thumbnails, by its name."""
    # glibc fills small blocks too only if its cache of them, the tcache, is off.
    environment = os.environ | {"MALLOC_PERTURB_": str(fill), "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
    options = "--formats all --include all --metadata --max-pixels 4000000 -f jsonl --thumbnails 75"
    command = [binary, "analyze", str(inputs), *options.split(), "--thumbnail-format", encoding]
    with tempfile.TemporaryDirectory() as work:
        done = subprocess.run(
            [*command, "--thumbnail-folder", "small"],
            cwd=work,
            env=environment,
            capture_output=True,
            text=True,
        )
        if done.returncode not in (0, 1):
            raise SystemExit(f"It ended with status {done.returncode}:\n{done.stderr[-2000:]}")
        found = {}
        for line in done.stdout.splitlines():
            record = json.loads(line)
            files = [Path(work, thumbnail["path"]).read_bytes() for thumbnail in record.get("thumbnails", [])]
            found[Path(record["path"]).name] = (line, files)
    if len(found) != len(list(inputs.iterdir())):
        raise SystemExit(f"Only {len(found)} files got a record:\n{done.stderr[-2000:]}")
    return found


def faults_in(binary: str, inputs: Path, encoding: str, are_sound: bool) -> list[str]:
    first, second = (results(binary, inputs, encoding, fill) for fill in FILLS)
    faults = [
        f"{name} as {encoding} depends on the heap:\n  {first[name][0][:300]}\n  {second[name][0][:300]}"
        for name in first
        if first[name] != second[name]
    ]
    unread = [line for line, files in first.values() if not files]
    print(f"As {encoding}: {len(first)} files, of which {len(first) - len(unread)} got a thumbnail.")
    return faults + [f"A sound file was not read: {line}" for line in unread if are_sound]


def main() -> None:
    pillow_heif.register_heif_opener()
    binary = str(Path(sys.argv[1]).resolve())
    copies = int(sys.argv[2]) if len(sys.argv) > 2 else 60
    dice = random.Random(int(sys.argv[3]) if len(sys.argv) > 3 else 1)
    with tempfile.TemporaryDirectory() as sound, tempfile.TemporaryDirectory() as broken:
        write_originals(Path(sound), dice)
        routes = subprocess.run(
            [binary, "analyze", sound, "--explain"], capture_output=True, text=True
        ).stderr
        if "only libheif reads it" not in routes or "only libavif reads it" not in routes:
            raise SystemExit(f"The files no longer reach libheif and libavif:\n{routes}")
        for original in sorted(Path(sound).iterdir()):
            for index in range(copies):
                Path(broken, f"{index}-{original.name}").write_bytes(damaged(original.read_bytes(), dice))
        faults = faults_in(binary, Path(broken), "png", are_sound=False)
        for encoding in ("jpeg", "png", "webp", "avif"):
            faults += faults_in(binary, Path(sound), encoding, are_sound=True)
    if faults:
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
