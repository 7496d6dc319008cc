"""Color spaces that a Pillow image states without an ICC profile.

The library takes a profile with decoded pixels, but no other description of their color. A PNG can hold each
of those descriptions, so such an image goes to the library as an uncompressed PNG.
"""

import io
import struct
import zlib
from typing import Any

EXIF_ORIENTATION = 274
# The signature and the IHDR chunk, which the color chunks follow.
_HEADER_BYTES = 33
# gAMA and cHRM count in hundred-thousandths.
_UNITS = 100_000
# Making the PNG takes about ten times as long as measuring, so these common ways to say sRGB get none.
# The codes are those of H.273: sRGB's own, "unspecified", and the video curves that count as sRGB's.
_SRGB_PRIMARIES = (1, 2)
_SRGB_TRANSFERS = (1, 2, 6, 13)
_SRGB_GAMMA = 0.45455


def color_chunks(info: dict[str, Any]) -> bytes:
    """The PNG chunks for what Pillow kept of a PNG's gamma, or pillow-heif of an nclx box. Often empty."""
    if codes := info.get("nclx_profile"):
        primaries, transfer = codes["color_primaries"], codes["transfer_characteristics"]
        if primaries in _SRGB_PRIMARIES and transfer in _SRGB_TRANSFERS:
            return b""
        rgb, full_range = 0, 1
        return _chunk(b"cICP", bytes([primaries, transfer, rgb, full_range]))
    if "srgb" in info or "gamma" not in info:
        return b""
    if info["gamma"] == _SRGB_GAMMA and "chromaticity" not in info:
        return b""
    chunks = _chunk(b"gAMA", _numbers([info["gamma"]]))
    if "chromaticity" in info:
        chunks += _chunk(b"cHRM", _numbers(info["chromaticity"]))
    return chunks


def as_png(image: Any, chunks: bytes, orientation: int) -> bytes:
    exif = type(image.getexif())()
    exif[EXIF_ORIENTATION] = orientation
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=0, exif=exif)
    png = file.getvalue()
    return png[:_HEADER_BYTES] + chunks + png[_HEADER_BYTES:]


def _numbers(values: list[float]) -> bytes:
    return b"".join(struct.pack(">I", round(value * _UNITS)) for value in values)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
