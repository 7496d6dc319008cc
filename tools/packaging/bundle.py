"""The C library with its own codecs and their notices, as the wheel and the Node package carry it."""

import platform
import re
import shutil
from pathlib import Path

import debian_sources
from debian_sources import output
from rust_crates import crate_notices

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".build/wheel"
SYSTEM = Path(f"/usr/lib/{platform.machine()}-linux-gnu")
# Each library gets this before its name, so that it cannot be mistaken for Pillow's copy or the machine's.
PREFIX = "gallerybg-"
# Of the libraries that the shims load on first use, these are left to the machine.
NOT_BUNDLED = {"avcodec", "jxl", "sqlite3", "openjp2", "raw_r"}
# What manylinux lets a wheel take from the machine.
FROM_THE_MACHINE = re.compile(r"(lib(c|m|dl|pthread|rt|z|gcc_s|stdc\+\+)\.so|ld-linux)")
# Nothing else is bundled, so a new dependency stops the build until someone has read its license.
LICENSES = {
    "libLerc": "Apache-2.0",
    "libSvtAv1Enc": "BSD-3-Clause-Clear",
    "libabsl": "Apache-2.0",
    "libaom": "BSD-2-Clause",
    "libavif": "BSD-2-Clause",
    "libdav1d": "BSD-2-Clause",
    "libde265": "LGPL-3.0-or-later",
    "libdeflate": "MIT",
    "libexpat": "MIT",
    "libgav1": "Apache-2.0",
    "libgif": "MIT",
    "libheif": "LGPL-3.0-or-later",
    "libisal": "BSD-3-Clause",
    "libjpeg": "IJG AND BSD-3-Clause AND Zlib",
    "liblcms2": "MIT",
    "liblzma": "0BSD or public domain",
    "libpng16": "libpng-2.0",
    "librav1e": "BSD-2-Clause",
    "libsharpyuv": "BSD-3-Clause",
    "libtiff": "libtiff",
    "libwebp": "BSD-3-Clause",
    "libyuv": "BSD-3-Clause",
    "libzstd": "BSD-3-Clause",
}
NOTICE = """\
This package carries the libraries below, each as a file of its own in lib/ that you may replace.
The source of each is the source package of {system} that is named.
`apt-get source NAME=VERSION` fetches it.
Those packages' notices are in this folder. They also cover programs and packaging that are not carried here.
The LGPL is written as additions to the GPL, which is why both texts are here.

This software is based in part on the work of the Independent JPEG Group.
libgallerybg holds the Swift runtime: Apache-2.0 with the Runtime Library Exception,
https://swift.org/LICENSE.txt. It also holds zlib, whose notice is in zlib.txt.
In every file, patchelf has changed the names and the search path of the libraries.

"""


def credit(name: str, source: str, version: str) -> str:
    lines = [f"{name} ({LICENSES[name]}): {source} {version}"]
    if "LGPL" in LICENSES[name]:
        lines.append(
            f"Its exact source, with the distribution's patches: {debian_sources.address(source, version)}"
        )
    if name in debian_sources.OPTIONS:
        lines.append(
            f"Rebuilt from that, unchanged, with: cmake {' '.join(debian_sources.cmake_options(name))}"
        )
    elif "LGPL" in LICENSES[name]:
        lines.append("It is the distribution's own build, whose options are in that source's debian/rules.")
    return "\n    ".join(lines) + "\n"


class Bundle:
    def __init__(self, folder: Path) -> None:
        self.libraries = folder / "lib"
        self.notices = folder / "licenses"
        self.libraries.mkdir()
        self.notices.mkdir()
        self.credits: dict[str, str] = {}

    def add(self, file_name: str) -> None:
        # Abseil comes in many parts, such as libabsl_base.
        name = re.split(r"\.so|_", file_name)[0]
        if name not in LICENSES:
            raise SystemExit(f"The packages would need {file_name}, whose license has not been read.")
        installed = (SYSTEM / file_name).resolve()
        copy = self.libraries / (PREFIX + output("patchelf", "--print-soname", installed))
        if copy.exists():
            return
        package = output("dpkg", "--search", f"*/{SYSTEM.name}/{installed.name}").partition(":")[0]
        source, version = debian_sources.source_of(package)
        original = installed
        if name in debian_sources.OPTIONS:
            original, version = debian_sources.build(name, CACHE)
        shutil.copyfile(original, copy)
        output("patchelf", "--set-soname", copy.name, copy)
        shutil.copyfile(f"/usr/share/doc/{package}/copyright", self.notices / f"{name}.txt")
        self.credits[name] = credit(name, source, version)
        if name == "librav1e":
            names, texts = crate_notices("rav1e", installed, CACHE / f"crates-{version}")
            self.credits[name] += (
                "    It holds these Rust crates, whose notices are in rust-crates.txt:\n" + names
            )
            (self.notices / "rust-crates.txt").write_text(texts)
        self.add_needs_of(copy)

    def add_needs_of(self, library: Path) -> None:
        for needed in output("patchelf", "--print-needed", library).split():
            if not FROM_THE_MACHINE.match(needed):
                self.add(needed)
                output("patchelf", "--replace-needed", needed, PREFIX + needed, library)
        # The older kind of run path wins over LD_LIBRARY_PATH.
        output("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", library)

    def finish_notices(self) -> None:
        for name in ("Apache-2.0", "LGPL-3", "GPL-3"):
            shutil.copyfile(f"/usr/share/common-licenses/{name}", self.notices / f"{name}.txt")
        opening = NOTICE.format(system=platform.freedesktop_os_release()["PRETTY_NAME"])
        (self.notices / "NOTICE.txt").write_text(opening + "".join(sorted(self.credits.values())))


def make_bundle(folder: Path, library_name: str) -> Bundle:
    bundle = Bundle(folder)
    library, loader = bundle.libraries / library_name, folder / "bundled.o"
    output("cc", "-c", "-O2", "-fPIC", "-Wall", "-Werror", ROOT / "tools/packaging/bundled.c", "-o", loader)
    # Node exports a zlib of its own, which would take a shared one's place, and write other bytes into a PNG.
    output(ROOT / "tools/packaging/link-library", library, loader, SYSTEM / "libz.a")
    shutil.copyfile("/usr/share/doc/zlib1g-dev/copyright", bundle.notices / "zlib.txt")
    bundle.add_needs_of(library)
    optional = output("bash", "-c", "source tools/lib/install.sh && optional_libraries", folder=ROOT)
    for codec in sorted(set(optional.split()) - NOT_BUNDLED):
        bundle.add(f"lib{codec}.so")
    bundle.finish_notices()
    return bundle
