"""Pillow and pillow-heif carry other versions of the same codecs."""

import io
import subprocess
import sys

import gallerybg
import pytest
from PIL import Image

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
