"""Pillow and pillow-heif carry other versions of the same codecs."""

import io
import struct
import subprocess
import sys

import gallerybg
import pillow_heif
import pytest
from PIL import Image, PngImagePlugin

OURS = """
import gallerybg, glob
ours = {path: gallerybg.analyze(path).rgb for path in glob.glob("data/photo.*") + glob.glob("data/*.tif")}
"""
THEIRS = """
import glob, pillow_heif
from PIL import Image, ImageStat
pillow_heif.register_heif_opener()
paths = glob.glob("data/photo.*") + glob.glob("data/*.tif")
theirs = {path: ImageStat.Stat(Image.open(path).convert("RGB")).mean for path in paths}
"""
COMPARE = """
print(len(ours), all(abs(a - b) <= 1 for path in ours for a, b in zip(ours[path], theirs[path])))
"""


@pytest.mark.parametrize("order", [OURS + THEIRS + OURS, THEIRS + OURS + THEIRS], ids=["first", "second"])
def test_one_process_holds_both(order):
    done = subprocess.run([sys.executable, "-c", order + COMPARE], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("10 True\n", "")


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "LA", "P", "1", "CMYK"])
def test_a_pillow_image_gives_the_record_of_its_file(mode):
    image = Image.open("images/6-emblem.png").resize((90, 60)).convert(mode)
    file = io.BytesIO()
    exif = Image.Exif()
    exif[274] = 6
    image.save(file, "JPEG" if mode == "CMYK" else "PNG", exif=exif)
    ours = gallerybg.analyze(Image.open(file), region="top")
    theirs = gallerybg.analyze(file.getvalue(), region="top")
    assert (ours.rgb, ours.coverage, ours.width, ours.height) == (theirs.rgb, theirs.coverage, 60, 90)


def srgb_level(light):
    return 255 * (12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055)


def png_with(image, **chunks):
    tags, file = PngImagePlugin.PngInfo(), io.BytesIO()
    for kind, numbers in chunks.items():
        tags.add(kind.encode(), struct.pack(f">{len(numbers)}I", *numbers))
    exif = Image.Exif()
    exif[274] = 6
    image.save(file, "PNG", pnginfo=tags, exif=exif)
    return Image.open(file)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "P", "I;16"])
def test_a_pillow_image_keeps_the_gamma_of_its_png(mode):
    gray = Image.new("I;16", (6, 4), 64 * 257) if mode == "I;16" else Image.new("L", (6, 4), 64).convert(mode)
    record = gallerybg.analyze(png_with(gray, gAMA=[100_000]), thumbnails=4, thumbnail_format="png")
    assert record.rgb == pytest.approx([srgb_level(64 / 255)] * 3, abs=0.5)
    assert (record.width, record.height) == (4, 6)
    assert record.format is None
    assert record.thumbnails[0].format == "png"


def test_formats_limits_files_but_not_a_pillow_image():
    image = png_with(Image.new("L", (4, 4), 64), gAMA=[100_000])
    pixels, file = gallerybg.analyze_many([image, "images/5-snow.png"], formats=iter(["jpeg"]), palette=1)
    assert pixels.rgb == pytest.approx([srgb_level(64 / 255)] * 3, abs=0.5)
    assert len(pixels.palette) == 1
    assert file.error.code == "unsupported"


def test_a_pillow_image_keeps_the_primaries_of_its_png():
    # These are sRGB's white and primaries, with red and green exchanged.
    points = [31270, 32900, 30000, 60000, 64000, 33000, 15000, 6000]
    image = png_with(Image.new("RGB", (4, 4), "red"), gAMA=[100_000], cHRM=points)
    assert gallerybg.analyze(image).hex == "#00ff00"


def test_a_pillow_image_keeps_the_color_codes_of_its_heic():
    pillow_heif.register_heif_opener()
    file = io.BytesIO()
    linear = {"color_primaries": 1, "transfer_characteristics": 8}
    Image.new("RGB", (64, 64), (64, 64, 64)).save(file, "HEIF", save_nclx_profile=True, **linear)
    assert gallerybg.analyze(Image.open(file)).rgb == pytest.approx([srgb_level(64 / 255)] * 3, abs=1)


def test_odd_pillow_images_get_a_color_or_a_record_of_their_own():
    file = io.BytesIO()
    Image.open("images/2-sea.jpg").save(file, "JPEG")
    images = [
        Image.new("RGB", (4, 4), (200, 120, 60)).convert("LAB"),
        Image.frombytes("I;16B", (1, 1), b"\x40\x00"),
        Image.open(io.BytesIO(file.getvalue()[:9000])),
        Image.new("RGB", (0, 4)),
        Image.new("F", (4, 4)),
    ]
    lab, deep, *failures = gallerybg.analyze_many(images)
    assert lab.rgb == pytest.approx([200, 120, 60], abs=2) and deep.hex == "#404040"
    assert [record.error.code for record in failures] == ["unreadable", "not-an-image", "unsupported"]
