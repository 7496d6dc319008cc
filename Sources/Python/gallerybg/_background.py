"""The background between the pages of a gallery."""

import ctypes
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from . import _library

# The pages and the options, which are what a copy or a pickle takes along.
_Settings = tuple[list[str | None], dict[str, Any]]


class Position(NamedTuple):
    """An offset lies `fraction` of the way from `page` to `next`, and `current` is the nearer one."""

    page: int
    next: int
    fraction: float
    current: int


class Background:
    """Turns a scroll offset into a color. A page whose color is None blends its neighbors.

    The keyword arguments mirror the options of `gallerybg at`. Give either `page_width` or `stops`.

    >>> gallerybg.Background(["#000", "#f00", "#00f"], page_width=390).color_at(540)
    '#9d0062'
    """

    def __init__(
        self,
        colors: Iterable[str | None],
        page_width: float | None = None,
        *,
        spacing: float | None = None,
        stops: Sequence[float] | None = None,
        space: Literal["srgb", "linear", "oklab", "oklch"] = "srgb",
        tone: Literal["dark", "light"] | None = None,
        direction: Literal["forward", "negative", "mirrored"] = "forward",
        loop: bool = False,
    ) -> None:
        pages = list(colors)
        layout = {
            "width": page_width,
            "spacing": spacing,
            "stops": stops,
            "direction": direction,
            "loop": loop,
        }
        self.__setstate__((pages, layout | {"space": space, "tone": tone}))

    def __getstate__(self) -> _Settings:
        return self._settings

    def __setstate__(self, settings: _Settings) -> None:
        pages, options = settings
        arguments = (_library.texts(pages), len(pages), _library.words(options))
        self._handle = _library.Handle(_library.background_new, _library.background_free, *arguments)
        self._settings = settings

    def color_at(self, offset: float) -> str:
        """The hex color at an offset. Offsets past either end give the first or last page's."""
        return str(self._look_up(offset).hex.decode())

    def text_at(self, offset: float) -> str:
        """Black or white, whichever is easier to read on the color."""
        return str(self._look_up(offset).text.decode())

    def position_at(self, offset: float) -> Position:
        lookup = self._look_up(offset)
        return Position(lookup.page, lookup.next, lookup.fraction, lookup.current)

    def _look_up(self, offset: float) -> _library.Lookup:
        lookup = _library.Lookup()
        _library.check(_library.background_at(self._handle.pointer, float(offset), ctypes.byref(lookup)))
        return lookup
