"""A web server on the loopback address, which counts what it sends."""

import contextlib
import functools
import http.server
import shutil
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any


@contextlib.contextmanager
def serving(folder: Path, stall_after: int | None = None) -> Iterator[tuple[str, list[int]]]:
    """Serves a folder. Yields the server's address, and a list of the sizes of the responses so far."""
    sent: list[int] = []
    is_over = threading.Event()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def copyfile(self, source: Any, outputfile: Any) -> None:
            with contextlib.suppress(ConnectionError):
                sent.append(outputfile.write(source.read(stall_after)))
                if stall_after:
                    is_over.wait()
                    shutil.copyfileobj(source, outputfile)

        def log_message(self, *_: object) -> None:
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/", sent
    finally:
        is_over.set()
        server.shutdown()
        server.server_close()
