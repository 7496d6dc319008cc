"""Builds the wheel that carries its own codecs. Usage: make_wheel.py DIR, which tools/package runs."""

import platform
import re
import shutil
import sys
import tempfile
from pathlib import Path

import debian_sources
from debian_sources import output

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "Sources/Python"))
import build_backend  # noqa: E402

SYSTEM = Path(f"/usr/lib/{platform.machine()}-linux-gnu")
# Each library gets this before its name, so that it cannot be mistaken for Pillow's copy or the machine's.
PREFIX = "gallerybg-"
LOADED_ON_FIRST_USE = "libavif libde265 libgif libheif libisal liblcms2 libtiff libwebp".split()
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
This wheel carries the libraries below, each as a file of its own in gallerybg/lib that you may replace.
The source of each is the Debian source package that is named.
Those packages' notices are in this folder. They also cover programs and packaging that are not in this wheel.
The LGPL is written as additions to the GPL, which is why both texts are here.

This software is based in part on the work of the Independent JPEG Group.
libgallerybg holds the Swift runtime: Apache-2.0 with the Runtime Library Exception,
https://swift.org/LICENSE.txt.

"""


class Bundle:
    def __init__(self, folder: Path) -> None:
        self.libraries = folder / "lib"
        self.notices = folder / "licenses"
        self.libraries.mkdir()
        self.notices.mkdir()
        self.credits: set[str] = set()

    def add(self, file_name: str) -> None:
        # Abseil comes in many parts, such as libabsl_base.
        name = re.split(r"\.so|_", file_name)[0]
        if name not in LICENSES:
            raise SystemExit(f"The wheel would need {file_name}, whose license has not been read.")
        installed = (SYSTEM / file_name).resolve()
        copy = self.libraries / (PREFIX + output("patchelf", "--print-soname", installed))
        if copy.exists():
            return
        package = output("dpkg", "--search", f"*/{SYSTEM.name}/{installed.name}").partition(":")[0]
        source, version = debian_sources.source_of(package)
        original = installed
        if name in debian_sources.OPTIONS:
            original, version = debian_sources.build(name, ROOT / ".build/wheel")
        shutil.copyfile(original, copy)
        output("patchelf", "--set-soname", copy.name, copy)
        shutil.copyfile(f"/usr/share/doc/{package}/copyright", self.notices / f"{name}.txt")
        self.credits.add(f"{name} ({LICENSES[name]}): {source} {version}\n")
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
        (self.notices / "NOTICE.txt").write_text(NOTICE + "".join(sorted(self.credits)))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        bundle = Bundle(work)
        library = bundle.libraries / build_backend.LIBRARY
        output(
            "cc",
            "-c",
            "-O2",
            "-fPIC",
            "-Wall",
            "-Werror",
            ROOT / "tools/wheel/bundled.c",
            "-o",
            work / "bundled.o",
        )
        output(ROOT / "tools/link-library", library, work / "bundled.o")
        bundle.add_needs_of(library)
        for codec in LOADED_ON_FIRST_USE:
            bundle.add(f"{codec}.so")
        bundle.finish_notices()

        # The tag is whatever auditwheel finds that the libraries' symbols allow.
        draft = build_backend.write_wheel(work, bundle.libraries, build_backend.LOCAL_PLATFORM)
        report = output("auditwheel", "show", draft)
        tag = re.search(r'following\s+platform\s+tag:\s+"(manylinux\w+)"', report)
        if not tag:
            raise SystemExit(f"The wheel fits no manylinux tag:\n{report}")
        print(build_backend.write_wheel(Path(sys.argv[1]), bundle.libraries, tag[1], bundle.notices))


if __name__ == "__main__":
    main()
