"""Writes a fuzz target's first inputs. Usage: seeds.py TARGET FOLDER"""

import itertools
import struct
import subprocess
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
    elif target == "bmp":
        for mode in ["1", "L", "P", "RGB", "RGBA"]:
            picture.resize((9, 5)).convert(mode).save(folder / f"{mode}.bmp")
        # Pillow cannot write run-length encoded BMPs, so the compression code and data are patched in.
        indexed = (folder / "P.bmp").read_bytes()
        runs = indexed[: int.from_bytes(indexed[10:14], "little")] + bytes(
            [4, 1, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 1, 1, 0, 1]
        )
        for bits, code in [(8, 1), (4, 2)]:
            (folder / f"runs-{bits}.bmp").write_bytes(runs[:28] + bytes([bits, 0, code]) + runs[31:])
    elif target == "heif":
        pillow_heif.register_heif_opener()
        for mode, tile in itertools.product(["L", "RGB", "RGBA"], [0, 64]):
            large = picture.resize((101, 70)).convert(mode)
            large.save(folder / f"{mode}-{tile}.heic", quality=5, tile_size=tile, thumbnails=[16], exif=exif)
            large.save(folder / f"{mode}.avif", quality=5)
    elif target == "jxl":
        for mode, distance in itertools.product(["L", "RGB", "RGBA"], ["0", "3"]):
            source = folder / "source.png"
            picture.resize((19, 13)).convert(mode).save(
                source, icc_profile=profile if mode == "RGB" else None
            )
            subprocess.run(
                ["cjxl", "--quiet", "-d", distance, source, folder / f"{mode}-{distance}.jxl"], check=True
            )
            source.unlink()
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
        small.save(folder / "a.jp2")
        for entries in ["png", "bmp"]:
            picture.save(folder / f"{entries}.ico", sizes=[(8, 8), (16, 16)], bitmap_format=entries)
        # Two run-length encoded pixels of RGB with transparency. Pillow cannot write Photoshop files.
        head = b"8BPS" + struct.pack(">H6xHIIHH", 1, 4, 1, 2, 8, 3)
        sections = struct.pack(">IIIIh", 0, 0, 6, 2, -1)
        (folder / "a.psd").write_bytes(head + sections + struct.pack(">5H", 1, 2, 2, 2, 2) + b"\xff\x80" * 4)
        (folder / "a.svg").write_text(
            "<!-- a --><svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9' style='background:red'>"
            "<style>@media screen{:root{--a:#123}}g>*{fill:var(--a,red)}</style>"
            "<feDropShadow/><image href='data:,%3Csvg/%3E'/></svg>"
        )
    elif target == "manifest":
        (folder / "a.json").write_text(
            '{"version": 1, "images": [{"hex": "#123", "tone": "dark", "width": 3}]}'
        )
        (folder / "b.json").write_text(
            '[{"blurhash": "00TI:j"}, {"thumbhash": "H0UJDYh3iIh9h4iIeAeIc3Z7cPcn"}]'
        )
        (folder / "a.csv").write_text('path,hex,red,green,blue,palette\n"a,b",#000,0,0,0,#000:1\n')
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
