"""Pictures whose mean is hard to estimate from the means of their blocks, each saved in many ways."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from corpus import DISPLAY_P3, PROPHOTO, made_once, phone_photos
from PIL import Image, ImageDraw, ImageEnhance, ImageFile, ImageFilter, ImageFont

SIZE = (1613, 1211)
ImageFile.MAXBLOCK = 1 << 25  # Pillow's own buffer is too small for progressive noise.
Color = tuple[int, int, int]


def with_text(
    picture: Image.Image, colors: list[Color], size: int, leading: float = 1.2, left: int = 0
) -> Image.Image:
    picture, random = picture.copy(), np.random.RandomState(size)
    draw, font = ImageDraw.Draw(picture), ImageFont.truetype("DejaVuSansMono.ttf", size)
    for line, color in zip(range(0, SIZE[1], int(size * leading)), itertools.cycle(colors)):
        draw.text(
            (left, line), "".join(random.choice(list("etaoinshrdluWMB#8  "), 400)), fill=color, font=font
        )
    return picture


def drawings(photo: Image.Image) -> Iterator[tuple[str, Image.Image]]:
    random = np.random.RandomState(2)
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    corners = np.array(list(itertools.product((0, 255), repeat=3)), dtype=np.uint8)
    vivid: list[Color] = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (255, 0, 255)]
    white, black = Image.new("RGB", SIZE, "white"), Image.new("RGB", SIZE)
    yield "document", with_text(white, [(0, 0, 0)], 13)
    yield "terminal", with_text(black, vivid, 15)
    yield "red-on-blue", with_text(Image.new("RGB", SIZE, "blue"), [(255, 0, 0)], 18)
    yield "white-text-on-photo", with_text(photo, [(255, 255, 255)], 14)
    yield "vivid-text-on-photo", with_text(photo, vivid, 16)
    yield "red-text-on-photo", with_text(photo, [(255, 0, 0)], 22)
    yield "captions-on-photo", with_text(photo, vivid, 48, leading=2.5)
    for name, paper, inks in [("page", white, [(0, 0, 0), (0, 0, 238)]), ("editor", black, vivid)]:
        screenshot = with_text(paper, inks, 12, left=SIZE[0] // 2)
        screenshot.paste(photo.crop((0, 0, SIZE[0] // 2, SIZE[1])))
        yield f"screenshot-{name}", screenshot
    stars = Image.fromarray(
        (corners[random.randint(1, 8, x.shape)] * (random.rand(*x.shape, 1) > 0.985)).astype(np.uint8)
    )
    yield "stars", stars
    yield "stars-over-dusk", Image.fromarray(np.maximum(np.asarray(stars), np.asarray(photo) // 5))
    yield "stripes", Image.fromarray(corners[[4, 1]][x % 2])
    yield "stripes-on-the-grid", Image.fromarray(corners[[4, 1, 2, 5]][x // 16 % 4])
    yield "checks", Image.fromarray(corners[random.randint(0, 8, (SIZE[1], SIZE[0]))[y // 3, x // 3]])
    yield "dither", photo.convert("1").convert("RGB")
    yield "halftone", Image.merge("RGB", [band.convert("1").convert("L") for band in photo.split()])
    hatches = [
        ("checks", (x + y) % 2 == 0),
        ("diagonal", (x + y) % 4 == 0),
        ("sevenths", (x + 2 * y) % 7 == 0),
    ]
    for (name, mask), (ink, ground) in itertools.product(hatches, [(40, 0), (105, 0), (192, 255)]):
        hatch = np.where(mask, ink, ground)[..., None].repeat(3, axis=2)
        yield f"hatch-{name}-{ink}", Image.fromarray(hatch.astype(np.uint8))
        yield (
            f"hatch-{name}-{ink}-beside-photo",
            Image.fromarray(np.where(x[..., None] < 900, hatch, np.asarray(photo)).astype(np.uint8)),
        )
        yield (
            f"hatch-{name}-{ink}-over-photo",
            Image.fromarray((hatch * 0.94 + np.asarray(photo) * 0.06).astype(np.uint8)),
        )
    band = np.asarray(photo).copy()
    band[500:680] = corners[[2, 5]][x[500:680] // 2 % 2]
    yield "stripes-in-photo", Image.fromarray(band)
    framed = photo.copy()
    ImageDraw.Draw(framed).rectangle((0, 0, SIZE[0] - 1, SIZE[1] - 1), outline="white")
    yield "border", framed


def photographs(photos: list[Image.Image]) -> Iterator[tuple[str, Image.Image]]:
    random = np.random.RandomState(3)
    for index, photo in enumerate(photos):
        yield f"{index}-plain", photo
        if index % 3 == 0:
            dark = np.asarray(photo) / 255
            night = dark**4 * 120 + random.normal(0, 7, dark.shape)
            yield f"{index}-night", Image.fromarray(night.clip(0, 255).astype(np.uint8))
        elif index % 3 == 1:
            yield (
                f"{index}-vivid",
                ImageEnhance.Color(photo).enhance(3).filter(ImageFilter.UnsharpMask(2, 250)),
            )
        else:
            yield (
                f"{index}-overexposed",
                ImageEnhance.Contrast(ImageEnhance.Brightness(photo).enhance(1.8)).enhance(2),
            )


def save_variants(picture: Image.Image, stem: Path) -> None:
    ways = [
        (10, 2, None),
        (35, 2, None),
        (60, 0, None),
        (75, 2, DISPLAY_P3),
        (85, 1, PROPHOTO),
        (95, 2, None),
        (98, 0, None),
    ]
    for (quality, subsampling, profile), progressive in itertools.product(ways, (False, True)):
        name = f"{stem}-q{quality}-{'progressive' if progressive else 'baseline'}.jpg"
        picture.save(
            name, quality=quality, subsampling=subsampling, progressive=progressive, icc_profile=profile
        )
    for quality in (10, 75):
        picture.save(f"{stem}-q{quality}.webp", quality=quality, method=2)


def hard_cases(kind: str) -> list[Path]:
    """The files of one kind: "drawn" or "photo"."""

    def make(folder: Path) -> None:
        photos = [photo.resize(SIZE) for _, photo in phone_photos()]
        for name, picture in drawings(photos[5]):
            save_variants(picture, folder / f"drawn-{name}")
        for name, picture in photographs(photos):
            save_variants(picture, folder / f"photo-{name}")

    return sorted(made_once("hard", make).glob(f"{kind}-*"))
