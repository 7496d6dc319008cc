"""The C library, as gallerybg.h declares it. ctypes releases the GIL for each call."""

import ctypes
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from ctypes import POINTER, c_char, c_char_p, c_double, c_int, c_size_t, c_void_p
from typing import Any

BAD_ARGUMENT = 1

_library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), "lib", "libgallerybg.so.1"))


class Lookup(ctypes.Structure):
    _fields_ = [
        *[(name, c_double) for name in ("red", "green", "blue", "alpha", "fraction")],
        *[(name, c_size_t) for name in ("page", "next", "current")],
        *[(name, c_char * 10) for name in ("hex", "text")],
    ]


class Thumbnail(ctypes.Structure):
    _fields_ = [
        *[(name, c_size_t) for name in ("width", "height")],
        ("format", c_char_p),
        ("data", c_void_p),
        ("size", c_size_t),
    ]


class Pixels(ctypes.Structure):
    _fields_ = [
        ("samples", c_char_p),
        *[(name, c_size_t) for name in ("width", "height", "stride")],
        *[(name, c_int) for name in ("channels", "bits", "is_cmyk", "orientation")],
        ("profile", c_char_p),
        ("profile_size", c_size_t),
    ]


def _declare(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    function = _library[f"gallerybg_{name}"]
    function.restype = result
    function.argtypes = arguments
    return function


_TEXTS = POINTER(c_char_p)
_RESULT = POINTER(c_void_p)

__version__: str = _declare("version", c_char_p)().decode()
last_error = _declare("last_error", c_char_p)
set_memory_budget = _declare("set_memory_budget", c_int, c_size_t)
analyzer_new = _declare("analyzer_new", c_int, _TEXTS, _RESULT)
analyzer_free = _declare("analyzer_free", None, c_void_p)
analyze_path = _declare("analyze_path", c_int, c_void_p, c_char_p, c_void_p, _RESULT)
analyze_bytes = _declare("analyze_bytes", c_int, c_void_p, c_char_p, c_size_t, c_void_p, _RESULT)
analyze_descriptor = _declare("analyze_descriptor", c_int, c_void_p, c_int, c_void_p, _RESULT)
analyze_pixels = _declare("analyze_pixels", c_int, c_void_p, POINTER(Pixels), c_void_p, _RESULT)
record_json = _declare("record_json", c_char_p, c_void_p)
record_field = _declare("record_field", c_char_p, c_void_p, c_char_p)
record_thumbnail = _declare("record_thumbnail", c_int, c_void_p, c_size_t, POINTER(Thumbnail))
record_free = _declare("record_free", None, c_void_p)
token_new = _declare("token_new", c_int, _RESULT)
token_cancel = _declare("token_cancel", c_int, c_void_p)
token_free = _declare("token_free", None, c_void_p)
background_new = _declare("background_new", c_int, _TEXTS, c_size_t, _TEXTS, _RESULT)
background_at = _declare("background_at", c_int, c_void_p, c_double, POINTER(Lookup))
background_free = _declare("background_free", None, c_void_p)


class Handle:
    """Owns the C object that `make` returns through its last argument, and frees it when collected."""

    def __init__(self, make: Callable[..., int], free: Callable[..., None], *arguments: object) -> None:
        self.pointer = c_void_p()
        self._free = free
        check(make(*arguments, ctypes.byref(self.pointer)))

    def __del__(self) -> None:
        self._free(self.pointer)


def check(status: int) -> None:
    """Raises for a bad argument, and names options as Python spells them."""
    if status != BAD_ARGUMENT:
        return
    message = last_error().decode(errors="replace").replace("--width", "page_width")
    raise ValueError(re.sub(r"(?<![\w'])--([a-z-]+)", lambda option: option[1].replace("-", "_"), message))


def texts(values: Sequence[str | None]) -> "ctypes.Array[c_char_p]":
    """A list of C strings that ends in a null pointer."""
    if any("\0" in value for value in values if value):
        raise ValueError("embedded null character")
    return (c_char_p * (len(values) + 1))(
        *[None if value is None else os.fsencode(value) for value in values]
    )


def words(options: dict[str, Any]) -> "ctypes.Array[c_char_p]":
    """Keyword arguments as the command's options."""
    found: list[str] = []
    for keyword, value in options.items():
        option = "--" + keyword.replace("_", "-")
        if value is None:
            continue
        if keyword in ("exact", "use_thumbnails", "metadata", "keep_credits", "loop"):
            found += [option] if value else []
        elif isinstance(value, str | bytes | os.PathLike):
            found.append(f"{option}={os.fsdecode(value)}")
        elif isinstance(value, Mapping):
            raise TypeError(f"{keyword} takes no dictionary, whose values would be lost")
        elif keyword in ("include", "ignore", "formats"):
            for item in value:
                # A color such as (255, 255, 255) would otherwise be read as three times #255.
                if not isinstance(item, str):
                    raise TypeError(f"{keyword} takes a string or a list of strings, not {value!r}")
                found.append(f"{option}={item}")
        elif keyword in ("region", "stops", "thumbnails", "thumbnail_format", "focus") and isinstance(
            value, Iterable
        ):
            items = ",".join(map(str, value))
            found += [f"{option}={items}"] if items or keyword != "thumbnails" else []
        else:
            found.append(f"{option}={value}")
    return texts(found)
