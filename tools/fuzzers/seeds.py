"""Writes a fuzz target's first inputs. Usage: seeds.py TARGET FOLDER"""

import itertools
import sys
from pathlib import Path

import pillow_heif
from PIL import Image, ImageCms


def main() -> None:
    target, folder = sys.argv[1], Path(sys.argv[2])
    picture = Image.open(Path(__file__).resolve().parents[2] / "SampleImages/6-emblem.png").resize((53, 27))
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    exif = Image.Exif()
    exif[0x0112] = 6
    if target == "jpeg":
        ways = itertools.product(["L", "RGB"], [0, 1, 2], [False, True], [0, 2])
        for index, (mode, subsampling, progressive, restart) in enumerate(ways):
            picture.convert(mode).save(
                folder / f"{index}.jpg",
                subsampling=subsampling,
                progressive=progressive,
                restart_marker_blocks=restart,
                icc_profile=profile if index % 5 == 0 else None,
                exif=exif,
            )
    elif target == "png":
        for mode, level in itertools.product(["1", "L", "LA", "P", "RGB", "RGBA"], [0, 9]):
            picture.convert(mode).save(
                folder / f"{mode}-{level}.png",
                compress_level=level,
                icc_profile=profile if level else None,
                exif=exif,
            )
    elif target == "formats":
        pillow_heif.register_heif_opener()
        small = picture.resize((19, 13))
        kinds = ["png", "gif", "webp", "avif", "heic", "tiff"]
        for mode, kind in itertools.product(["L", "P", "RGB", "RGBA"], kinds):
            first, second = small.convert(mode), small.rotate(40).convert(mode)
            first.save(folder / f"{mode}.{kind}", icc_profile=profile, exif=exif)
            first.save(folder / f"{mode}-frames.{kind}", save_all=True, append_images=[second], lossless=True)
        for mode, compression in itertools.product(["1", "I;16", "CMYK", "YCbCr"], ["raw", "tiff_lzw"]):
            small.convert("L").convert(mode).save(
                folder / f"{mode}-{compression}.tiff", compression=compression
            )
        small.convert("CMYK").save(folder / "inks.jpg")
    else:
        paths = [
            "M0 0h3v4z",
            "m1.5.5c1-2 3 4 5e1 6s1 2 3 4",
            "M1,2Q3 4 5 6t7 8Zl1 1",
            "M0 0a5 3 30 011-2A1 1 0 1 0 9 9",
        ]
        for index, data in enumerate(paths):
            (folder / f"{index}.txt").write_text(data)


if __name__ == "__main__":
    main()
