"""Pillow and pillow-heif carry other versions of the same codecs."""

import subprocess
import sys

import pytest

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
