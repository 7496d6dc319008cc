"""What was found in one image."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Generic, Literal, NamedTuple, TypeVar, overload

_Value = TypeVar("_Value", covariant=True)


class ImageError(Exception):
    """Why an image has no color.

    `code` is the error code, as in a manifest, such as "truncated". A code never changes its meaning.
    """

    def __init__(self, code: str, message: str, path: str = "-") -> None:
        super().__init__(code, message, path)
        self.code = code
        self.message = message
        self.path = path

    def __str__(self) -> str:
        return self.message if self.path == "-" else f"{self.path}: {self.message}"


class ImageTimeout(ImageError, TimeoutError):
    """The work on an image took longer than its `timeout`."""

    CODE = "timed-out"


class PaletteColor(NamedTuple):
    hex: str
    share: float


class Thumbnail(NamedTuple):
    """A small version of the picture.

    `data` is the encoded file. It is empty where a `thumbnail_folder` gives a `path` instead, and in a record
    made from JSON.
    """

    width: int
    height: int
    format: Literal["jpeg", "png", "webp", "avif"]
    data: bytes
    path: str | None = None

    def __repr__(self) -> str:
        content = repr(self.path) if self.path else f"{len(self.data)} bytes"
        return f"Thumbnail({self.width}×{self.height} {self.format}, {content})"


class _Field(Generic[_Value]):
    """An attribute that reads the field of the same name, and gives None if the record lacks it."""

    def __set_name__(self, owner: type, name: str) -> None:
        first, *rest = name.split("_")
        self._key = first + "".join(map(str.title, rest))

    @overload
    def __get__(self, record: None, owner: type) -> "_Field[_Value]": ...

    @overload
    def __get__(self, record: "Record", owner: type) -> _Value: ...

    def __get__(self, record: "Record | None", owner: type) -> Any:
        return self if record is None else record._fields.get(self._key)


class Record:
    """One image's record. Its attributes are the manifest's fields."""

    __slots__ = ("_fields", "_files", "_json")

    status = _Field[Literal["ok", "empty", "partial", "error"]]()
    format = _Field[str | None]()
    width = _Field[int | None]()
    height = _Field[int | None]()
    hex = _Field[str | None]()
    rgb = _Field[list[float] | None]()
    coverage = _Field[float | None]()
    text = _Field[str | None]()
    thumbhash = _Field[str | None]()
    blurhash = _Field[str | None]()
    placeholder = _Field[str | None]()
    ambient = _Field[list[str] | None]()
    accent = _Field[str | None]()
    tone = _Field[Literal["dark", "light"] | None]()
    toned = _Field[str | None]()
    toned_accent = _Field[str | None]()
    toned_ambient = _Field[list[str] | None]()

    taken = _Field[str | None]()
    title = _Field[str | None]()
    description = _Field[str | None]()
    alt = _Field[str | None]()
    creator = _Field[str | None]()
    copyright = _Field[str | None]()

    def __init__(self, text: str, files: Iterable[bytes] = ()) -> None:
        """Takes a record as JSON, such as a line of the command's output, and the data of its thumbnails."""
        # Thumbnails in a folder have no data.
        self._files = tuple(file for file in files if file)
        self._json = text
        self._fields: dict[str, Any] = json.loads(text)

    @property
    def path(self) -> str:
        """The path as it was given, or "-" for an image in memory.

        Bytes that are not UTF-8 are escaped as `os` does.
        """
        if "pathHex" in self._fields:
            return bytes.fromhex(self._fields["pathHex"]).decode(errors="surrogateescape")
        return str(self._fields["path"])

    @property
    def palette(self) -> list[PaletteColor]:
        return [PaletteColor(color["hex"], color["share"]) for color in self._fields.get("palette", [])]

    @property
    def warnings(self) -> list[str]:
        return list(self._fields.get("warnings", []))

    @property
    def warning_codes(self) -> list[str]:
        return list(self._fields.get("warningCodes", []))

    @property
    def from_thumbnail(self) -> bool:
        return "fromThumbnail" in self._fields

    @property
    def animated(self) -> bool:
        return "animated" in self._fields

    @property
    def thumbnails(self) -> list[Thumbnail]:
        listed = self._fields.get("thumbnails", [])
        files = self._files or [b""] * len(listed)
        return [
            Thumbnail(one["width"], one["height"], one["format"], data, one.get("path"))
            for one, data in zip(listed, files, strict=True)
        ]

    @property
    def error(self) -> ImageError | None:
        error = self._fields.get("error")
        if not error:
            return None
        kind = ImageTimeout if error["code"] == ImageTimeout.CODE else ImageError
        return kind(error["code"], error["message"], self.path)

    @staticmethod
    def from_dict(fields: Mapping[str, Any], files: Iterable[bytes] = ()) -> "Record":
        """Undoes `to_dict`. `files` is the data of its thumbnails, which a dictionary does not hold."""
        if missing := {"path", "status"} - fields.keys():
            raise ValueError(f"a record needs {' and '.join(sorted(missing))}")
        return Record(json.dumps(dict(fields)), files)

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON record, as a new dictionary that the caller may change."""
        return dict(json.loads(self._json))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and (self._fields, self._files) == (other._fields, other._files)

    def __hash__(self) -> int:
        return hash((self._fields.get("path"), self.hex))

    def __reduce__(self) -> tuple[type["Record"], tuple[str, tuple[bytes, ...]]]:
        return type(self), (self._json, self._files)

    def __repr__(self) -> str:
        shown = [
            name for name in ("path", "status", "hex", "width", "height", "error") if getattr(self, name)
        ]
        return f"Record({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


class MeasuredRecord(Record):
    """The record of an image that could be read."""

    __slots__ = ()

    width = _Field[int]()
    height = _Field[int]()
    coverage = _Field[float]()
