"""Analyzing one image, or many."""

from __future__ import annotations

import json
import os
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, Protocol, TypedDict

from . import _library
from ._library import Handle
from ._record import Record

if TYPE_CHECKING:
    from concurrent.futures import Future

    from typing_extensions import Unpack

# How many images a job may have waiting, so that one slow image does not idle the others.
_LOOKAHEAD = 4


class _Readable(Protocol):
    def read(self) -> bytes: ...


Source = str | os.PathLike[str] | os.PathLike[bytes] | bytes | bytearray | memoryview | _Readable
"""A path, an encoded image, or a binary file, which is read from where it stands."""


class Options(TypedDict, total=False):
    """The keyword arguments that say what to measure. They mirror the options of `gallerybg analyze`."""

    include: str | Iterable[str] | None
    tone: Literal["dark", "light"] | None
    method: Literal["mean", "rms", "linear", "dominant"] | None
    exact: bool
    use_thumbnails: bool
    region: str | Sequence[float] | None
    ignore: str | Iterable[str] | None
    backdrop: str | None
    palette: int | None
    max_pixels: int | None
    cache: str | os.PathLike[str] | None


def analyze(source: Source, **options: Unpack[Options]) -> Record:
    """Analyzes one image.

    Raises `ImageError` if it cannot be read, but a file that is only cut short is "partial".

    >>> gallerybg.analyze(upload, include="thumbhash").thumbhash
    """
    record = _record(_analyzer(options), _prepared(source), token=None)
    if record.error:
        raise record.error
    return record


def analyze_many(
    sources: Iterable[Source], *, jobs: int | None = None, **options: Unpack[Options]
) -> Generator[Record, None, None]:
    """Yields one record a source, in order, from `jobs` threads. A failure is a record with an `error`.

    `sources` is read on the caller's thread, a few items ahead. Ctrl-C or `close()` stops the work.

    >>> colors = [record.hex for record in gallerybg.analyze_many(paths)]
    """
    if isinstance(sources, str | bytes | bytearray) or hasattr(sources, "read"):
        raise TypeError("analyze_many takes an iterable of images; for one image, use analyze")
    if jobs is None:
        jobs = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if jobs < 1:
        raise ValueError(f"jobs takes a whole number of 1 or more, not {jobs}")
    return _records(_analyzer(options), iter(sources), jobs)


def set_memory_budget(size: int) -> None:
    """Limits the bytes that all threads together may take for whole images.

    A larger image is "out-of-resources".
    """
    _library.check(_library.set_memory_budget(min(max(int(size), 0), sys.maxsize)))


def _analyzer(options: Options) -> Handle:
    for keyword in options:
        if keyword not in Options.__optional_keys__:
            known = ", ".join(Options.__annotations__)
            raise TypeError(f"unexpected keyword argument {keyword!r}; the options are {known}")
    return Handle(_library.analyzer_new, _library.analyzer_free, _library.words(dict(options)))


def _records(analyzer: Handle, sources: Iterator[Source], jobs: int) -> Generator[Record, None, None]:
    # Importing it takes as long as all the rest of this package.
    from concurrent.futures import ThreadPoolExecutor

    token = Handle(_library.token_new, _library.token_free)
    pool = ThreadPoolExecutor(jobs, thread_name_prefix="gallerybg")
    pending: deque[Future[Record]] = deque()
    failure: Exception | None = None
    process = os.getpid()

    def next_record() -> Record:
        if os.getpid() != process:
            raise RuntimeError(
                "a batch that began before a fork cannot go on in the child, which lacks its threads"
            )
        return pending.popleft().result()

    try:
        while True:
            try:
                image = _prepared(next(sources))
            except StopIteration:
                break
            except Exception as error:
                # The images before it still get their records.
                failure = error
                break
            pending.append(pool.submit(_record, analyzer, image, token))
            while pending and (len(pending) >= _LOOKAHEAD * jobs or pending[0].done()):
                yield next_record()
        while pending:
            yield next_record()
        if failure:
            raise failure
    finally:
        _library.token_cancel(token.pointer)
        # Each worker holds its own references, so none need be waited for.
        if os.getpid() == process:
            pool.shutdown(wait=False, cancel_futures=True)


def _prepared(source: Source) -> str | bytes | Record:
    """A path, an image's bytes, or the record of a source that has failed already."""
    if isinstance(source, str | os.PathLike):
        path = os.fsdecode(source)
        return _unreadable(path, "its path holds a zero byte") if "\0" in path else path
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not hasattr(source, "read"):
        raise TypeError(f"an image is a path, bytes or a binary file, not {type(source).__name__}")
    try:
        content: object = source.read()
    except UnicodeDecodeError:
        content = ""
    except OSError as error:
        return _unreadable("-", str(error))
    if not isinstance(content, bytes | bytearray | memoryview):
        raise TypeError("the file must be open in binary mode")
    return bytes(content)


def _unreadable(path: str, message: str) -> Record:
    return Record(
        json.dumps({"path": path, "status": "error", "error": {"code": "unreadable", "message": message}})
    )


def _record(analyzer: Handle, image: str | bytes | Record, token: Handle | None) -> Record:
    if isinstance(image, Record):
        return image
    function = _library.analyze_bytes if isinstance(image, bytes) else _library.analyze_path
    arguments = (image, len(image)) if isinstance(image, bytes) else (os.fsencode(image),)
    result = Handle(
        function, _library.record_free, analyzer.pointer, *arguments, token.pointer if token else None
    )
    if not result.pointer:
        raise InterruptedError("the batch was stopped")
    return Record(_library.record_json(result.pointer).decode())
