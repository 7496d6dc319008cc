"""Turns what a caller passes as an image into a call of the C library."""

import array
import ctypes
import io
import os
import stat
import sys
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from . import _library
from ._color_tags import EXIF_ORIENTATION, as_png, color_chunks
from ._record import Record

# Every format can be recognized from this many bytes at the start of a file.
_HEAD_BYTES = 1 << 20
# The channels and bits of each Pillow mode that needs no conversion.
_MODES = {"L": (1, 8), "LA": (2, 8), "RGB": (3, 8), "RGBA": (4, 8), "CMYK": (4, 8)}
# The byte order of each 16-bit mode.
_DEEP_MODES = {"I;16": "little", "I;16L": "little", "I;16B": "big", "I;16N": sys.byteorder}
_MODES |= dict.fromkeys(_DEEP_MODES, (1, 16))


class _Readable(Protocol):
    def read(self) -> bytes: ...


class _Pixels(Protocol):
    """Pillow's images and NumPy's arrays both have these."""

    def tobytes(self) -> bytes: ...

    @property
    def __array_interface__(self) -> dict[str, Any]: ...


Source = str | os.PathLike[str] | os.PathLike[bytes] | bytes | bytearray | memoryview | _Readable | _Pixels
"""A path, an encoded image, a binary file from its current position, a Pillow image, or a pixel array."""


class Call(NamedTuple):
    """A function of the library, and its arguments for the image."""

    function: Callable[..., int]
    arguments: tuple[object, ...]
    path: str = "-"
    # The caller gave pixels, and the PNG that holds them is ours.
    is_wrapped: bool = False


def prepared(source: Source, *, may_borrow: bool) -> Call | Record:
    """The call for a source, or its record if it has failed already.

    Unless it `may_borrow`, the caller is free to change or close the source as soon as this returns.
    """
    if isinstance(source, str | os.PathLike):
        path = os.fsdecode(source)
        if "\0" in path:
            return failure(path, "unreadable", "its path holds a zero byte")
        return Call(_library.analyze_path, (os.fsencode(path),), path)
    if isinstance(source, bytes):
        return _encoded(source)
    try:
        if hasattr(source, "getbands"):
            return _pillow_image(source)
        if not hasattr(source, "read"):
            return _buffer(source)
        return _file(source, may_borrow)
    except OSError as error:
        return failure("-", "unreadable", str(error))


def is_one_image(sources: object) -> bool:
    """Whether an iterable is a single source, such as an array of one picture's rows."""
    shape: tuple[int, ...] = getattr(sources, "shape", ())
    is_one_array = len(shape) == 2 or (len(shape) == 3 and shape[2] <= 4)
    is_one_object = hasattr(sources, "read") or hasattr(sources, "getbands")
    return is_one_array or is_one_object or isinstance(sources, str | bytes | bytearray)


def failure(path: str, code: str, message: str) -> Record:
    return Record.from_dict({"path": path, "status": "error", "error": {"code": code, "message": message}})


def _encoded(data: bytes) -> Call:
    return Call(_library.analyze_bytes, (data, len(data)))


def _file(file: Any, may_borrow: bool) -> Call | Record:
    # Only a plain file is read by its descriptor. That of a gzip file, for example, has other bytes.
    is_plain = type(file.raw if type(file) in (io.BufferedReader, io.BufferedRandom) else file) is io.FileIO
    if may_borrow and is_plain and file.readable() and stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        if file.tell() == 0:
            file.flush()
            file.seek(0, os.SEEK_END)
            return Call(_library.analyze_descriptor, (file.fileno(),))
    try:
        head = _read(file, _HEAD_BYTES)
    except TypeError:
        # Its `read` takes no size. If it gave text instead, this raises again.
        return _encoded(_read(file))
    refusal = _refusal(head) if len(head) == _HEAD_BYTES else None
    return refusal or _encoded(head + _read(file))


def _read(file: Any, *size: int) -> bytes:
    try:
        content = file.read(*size)
    except UnicodeDecodeError:
        content = ""
    if not isinstance(content, bytes | bytearray | memoryview):
        raise TypeError("the file must be open in binary mode")
    return bytes(content)


def _refusal(head: bytes) -> Record | None:
    """An error record if the start of a file shows that it is not an image, or else None."""
    # With a limit of one pixel, only the header of a real image is read.
    analyzer = _library.Handle(
        _library.analyzer_new, _library.analyzer_free, _library.words({"max_pixels": 1})
    )
    result = _library.Handle(
        _library.analyze_bytes, _library.record_free, analyzer.pointer, head, len(head), None
    )
    record = Record(_library.record_json(result.pointer).decode())
    error = record.error
    return record if error and (error.code == "not-an-image" or "is a video" in error.message) else None


def _buffer(source: Any) -> Call | Record:
    try:
        view = memoryview(source)
    except TypeError:
        kinds = "a path, bytes, a binary file, a Pillow image or an array"
        raise TypeError(f"an image is {kinds}, not {type(source).__name__}") from None
    if view.ndim < 2:
        return _encoded(view.tobytes())
    height, width, *rest = view.shape or ()
    channels = rest[0] if rest else 1
    native = "@=<" if sys.byteorder == "little" else "@=>"
    if view.format.lstrip(native) not in ("B", "H") or len(rest) > 1 or not 1 <= channels <= 4:
        raise TypeError(
            "an array must be height × width × 1 to 4 channels of uint8 or uint16, "
            f"not {view.shape} of format {view.format!r}"
        )
    return _pixels(view.tobytes(), width, height, channels, 8 * view.itemsize)


def _pillow_image(image: Any) -> Call | Record:
    if image.mode in ("I", "F"):
        return failure("-", "unsupported", f"mode {image.mode} has no stated white; convert it first")
    if image.mode in _DEEP_MODES and "transparency" in image.info:
        return failure("-", "unsupported", "Pillow cannot apply its transparency; pass the file instead")
    # Loading a TIFF turns it upright, and drops its orientation.
    image.load()
    orientation = image.getexif().get(EXIF_ORIENTATION)
    if orientation not in range(1, 9):
        orientation = 1
    profile = image.info.get("icc_profile") or None
    chunks = b"" if profile or image.mode in ("LAB", "CMYK") else color_chunks(image.info)
    if image.mode == "LAB":
        image, profile = image.convert("RGB"), None
    elif image.mode not in _MODES or ("transparency" in image.info and image.mode in ("L", "RGB")):
        image = image.convert("LA" if image.mode in ("1", "L", "La") else "RGBA")
    if chunks and image.width and image.height:
        return _encoded(as_png(image, chunks, orientation))._replace(is_wrapped=True)
    samples = image.tobytes()
    if _DEEP_MODES.get(image.mode, sys.byteorder) != sys.byteorder:
        swapped = array.array("H", samples)
        swapped.byteswap()
        samples = swapped.tobytes()
    channels, bits = _MODES[image.mode]
    return _pixels(
        samples,
        image.width,
        image.height,
        channels,
        bits,
        is_cmyk=image.mode == "CMYK",
        orientation=orientation,
        profile=profile,
        profile_size=len(profile or b""),
    )


def _pixels(
    samples: bytes, width: int, height: int, channels: int, bits: int, **more: object
) -> Call | Record:
    if not samples:
        return failure("-", "not-an-image", "it has no pixels")
    stride = width * channels * bits // 8
    pixels = _library.Pixels(samples, width, height, stride, channels, bits, **more)
    return Call(_library.analyze_pixels, (ctypes.pointer(pixels),))
