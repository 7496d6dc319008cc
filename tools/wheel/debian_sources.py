"""Builds the libraries whose Debian packages link encoders or code under the GPL, without those.

The source is Debian's, at the installed version, so the wheel gives the same records as the command.
"""

import os
import subprocess
import sys
from pathlib import Path

OPTIONS = {
    "libavif": ["AVIF_CODEC_DAV1D={system}", "AVIF_BUILD_APPS=OFF", "AVIF_BUILD_TESTS=OFF"],
    "libheif": [
        *[f"WITH_{part}=OFF" for part in "X265 X264 AOM AOM_ENCODER AOM_DECODER DAV1D RAV1E SvtEnc".split()],
        *[f"WITH_{part}=OFF" for part in "OpenH264_DECODER LIBSHARPYUV EXAMPLES GDK_PIXBUF".split()],
        "WITH_LIBDE265=ON",
        "ENABLE_PLUGIN_LOADING=OFF",
        "BUILD_TESTING=OFF",
        "CMAKE_DISABLE_FIND_PACKAGE_Doxygen=ON",
    ],
    "libtiff": [
        "jbig=OFF",
        "cxx=OFF",
        *[f"tiff-{part}=OFF" for part in ("tools", "tests", "contrib", "docs")],
    ],
}


def output(*command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout.strip()


def source_of(package: str) -> tuple[str, str]:
    name, version = output("dpkg-query", "-W", "-f=${source:Package} ${source:Version}", package).split()
    return name, version


def fetch(name: str, version: str, folder: Path) -> Path:
    """Uses the machine's own archives, through lists of its own so that apt's stay as they are."""
    archives = output(
        "apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE) $(COMPONENT)", "Origin: Debian"
    )
    (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
    (folder / "sources.list").write_text(
        "".join(f"deb-src {line}\n" for line in sorted(set(archives.splitlines())))
    )
    settings = {
        "Etc::SourceList": "sources.list",
        "Etc::SourceParts": "none",
        "State::Lists": "lists",
        "Cache": ".",
    }
    apt = ["apt-get", *[f"-oDir::{key}={folder / value}" for key, value in settings.items()]]
    output(*apt, "update")
    output(*apt, "source", f"{name}={version}", folder=folder)
    return next(folder.glob("*/debian")).parent


def build(library: str, cache: Path) -> Path:
    """Returns the built library. A version is built once."""
    name, version = source_of(f"{library}-dev")
    folder = cache / f"{name}-{version.replace(':', '-')}"
    result = folder / f"{library}.so"
    if not result.exists():
        print(f"Building {name} {version} for the wheel", file=sys.stderr)
        source = fetch(name, version, folder)
        # libavif 1.0 changed how a codec is asked for.
        system = "ON" if version.startswith("0.") else "SYSTEM"
        options = [f"-D{option.format(system=system)}" for option in OPTIONS[library]]
        output(
            "cmake",
            "-S",
            source,
            "-B",
            folder / "build",
            "-DCMAKE_BUILD_TYPE=Release",
            "-DBUILD_SHARED_LIBS=ON",
            *options,
        )
        output("cmake", "--build", folder / "build", "--parallel", str(os.cpu_count() or 1))
        output("strip", "-o", result, next((folder / "build").rglob(f"{library}.so")))
    return result
