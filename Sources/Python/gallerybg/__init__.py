"""The colors and placeholders of images, and the background between the pages of a gallery.

>>> record = gallerybg.analyze("pier.heic", include=["thumbhash", "accent"])
>>> record.hex, record.width, record.thumbhash
"""

# The library and the standard modules that wrap it load on first use, so an unused import costs little. Type
# checkers take TYPE_CHECKING as true, with no need to import `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._analyze import Options, analyze, analyze_many, set_memory_budget
    from ._background import Background, Position
    from ._library import __version__ as __version__
    from ._record import ImageError, ImageTimeout, MeasuredRecord, PaletteColor, Record, Thumbnail
    from ._sources import Source
else:

    def __getattr__(name: str) -> object:
        if name not in [*__all__, "__version__"]:
            raise AttributeError(f"module 'gallerybg' has no attribute {name!r}")
        from . import _analyze, _background, _library, _record

        home = next(module for module in (_record, _background, _analyze, _library) if hasattr(module, name))
        globals()[name] = getattr(home, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "Background",
    "ImageError",
    "ImageTimeout",
    "MeasuredRecord",
    "Options",
    "PaletteColor",
    "Position",
    "Record",
    "Source",
    "Thumbnail",
    "analyze",
    "analyze_many",
    "set_memory_budget",
]
