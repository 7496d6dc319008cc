"""How well palettes fit a picture's true pixels, by Oklab's own formula."""

import io
import json
from pathlib import Path

import numpy as np
from measure import analyze, timed
from numpy.typing import NDArray
from PIL import Image, ImageCms

CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
LAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
Floats = NDArray[np.float64]


def oklab(levels: Floats) -> Floats:
    values = levels / 255
    light = np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)
    return np.asarray(np.cbrt(light @ CONES.T) @ LAB.T)


def true_pixels(path: Path, count: int = 40_000) -> tuple[Floats, Floats]:
    """A random sample of the pixels in Oklab, and their alphas."""
    with Image.open(path) as image:
        profile = image.info.get("icc_profile")
        pixels = np.asarray(image.convert("RGBA")).reshape(-1, 4)
    sample = pixels[np.random.default_rng(1).integers(len(pixels), size=count)]
    colors = Image.fromarray(sample[None, :, :3])
    if profile and profile[16:20] == b"RGB ":
        ImageCms.profileToProfile(colors, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    return oklab(np.asarray(colors, dtype=float)[0]), sample[:, 3].astype(float)


def fit(pixels: tuple[Floats, Floats], palette: list[str]) -> float:
    """The mean distance from a pixel to the nearest of some hex colors."""
    centers = oklab(np.array([list(bytes.fromhex(color[1:])) for color in palette], dtype=float))
    distances = np.linalg.norm(pixels[0][:, None] - centers[None], axis=2).min(axis=1)
    return float(np.average(distances, weights=pixels[1]))


def largest_loss(paths: list[Path]) -> tuple[float, str]:
    """The worst loss of fit from the exact palette to the estimate, over the allowed loss, and its file."""
    outputs = (timed(analyze(paths, "--palette", "5", *mode)).output for mode in ([], ["--exact"]))
    losses = []
    for path, *lines in zip(paths, *(output.splitlines() for output in outputs), strict=True):
        pixels = true_pixels(path)
        estimate, exact = (
            fit(pixels, [entry["hex"] for entry in json.loads(line)["palette"]]) for line in lines
        )
        losses.append(((estimate - exact) / (0.1 * exact + 0.003), path.name))
    return max(losses)
