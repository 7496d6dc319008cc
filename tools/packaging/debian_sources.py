"""Builds the libraries whose Debian packages link code under the GPL, without that code: x265, and JBIG-KIT.

The source is that of the installed library, so the wheel gives the same records as the command.
"""

import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

OPTIONS = {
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


def address(name: str, version: str) -> str:
    """Where a version of a source package stays after the mirrors have dropped it."""
    if platform.freedesktop_os_release()["ID"] == "debian":
        return f"https://snapshot.debian.org/package/{name}/{quote(version)}/"
    return f"https://launchpad.net/ubuntu/+source/{name}/{quote(version)}"


def cmake_options(library: str) -> list[str]:
    return [
        f"-D{option}" for option in ["CMAKE_BUILD_TYPE=Release", "BUILD_SHARED_LIBS=ON", *OPTIONS[library]]
    ]


def fetch(name: str, installed: str, folder: Path) -> Path:
    """Uses the machine's own archives, through lists of its own so that apt's stay as they are."""
    fields = "$(REPO_URI) $(RELEASE) $(COMPONENT)"
    archives = set(output("apt-get", "indextargets", "--format", fields).splitlines())
    (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
    lines = [f"deb-src {line}\n" for line in sorted(archives) if re.search("/(debian|ubuntu)", line)]
    (folder / "sources.list").write_text("".join(lines))
    places = {
        "Etc::SourceList": "sources.list",
        "Etc::SourceParts": "none",
        "State::Lists": "lists",
        "Cache": ".",
    }
    settings = [f"-oDir::{key}={folder / place}" for key, place in places.items()]
    output("apt-get", *settings, "update")
    offered = [
        line.split("|")[1].strip() for line in output("apt-cache", *settings, "madison", name).splitlines()
    ]
    # Not every mirror has the sources of security updates.
    for version in [installed, *offered]:
        if (
            subprocess.run(
                ["apt-get", *settings, "source", f"{name}={version}"], cwd=folder, capture_output=True
            ).returncode
            == 0
        ):
            return next(folder.glob("*/debian")).parent
    raise SystemExit(f"The source of {name} cannot be fetched.")


def build(library: str, cache: Path) -> tuple[Path, str]:
    """Returns the built library, and the version of its source. It is built once."""
    name, installed = source_of(f"{library}-dev")
    folder = cache / f"{name}-{installed.replace(':', '-')}"
    result = folder / f"{library}.so"
    if not result.exists():
        print(f"Building {library} for the wheel", file=sys.stderr)
        output("cmake", "-S", fetch(name, installed, folder), "-B", folder / "build", *cmake_options(library))
        output("cmake", "--build", folder / "build", "--parallel", str(os.cpu_count() or 1))
        output("strip", "-o", result, next((folder / "build").rglob(f"{library}.so")))
    version = output("dpkg-parsechangelog", "-SVersion", "-l", next(folder.glob("*/debian/changelog")))
    if version != installed:
        print(
            f"warning: the wheel has {name} {version}, since this mirror lacks the source of {installed}",
            file=sys.stderr,
        )
    return result, version
