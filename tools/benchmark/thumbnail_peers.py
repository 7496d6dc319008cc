"""Competing libraries' best recipes for thumbnails: one shrinking decode, then each size from the last.

Usage: thumbnail_peers.py pillow|libvips|expert SIZES FORMATS FOLDER FILE...

SIZES and FORMATS are as gallerybg takes them, with the sizes from the largest down. It prints the seconds
spent after start-up.
"""

import io
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from PIL import Image, ImageCms, ImageOps

QUALITY = 80
# These settings give each encoder about the same effort as gallerybg uses.
PILLOW_SETTINGS: dict[str, dict[str, Any]] = {
    "jpeg": {"quality": QUALITY},
    "webp": {"quality": QUALITY, "method": 2},
    "avif": {"quality": QUALITY, "speed": 9, "max_threads": 1},
    "png": {"compress_level": 3},
}
LIBVIPS_SETTINGS: dict[str, dict[str, Any]] = {
    "jpeg": {"Q": QUALITY},
    "webp": {"Q": QUALITY, "effort": 2},
    "avif": {"Q": QUALITY, "effort": 0},
    "png": {"compression": 3, "filter": "paeth"},
}


def pixel_size(size: str, width: int, height: int) -> tuple[int, int]:
    if "x" in size:
        box_width, box_height = map(int, size.split("x"))
        return box_width, box_height
    scale = min(int(size[:-1]) / width if size.endswith("w") else int(size) / max(width, height), 1)
    return int(width * scale + 0.5), int(height * scale + 0.5)


def opened(path: Path) -> Image.Image:
    if path.suffix.lower() == ".heic":
        import pillow_heif

        pillow_heif.register_heif_opener(decode_threads=1)
    return Image.open(path)


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if not profile:
        return image
    converted = ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"))
    assert converted
    return converted


def resized(image: Image.Image, size: tuple[int, int], crops: bool) -> Image.Image:
    lanczos = Image.Resampling.LANCZOS
    return ImageOps.fit(image, size, lanczos) if crops else image.resize(size, lanczos)


def pillow(path: Path, stem: Path, sizes: list[str], formats: list[str]) -> None:
    image = opened(path)
    profile = image.info.get("icc_profile")
    wanted = {size: pixel_size(size, *image.size) for size in sizes}
    image.draft("RGB", wanted[sizes[0]])
    image = image if image.mode == "RGB" else image.convert("RGB")
    for size in sizes:
        image = in_srgb(resized(image, wanted[size], "x" in size), profile if size == sizes[0] else None)
        for kind in formats:
            image.save(f"{stem}-{size}.{kind}", **PILLOW_SETTINGS[kind])


def libvips(path: Path, stem: Path, sizes: list[str], formats: list[str]) -> None:
    import pyvips

    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)
    header = pyvips.Image.new_from_file(path)
    options = {"export_profile": "srgb"} if header.get_typeof("icc-profile-data") else {}
    image = None
    for size in sizes:
        width, height = pixel_size(size, header.width, header.height)
        shape = {"height": height, "crop": "centre"} if "x" in size else {"height": height, "size": "force"}
        if image is None:
            image = pyvips.Image.thumbnail(path, width, **shape, **options).copy_memory()
        else:
            image = image.thumbnail_image(width, **shape).copy_memory()
        for kind in formats:
            image.write_to_file(f"{stem}-{size}.{kind}", keep="none", **LIBVIPS_SETTINGS[kind])


def expert(path: Path, stem: Path, sizes: list[str], formats: list[str]) -> None:
    """Uses the fastest parts that Python has: libjpeg-turbo called directly, and a SIMD resizer."""
    import cykooz_resizer as fast
    import numpy as np
    import simplejpeg

    header = Image.open(path)
    profile = header.info.get("icc_profile")
    wanted = {size: pixel_size(size, *header.size) for size in sizes}
    # libjpeg-turbo has SIMD code only for shrinking to a half, a quarter and an eighth.
    shrink = max(factor for factor in (1, 2, 4, 8) if header.width // factor >= wanted[sizes[0]][0])
    least = {"min_width": header.width // shrink, "min_height": header.height // shrink}
    pixels = simplejpeg.decode_jpeg(path.read_bytes(), "RGBX", **least)
    source = fast.ImageData(pixels.shape[1], pixels.shape[0], fast.PixelType.U8x4, pixels.tobytes())
    resizer = fast.Resizer()
    lanczos = fast.ResizeAlg.convolution(fast.FilterType.lanczos3)
    for size in sizes:
        width, height = wanted[size]
        small = fast.ImageData(width, height, fast.PixelType.U8x4)
        fit = (0.5, 0.5) if "x" in size else False
        resizer.resize(source, small, fast.ResizeOptions(lanczos, use_alpha=False, fit_into_destination=fit))
        data = small.get_buffer()
        if profile and size == sizes[0]:
            data = in_srgb(Image.frombytes("RGB", (width, height), data, "raw", "RGBX"), profile).tobytes(
                "raw", "RGBX"
            )
            small = fast.ImageData(width, height, fast.PixelType.U8x4, data)
        for kind in formats:
            file = Path(f"{stem}-{size}.{kind}")
            if kind == "jpeg":
                array = np.frombuffer(data, np.uint8).reshape(height, width, 4)
                file.write_bytes(simplejpeg.encode_jpeg(array, QUALITY, "RGBX", "420"))
            else:
                image = Image.frombytes("RGB", (width, height), data, "raw", "RGBX")
                image.save(file, **PILLOW_SETTINGS[kind])
        source = small


def main() -> None:
    tool, sizes, formats, folder, *names = sys.argv[1:]
    make = {"pillow": pillow, "libvips": libvips, "expert": expert}[tool]

    def run(name: str) -> None:
        make(Path(name), Path(folder, Path(name).stem), sizes.split(","), formats.split(","))

    # An untimed first picture loads every library.
    run(names[0])
    start = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run, names))
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
