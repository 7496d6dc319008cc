"""The colors and placeholders of images, and the background between the pages of a gallery.

>>> record = gallerybg.analyze("pier.heic", include=["thumbhash", "accent"])
>>> record.hex, record.width, record.thumbhash
"""

from ._analyze import Options, Source, analyze, analyze_many, set_memory_budget
from ._background import Background, Position
from ._library import VERSION as _VERSION
from ._record import ImageError, PaletteColor, Record

__version__: str = _VERSION
__all__ = [
    "Background",
    "ImageError",
    "Options",
    "PaletteColor",
    "Position",
    "Record",
    "Source",
    "analyze",
    "analyze_many",
    "set_memory_budget",
]
