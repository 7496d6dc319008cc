"""Analyzing one image, or many."""

from __future__ import annotations

import ctypes
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict, cast

from . import _library
from ._forks import gate
from ._library import Handle
from ._record import ImageTimeout, MeasuredRecord, Record
from ._sources import Call, Source, failure, is_one_image, prepared

if TYPE_CHECKING:
    from concurrent.futures import Future

    from typing_extensions import Unpack
elif sys.version_info >= (3, 11):
    from typing import Unpack
else:
    # Python 3.10 lacks Unpack, and `typing.get_type_hints` must be able to resolve the name.
    class Unpack:
        def __class_getitem__(cls, options: object) -> object:
            return Any


# How many images may be queued for each thread, so that one slow image does not idle the others.
_LOOKAHEAD = 4

Extra = Literal["thumbhash", "blurhash", "placeholder", "ambient", "accent", "all"]
Format = Literal[
    "jpeg",
    "png",
    "webp",
    "heic",
    "avif",
    "gif",
    "tiff",
    "bmp",
    "jxl",
    "raw",
    "jp2",
    "psd",
    "ico",
    "svg",
    "default",
    "all",
]
Region = Literal["top", "bottom", "left", "right", "edges"]


class Options(TypedDict, total=False):
    """The keyword arguments that say what to measure. They mirror the options of `gallerybg analyze`."""

    include: Extra | Iterable[Extra] | None
    tone: Literal["dark", "light"] | None
    method: Literal["mean", "rms", "linear", "dominant"] | None
    exact: bool
    use_thumbnails: bool
    region: Region | Sequence[float] | None
    ignore: str | Iterable[str] | None
    backdrop: str | None
    palette: int | None
    max_pixels: int | None
    formats: Format | Iterable[Format] | None
    cache: str | os.PathLike[str] | None
    metadata: bool
    thumbnails: int | str | Iterable[int | str] | None  # Such as 1600, "800w", "600h" or "256x256".
    thumbnail_format: str | Iterable[str] | None  # Such as "webp" or "jpeg:85".
    thumbnail_folder: str | os.PathLike[str] | None
    thumbnail_backdrop: str | None
    focus: Sequence[float] | None
    keep_credits: bool
    quality: int | None
    gamut: Literal["srgb", "p3"] | None


def analyze(source: Source, *, timeout: float | None = None, **options: Unpack[Options]) -> MeasuredRecord:
    """Analyzes one image.

    Raises `ImageError` if it cannot be read, but a file that is only cut short is "partial".
    After `timeout` seconds of work it stops, and raises `ImageTimeout`.

    >>> gallerybg.analyze(upload, include="thumbhash").thumbhash
    """
    record = _record(_analyzer(options, timeout), prepared(source, may_borrow=True), _new_token(), timeout)
    if record.error:
        raise record.error
    return cast(MeasuredRecord, record)


def analyze_many(
    sources: Iterable[Source],
    *,
    jobs: int | None = None,
    timeout: float | None = None,
    **options: Unpack[Options],
) -> Generator[Record, None, None]:
    """Yields one record a source, in order, from `jobs` threads. A failure is a record with an `error`.

    `sources` is read on the caller's thread, a few items ahead. Ctrl-C or `close()` stops the work.
    Each image has its own `timeout`, which starts when its work does.

    >>> colors = [record.hex for record in gallerybg.analyze_many(paths)]
    """
    if is_one_image(sources):
        raise TypeError("analyze_many takes an iterable of images; for one image, use analyze")
    if jobs is None:
        jobs = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if jobs < 1:
        raise ValueError(f"jobs takes a whole number of 1 or more, not {jobs}")
    return _records(_analyzer(options, timeout), iter(sources), jobs, timeout)


def set_memory_budget(size: int) -> None:
    """Limits the bytes that all threads together may take for whole images.

    A larger image is "out-of-resources".
    """
    _library.check(_library.set_memory_budget(min(max(int(size), 0), sys.maxsize)))


class _Analyzer(NamedTuple):
    """An analyzer of the C library, and the options that it was made with."""

    handle: Handle
    words: ctypes.Array[ctypes.c_char_p]

    def handle_for(self, image: Call) -> Handle:
        if not image.is_wrapped:
            return self.handle
        # `formats` limits the caller's files, and must not refuse the PNG that holds the caller's pixels.
        kept = [os.fsdecode(word) for word in self.words if word and not word.startswith(b"--formats=")]
        return Handle(_library.analyzer_new, _library.analyzer_free, _library.texts(kept))


def _analyzer(options: Options, timeout: float | None) -> _Analyzer:
    if timeout is not None and not 0 < timeout <= threading.TIMEOUT_MAX:
        raise ValueError(f"timeout takes a number of seconds above 0, not {timeout}")
    for keyword in options:
        if keyword not in Options.__optional_keys__:
            known = ", ".join(Options.__annotations__)
            raise TypeError(f"unexpected keyword argument {keyword!r}; the options are {known}")
    words = _library.words(dict(options))
    return _Analyzer(Handle(_library.analyzer_new, _library.analyzer_free, words), words)


def _records(
    analyzer: _Analyzer, sources: Iterator[Source], jobs: int, timeout: float | None
) -> Generator[Record, None, None]:
    # Imported here, since that takes as long as importing all the rest of this package.
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(jobs, thread_name_prefix="gallerybg")
    pending: deque[tuple[Future[Record], Handle]] = deque()
    stop: Exception | None = None
    process = os.getpid()

    def next_record() -> Record:
        if os.getpid() != process:
            raise RuntimeError(
                "a batch that began before a fork cannot go on in the child, which lacks its threads"
            )
        # The future stays in `pending` during the wait, so that Ctrl-C cancels it too.
        record = pending[0][0].result()
        pending.popleft()
        return record

    try:
        while True:
            try:
                image = prepared(next(sources), may_borrow=False)
            except StopIteration:
                break
            except Exception as error:
                # The error is raised later, so that the images before it still get their records.
                stop = error
                break
            token = _new_token()
            pending.append((pool.submit(_record, analyzer, image, token, timeout), token))
            while pending and (len(pending) >= _LOOKAHEAD * jobs or pending[0][0].done()):
                yield next_record()
        while pending:
            yield next_record()
        if stop:
            raise stop
    finally:
        for _, token in pending:
            _library.token_cancel(token.pointer)
        # Each worker holds its own references, so none need be waited for.
        if os.getpid() == process:
            pool.shutdown(wait=False, cancel_futures=True)


def _new_token() -> Handle:
    return Handle(_library.token_new, _library.token_free)


def _record(analyzer: _Analyzer, image: Call | Record, token: Handle, timeout: float | None) -> Record:
    if isinstance(image, Record):
        return image
    timer = (
        None if timeout is None else threading.Timer(timeout, lambda: _library.token_cancel(token.pointer))
    )
    try:
        with gate.call():
            handle = analyzer.handle_for(image)
            start = time.monotonic()
            if timer:
                timer.start()
            result = Handle(
                image.function, _library.record_free, handle.pointer, *image.arguments, token.pointer
            )
    finally:
        if timer:
            timer.cancel()
    # The timer's thread may wake too late to cancel the call.
    is_late = timeout is not None and time.monotonic() - start > timeout
    # No result means a timeout. Closing a batch cancels too, but then nobody reads its records.
    if is_late or not result.pointer:
        return failure(image.path, ImageTimeout.CODE, f"it took more than the timeout of {timeout} seconds")
    files: list[bytes] = []
    thumbnail = _library.Thumbnail()
    while not _library.record_thumbnail(result.pointer, len(files), ctypes.byref(thumbnail)):
        files.append(ctypes.string_at(thumbnail.data, thumbnail.size))
    kind = Record if _library.record_field(result.pointer, b"error") else MeasuredRecord
    fields = _library.record_json(result.pointer).decode()
    if image.is_wrapped:
        fields = fields.replace('"format": "png", ', "", 1)
    return kind(fields, files)
