"""Builds the wheel, for pip (PEP 517) and for tools/package.

A wheel that pip builds uses the machine's own image libraries, and so suits only that machine.
"""

import base64
import hashlib
import re
import shutil
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LIBRARY = "libgallerybg.so.1"
LOCAL_PLATFORM = re.sub(r"[-.]", "_", sysconfig.get_platform())


def version() -> str:
    found = re.search(r'"([\d.]+)"', (ROOT / "Sources/GalleryOptions/Release.swift").read_text())
    assert found
    return found[1]


def files_under(folder: Path, place: str, pattern: str = "*") -> dict[str, bytes]:
    return {f"{place}/{path.name}": path.read_bytes() for path in sorted(folder.glob(pattern))}


def write_wheel(destination: Path, libraries: Path, platform: str, notices: Path | None = None) -> Path:
    info = f"gallerybg-{version()}.dist-info"
    files = files_under(HERE / "gallerybg", "gallerybg", "*.py") | files_under(libraries, "gallerybg/lib")
    files["gallerybg/py.typed"] = b""
    if notices:
        files |= files_under(notices, f"{info}/licenses")
    metadata = [
        "Metadata-Version: 2.1",
        "Name: gallerybg",
        f"Version: {version()}",
        "Summary: The colors and placeholders of images, and the background between a gallery's pages",
        "Requires-Python: >=3.10",
        "Description-Content-Type: text/markdown",
        "",
        (ROOT / "docs/python.md").read_text(encoding="utf-8"),
    ]
    files[f"{info}/METADATA"] = "\n".join(metadata).encode()
    tag = f"py3-none-{platform}"
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: gallerybg\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    record = [f"{name},sha256={digest(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()

    wheel = destination / f"gallerybg-{version()}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16  # A regular file that anyone may read.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel


def digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    needs = "Building gallerybg takes Swift 6.0 or later, libjpeg-dev and libpng-dev."
    if not shutil.which("swift"):
        raise SystemExit(f"{needs} Swift is not on the path.")
    with tempfile.TemporaryDirectory() as libraries:
        if subprocess.run([ROOT / "tools/packaging/link-library", Path(libraries, LIBRARY)]).returncode:
            raise SystemExit(f"The build failed. {needs}")
        return write_wheel(Path(wheel_directory), Path(libraries), LOCAL_PLATFORM).name
