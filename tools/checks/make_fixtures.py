"""Writes a small picture in every format, for the checks of the C library and the wheel.

Usage: make_fixtures.py FOLDER
"""

import sys
from pathlib import Path

import pillow_heif
from PIL import Image, ImageCms

SAMPLES = Path(__file__).resolve().parents[2] / "SampleImages"


def main() -> None:
    pillow_heif.register_heif_opener()
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    photo = Image.open(SAMPLES / "2-sea.jpg").resize((128, 96))
    logo = Image.open(SAMPLES / "6-emblem.png").resize((64, 64))
    for extension in ("jpg", "png", "webp", "heic", "avif", "gif", "bmp"):
        photo.save(folder / f"photo.{extension}")
    for extension in ("png", "webp", "heic", "avif"):
        logo.save(folder / f"logo.{extension}")
    photo.resize((1400, 1000)).save(folder / "large.webp")
    photo.save(folder / "progressive.jpg", progressive=True)
    for compression in ("tiff_lzw", "jpeg", "tiff_adobe_deflate"):
        photo.save(folder / f"{compression}.tif", compression=compression)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo.save(folder / "profile.jpg", icc_profile=profile)


if __name__ == "__main__":
    main()
