#!/usr/bin/env python3
"""Draws the six pictures in SampleImages/ from seeded noise. Needs NumPy and Pillow.

Usage: tools/draw_samples.py [FOLDER]
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

Field = NDArray[np.float64]


def rgb(color: str) -> Field:
    return np.array(list(bytes.fromhex(color)), dtype=np.float64)


def ramp(position: Field, *colors: str) -> Field:
    """Evenly spaced colors, looked up at positions from 0 to 1."""
    stops = np.array([rgb(color) for color in colors])
    places = np.linspace(0, 1, len(colors))
    return np.stack([np.interp(position, places, stops[:, channel]) for channel in range(3)], axis=-1)


class Canvas:
    """A picture whose x and y both run from 0 to 1."""

    def __init__(self, width: int, height: int, seed: int) -> None:
        self.size = (width, height)
        self.random = np.random.RandomState(seed)
        self.x, self.y = np.meshgrid(np.linspace(0, 1, width), np.linspace(0, 1, height))
        self.pixels: Field = np.zeros((height, width, 3))

    def paint(self, color: Field, opacity: Field) -> None:
        self.pixels += (color - self.pixels) * np.clip(opacity, 0, 1)[..., None]

    def noise(self, across: int, down: int, octaves: int = 4) -> Field:
        """Smooth noise around 0, with about `across` by `down` features."""
        total: Field = np.zeros_like(self.x)
        for octave in range(octaves):
            cells = (down << octave if down > 1 else 1, across << octave)
            grid = Image.fromarray(self.random.uniform(-1, 1, cells).astype(np.float32))
            total += np.asarray(grid.resize(self.size, Image.Resampling.BICUBIC)) / 2**octave
        return total

    def below(self, line: Field | float) -> Field:
        return np.clip((self.y - line) * self.size[1] + 0.5, 0, 1)

    def distance(self, x: float, y: float) -> Field:
        """The distance from a point, in heights."""
        return np.asarray(np.hypot((self.x - x) * self.size[0] / self.size[1], self.y - y))

    def sun(self, x: float, y: float, radius: float, disk: str, glow: str) -> None:
        distance = self.distance(x, y)
        self.paint(rgb(glow), 0.8 * np.exp(-distance / (radius * 3)))
        self.paint(rgb(disk), (radius - distance) * self.size[1] / 2)

    def firs(self, ground: Field, count: int, height: float) -> Field:
        """The mask of a row of fir trees that stand on `ground`."""
        across, down = self.size[0] * 3, self.size[1] * 3
        mask = Image.new("L", (across, down))
        draw = ImageDraw.Draw(mask)
        for place in (np.arange(count) + self.random.uniform(0, 1, count)) / count:
            x, foot = place * across, ground[0, int(place * (self.size[0] - 1))] * down
            tall = height * down * self.random.uniform(0.6, 1.1)
            for tier in np.linspace(0, 0.88, 12):
                top, reach = foot - tall * (1 - tier), tall * (0.03 + 0.17 * tier)
                left, right = reach * self.random.uniform(0.8, 1.15, 2)
                low = top + tall * (0.09 + 0.08 * tier)
                draw.polygon([(x, top), (x + right, low), (x, low - tall * 0.02), (x - left, low)], fill=255)
            draw.rectangle((x - tall * 0.01, foot - tall * 0.5, x + tall * 0.01, foot + tall * 0.1), fill=255)
        trees = np.asarray(mask.resize(self.size, Image.Resampling.BOX)) / 255
        return np.asarray(np.maximum(trees, self.below(ground)))

    def image(self, grain: float = 1.2) -> Image.Image:
        grainy = self.pixels + self.random.normal(0, 1, self.x.shape)[..., None] * grain
        return Image.fromarray(np.clip(grainy, 0, 255).round().astype(np.uint8))


def dunes() -> Image.Image:
    canvas = Canvas(1800, 1200, seed=3)
    x, y = canvas.x, canvas.y
    canvas.pixels = ramp(y / 0.45, "e9a45c", "f6c983", "fde9bd")
    canvas.sun(0.72, 0.24, 0.06, "fffbe9", "fff1c6")
    for depth in np.linspace(0, 1, 6):
        wave = x * (11 - 6.5 * depth) + canvas.random.uniform(0, 6.3)
        crest = 0.41 + 0.43 * depth**1.4 + (0.012 + 0.05 * depth) * (np.sin(wave) + 0.25 * np.sin(2 * wave))
        under = y - crest
        shade = np.clip(-np.cos(wave + under * 9 + 0.5 * np.sin(under * 22)) * 9, 0, 1) * np.exp(-under * 4)
        sand = ramp(0.15 + 0.5 * depth + under * 1.3, "fbdca0", "f0b25f", "dc8637", "b85f26")
        sand += (rgb("8f4426") - sand) * (np.clip(shade, 0, 1) * (0.2 + 0.42 * depth))[..., None]
        ripples = np.sin((under + 0.1 * x) * 520 / (0.6 + depth) + canvas.noise(9, 7) * 5)
        canvas.paint(sand + (ripples * 3.5 * depth)[..., None], canvas.below(crest))
    return canvas.image()


def sea() -> Image.Image:
    canvas = Canvas(1800, 1200, seed=5)
    x, y = canvas.x, canvas.y
    canvas.pixels = ramp(y / 0.42, "1668b8", "4fa5dd", "c8e9f3")
    canvas.paint(rgb("ffffff"), (canvas.noise(5, 16, 6) - 0.25) * np.exp(-(((y - 0.26) / 0.11) ** 2)))
    island = 0.425 - 0.075 * np.exp(-(((x - 0.2) / 0.11) ** 2)) * (1 + 0.25 * canvas.noise(18, 1))
    canvas.paint(rgb("3c739a"), canvas.below(island))
    near = np.clip((y - 0.42) / 0.58, 0, 1)
    swell = canvas.noise(50, 260, 3) * (1 - near) + canvas.noise(9, 55, 5) * near
    water = ramp(near * 0.8 + 0.1 + swell * 0.11, "083f7e", "0a62a3", "0c8cb5", "2cc0c4")
    canvas.paint(water, canvas.below(0.42))
    canvas.paint(
        rgb("e8fbff"), (swell - 0.72) * 2.2 * canvas.below(0.42) * np.exp(-(((x - 0.62) / 0.3) ** 2))
    )
    boat = Image.new("L", (5400, 3600))
    draw = ImageDraw.Draw(boat)
    draw.polygon([(3720, 1170), (3720, 1660), (3470, 1660)], fill=255)
    draw.polygon([(3740, 1250), (3900, 1660), (3740, 1660)], fill=225)
    draw.polygon([(3440, 1680), (3950, 1675), (3870, 1735), (3480, 1735)], fill=245)
    canvas.paint(rgb("fffdf6"), np.asarray(boat.resize(canvas.size, Image.Resampling.BOX)) / 255)
    return canvas.image()


def forest() -> Image.Image:
    canvas = Canvas(1100, 1600, seed=8)
    canvas.pixels = ramp(canvas.y / 0.35, "8fc08a", "e2efb9")
    canvas.sun(0.32, 0.13, 0.035, "fcffe6", "f4f9c8")
    for depth in np.linspace(0, 1, 7):
        ground = 0.27 + 0.7 * depth**1.25 + 0.035 * canvas.noise(3, 1, 2)
        foliage = ramp(np.array([depth]), "9bc78f", "5ba36c", "2c7a4d", "135235", "06281d")
        canvas.paint(rgb("b5d9a0"), np.exp(-(((canvas.y - ground + 0.02) / 0.08) ** 2)) * 0.3)
        canvas.paint(foliage, canvas.firs(ground, int(8 + 55 * (1 - depth) ** 2), 0.04 + 0.26 * depth**1.6))
    return canvas.image()


def dusk() -> Image.Image:
    canvas = Canvas(1800, 1200, seed=13)
    y = canvas.y
    canvas.pixels = ramp(y / 0.68, "1c1248", "45207a", "92318b", "e8587a", "ffb070")
    stars = Image.fromarray(((canvas.random.uniform(0, 1, y.shape) > 0.9996) * 255).astype(np.uint8))
    canvas.paint(rgb("ffffff"), np.asarray(stars.filter(ImageFilter.GaussianBlur(0.9))) / 22 * (0.36 - y) * 2)
    canvas.sun(0.4, 0.56, 0.07, "ffe9b8", "ff9d6b")
    canvas.paint(rgb("6d2680"), (canvas.noise(4, 40, 5) - 0.3) * np.exp(-(((y - 0.42) / 0.1) ** 2)) * 0.8)
    for depth in np.linspace(0, 1, 5):
        ridge = 0.58 + 0.28 * depth + (0.05 + 0.02 * depth) * np.abs(canvas.noise(5, 1, 7))
        rock = ramp(depth * 0.85 + 0.15 - (y - ridge) * 1.2, "c04e86", "7a2d7c", "441d63", "1a0f38")
        canvas.paint(rock, canvas.below(ridge))
    return canvas.image()


def snow() -> Image.Image:
    canvas = Canvas(800, 1100, seed=21)
    x, y = canvas.x, canvas.y
    canvas.pixels = ramp(y / 0.6, "a9c8e8", "dbe9f6", "fbf3ee")
    for peak, top in [(0.14, 0.4), (0.9, 0.36), (0.52, 0.23)]:
        ridge = top + np.abs(x - peak) * (0.72 + 0.1 * canvas.noise(9, 1, 5))
        spine = peak + (y - top) * (0.12 + 0.2 * canvas.noise(2, 14, 5))
        face = ramp(np.clip((x - spine) * 500, 0, 1) * np.clip(1 - (y - top) * 1.7, 0, 1), "fdfeff", "93aed4")
        canvas.paint(face, canvas.below(ridge))
    for depth in np.linspace(0, 1, 3):
        ground = 0.7 + 0.17 * depth + 0.03 * canvas.noise(3, 1, 1)
        grove = canvas.firs(ground + 0.01, int(34 - 25 * depth), 0.05 + 0.11 * depth)
        canvas.paint(ramp(np.array([depth]), "a9bfd9", "47658a"), grove)
        canvas.paint(ramp((y - ground) * 6, "ffffff", "d9e6f5"), canvas.below(ground))
    flakes = Image.fromarray(((canvas.random.uniform(0, 1, y.shape) > 0.9995) * 255).astype(np.uint8))
    canvas.paint(rgb("ffffff"), np.asarray(flakes.filter(ImageFilter.GaussianBlur(1.4))) / 16)
    return canvas.image(grain=0)


def emblem() -> Image.Image:
    canvas = Canvas(900, 900, seed=1)
    radius, angle = canvas.distance(0.5, 0.5), np.arctan2(canvas.y - 0.5, canvas.x - 0.5)
    alpha: Field = np.zeros_like(radius)
    canvas.pixels[:] = rgb("8c0f24")
    rings = [(0.47, 0, "8c0f24", "d81f35"), (0.36, 1, "a8142a", "f0463c"), (0.25, 0, "d92b30", "ff8a55")]
    for reach, turn, inner, outer in rings:
        edge = reach * (1 - 0.3 * np.abs(np.sin(6 * angle + turn * np.pi / 2)) ** 1.3)
        canvas.paint(rgb("5c0818"), np.exp(-np.clip(radius - edge, 0, 1) * 70) * 0.45 * alpha)
        petals = np.clip((edge - radius) * 450, 0, 1)
        canvas.paint(ramp((radius / reach - 0.5) * 2, inner, outer), petals)
        alpha = np.maximum(alpha, petals)
    canvas.paint(ramp(radius / 0.085, "fff0b8", "ffc44d"), (0.085 - radius) * 900)
    picture = canvas.image(grain=0)
    picture.putalpha(Image.fromarray((alpha * 255).round().astype(np.uint8)))
    return picture


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1] / "SampleImages"
    folder.mkdir(exist_ok=True)
    dunes().save(folder / "1-dunes.jpg", quality=88, optimize=True)
    sea().save(folder / "2-sea.jpg", quality=88, optimize=True)
    forest().save(folder / "3-forest.jpg", quality=88, progressive=True)
    dusk().save(folder / "4-dusk.jpg", quality=90, subsampling=0)
    snow().save(folder / "5-snow.png", optimize=True)
    emblem().save(folder / "6-emblem.png", optimize=True)


if __name__ == "__main__":
    main()
