"""Real pictures from Debian's wallpaper packages, sorted into sets under .build/bench."""

import shutil
import struct
import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / ".build/bench"
PACKAGES = [
    "lomiri-wallpapers-16.04",
    "lomiri-wallpapers-20.04",
    "plasma-workspace-wallpapers",
    "mate-backgrounds",
    "gnome-backgrounds",
]
WEB_SIZES = [(1080, 810), (1200, 630), (800, 600), (640, 427)]
PHONE_SOURCES = ["Bridge", "Dragonfly", "Kleiber", "aitzgorri", "life", "picosdeeuropa", "seeding", "sunset"]


def made_once(name: str, make: Callable[[Path], None]) -> Path:
    """A folder that `make` fills on first use. An interrupted run leaves nothing behind under its name."""
    folder = FOLDER / name
    if not folder.exists():
        print(f"Preparing {folder.relative_to(ROOT)}", file=sys.stderr)
        partial = FOLDER / f"{name}.partial"
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        make(partial)
        partial.rename(folder)
    return folder


def unpack_wallpapers(folder: Path) -> None:
    subprocess.run(["apt-get", "-qq", "download", *PACKAGES], cwd=folder, check=True)
    for package in folder.glob("*.deb"):
        subprocess.run(["dpkg", "-x", package, folder], check=True)
        package.unlink()


def wallpapers(kind: str) -> Iterator[Path]:
    for path in sorted(made_once("wallpapers", unpack_wallpapers).rglob("*")):
        if (
            path.suffix in (".jpg", ".png", ".webp")
            and not path.is_symlink()
            and path.stat().st_size > 150 << 10
        ):
            with Image.open(path) as image:
                jpeg_kind = "progressive" if image.info.get("progressive") else "baseline"
                if kind == (jpeg_kind if image.format == "JPEG" else path.suffix[1:]):
                    yield path


def phone_photos() -> Iterator[tuple[str, Image.Image]]:
    """Eight photographs at a phone's size, with a sensor's slight noise."""
    random = np.random.RandomState(1)
    for name in PHONE_SOURCES:
        source = next(made_once("wallpapers", unpack_wallpapers).rglob(f"{name}_by_*.jpg"))
        pixels = np.asarray(Image.open(source).convert("RGB").resize((4032, 3024)), dtype=np.float32)
        noisy = pixels + random.normal(0, 3, pixels.shape).astype(np.float32)
        yield name, Image.fromarray(noisy.clip(0, 255).round().astype(np.uint8))


def web_photos() -> Iterator[tuple[str, Image.Image]]:
    """Every JPEG among the wallpapers, cropped and shrunk to each of the commonest sizes of the web."""
    for index, path in enumerate([*wallpapers("baseline"), *wallpapers("progressive")]):
        with Image.open(path) as image:
            image.draft("RGB", (1600, 1200))
            photo = image.convert("RGB")
        for size in WEB_SIZES:
            yield f"{index:02}-{size[0]}", ImageOps.fit(photo, size, Image.Resampling.LANCZOS)


def matrix_profile(colorants: list[list[float]], curve: list[float]) -> bytes:
    """An ICC profile from the XYZ of red, green and blue, and one or five parameters of a curve."""

    def fixed(values: list[float]) -> bytes:
        return b"".join(struct.pack(">i", round(value * 65536)) for value in values)

    tone = b"para" + struct.pack(">IHH", 0, 3 if len(curve) > 1 else 0, 0) + fixed(curve)
    tags = [(f"{name}TRC", tone) for name in "rgb"]
    tags += [(f"{name}XYZ", b"XYZ \0\0\0\0" + fixed(xyz)) for name, xyz in zip("rgb", colorants, strict=True)]
    table, data = struct.pack(">I", len(tags)), b""
    for name, body in tags:
        table += name.encode() + struct.pack(">II", 132 + 12 * len(tags) + len(data), len(body))
        data += body
    header = struct.pack(">I4x4s12s12x4s28x", 128 + len(table + data), b"\4\0\0\0", b"mntrRGB XYZ ", b"acsp")
    return header + fixed([0.9642, 1, 0.8249]) + bytes(48) + table + data


DISPLAY_P3 = matrix_profile(
    [[0.51512, 0.24120, -0.00105], [0.29198, 0.69225, 0.04189], [0.15710, 0.06657, 0.78407]],
    [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045],
)
PROPHOTO = matrix_profile([[0.79767, 0.28804, 0], [0.13519, 0.71188, 0], [0.03134, 0.00009, 0.82491]], [1.8])


def image_set(name: str) -> list[Path]:
    def make(folder: Path) -> None:
        if name == "heic":
            for stem, photo in phone_photos():
                # As a phone writes a HEIC: in tiles, and with an embedded preview.
                pillow_heif.from_pillow(photo).save(
                    folder / f"{stem}.heic",
                    quality=50,
                    tile_size=512,
                    thumbnails=[320],
                    enc_params={"preset": "ultrafast"},
                )
        elif name == "progressive-vivid":
            for stem, photo in phone_photos():
                vivid = ImageEnhance.Color(photo).enhance(3).filter(ImageFilter.UnsharpMask(2, 250))
                vivid.save(folder / f"{stem}.jpg", quality=75, progressive=True)
        elif name.startswith("web-"):
            for stem, photo in web_photos():
                photo.save(folder / f"{stem}.jpg", quality=82, progressive=name == "web-progressive")
        elif name in ("gif", "avif"):
            for stem, photo in islice(web_photos(), 0, None, 3):
                photo.save(folder / f"{stem}.{name}")
        elif name == "png-opaque":
            # A picture with transparency would get PNG thumbnails, which is a different workload.
            for path in image_set("png"):
                if Image.open(path).convert("RGBA").getchannel("A").getextrema() == (255, 255):
                    (folder / path.name).hardlink_to(path)
        elif name.startswith("phone"):
            profile = DISPLAY_P3 if name == "phone-p3" else None
            for stem, photo in phone_photos():
                photo.save(folder / f"{stem}.jpg", quality=92, subsampling="4:2:0", icc_profile=profile)
        else:
            for index, path in enumerate(wallpapers(name)):
                (folder / f"{index:02}-{path.name}").hardlink_to(path)

    return sorted(made_once(name, make).iterdir())
