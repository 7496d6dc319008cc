"""Rebuilds the libraries that the packages cannot carry as Debian built them.

The source is that of the installed release, so the packages give the same records as the command.
"""

import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

OPTIONS = {
    # Debian's build calls arc4random_buf, which needs glibc 2.36. This one calls getrandom.
    "libexpat": [
        "HAVE_ARC4RANDOM_BUF=OFF",
        "HAVE_ARC4RANDOM=OFF",
        # Debian's security patches need both macros to be 1, and EXPAT_DTD would define XML_DTD as empty.
        "EXPAT_DTD=OFF",
        "CMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG -DXML_GE=1 -DXML_DTD=1",
        *[f"EXPAT_BUILD_{part}=OFF" for part in ("TOOLS", "EXAMPLES", "TESTS", "DOCS")],
    ],
    # Debian's build links x265, which is under the GPL.
    "libheif": [
        *[f"WITH_{part}=OFF" for part in "X265 X264 AOM AOM_ENCODER AOM_DECODER DAV1D RAV1E SvtEnc".split()],
        *[f"WITH_{part}=OFF" for part in "OpenH264_DECODER LIBSHARPYUV EXAMPLES GDK_PIXBUF".split()],
        "WITH_LIBDE265=ON",
        "ENABLE_PLUGIN_LOADING=OFF",
        "BUILD_TESTING=OFF",
        "CMAKE_DISABLE_FIND_PACKAGE_Doxygen=ON",
    ],
    # Debian's build links JBIG-KIT, which is under the GPL.
    "libtiff": [
        "jbig=OFF",
        "cxx=OFF",
        *[f"tiff-{part}=OFF" for part in ("tools", "tests", "contrib", "docs")],
    ],
}
# Where CMakeLists.txt is, if not at the top of the source.
SOURCE_FOLDERS = {"libexpat": "expat"}


def output(*command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout.strip()


def source_of(package: str) -> tuple[str, str]:
    name, version = output("dpkg-query", "-W", "-f=${source:Package} ${source:Version}", package).split()
    return name, version


def address(name: str, version: str) -> str:
    """The URL at which a version of a source package stays after the mirrors have dropped it."""
    if platform.freedesktop_os_release()["ID"] == "debian":
        return f"https://snapshot.debian.org/package/{name}/{quote(version)}/"
    return f"https://launchpad.net/ubuntu/+source/{name}/{quote(version)}"


def cmake_options(library: str) -> list[str]:
    return [
        f"-D{option}" for option in ["CMAKE_BUILD_TYPE=Release", "BUILD_SHARED_LIBS=ON", *OPTIONS[library]]
    ]


def fetch(name: str, installed: str, folder: Path) -> Path:
    """Unpacks a source package from the machine's mirrors. The machine's package lists do not change."""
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


def compiler_flags() -> list[str]:
    """The distribution's hardening flags, as arguments for `env`."""
    flags = (
        output("dpkg-buildflags", "--get", "CFLAGS") + " " + output("dpkg-buildflags", "--get", "CPPFLAGS")
    )
    return [f"CFLAGS={flags}", f"CXXFLAGS={flags}"]


def build(library: str, name: str, installed: str, cache: Path) -> tuple[Path, str]:
    """Builds a library from the source package `name`, once. Returns the file and its source's version."""
    folder = cache / f"{name}-{installed.replace(':', '-')}"
    result = folder / f"{library}.so"
    if not result.exists():
        print(f"Building {library} for the packages", file=sys.stderr)
        source = fetch(name, installed, folder) / SOURCE_FOLDERS.get(library, "")
        output(
            "env", *compiler_flags(), "cmake", "-S", source, "-B", folder / "build", *cmake_options(library)
        )
        output("cmake", "--build", folder / "build", "--parallel", str(os.cpu_count() or 1))
        output("strip", "-o", result, next((folder / "build").rglob(f"{library}.so")))
    version = output("dpkg-parsechangelog", "-SVersion", "-l", next(folder.glob("*/debian/changelog")))
    if subprocess.run(["dpkg", "--compare-versions", version, "lt", installed]).returncode == 0:
        print(
            f"warning: the packages have {name} {version}, since this mirror lacks the source of {installed}",
            file=sys.stderr,
        )
    return result, version
