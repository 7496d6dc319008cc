"""Gathers the C library, its codecs and their license notices, for the wheel and the Node package."""

import platform
import re
import shlex
import shutil
from pathlib import Path

import debian_sources
from debian_sources import output

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".build/wheel"
SYSTEM = Path(f"/usr/lib/{platform.machine()}-linux-gnu")
# Starts each library's file name, so that the loader never takes Pillow's copy or the machine's for ours.
PREFIX = "gallerybg-"
# Of the libraries that the shims load on first use, these are left to the machine.
NOT_BUNDLED = {"avcodec", "jxl", "sqlite3", "openjp2", "raw_r"}
# What manylinux lets a wheel take from the machine.
FROM_THE_MACHINE = re.compile(r"(lib(c|m|dl|pthread|rt|z|gcc_s|stdc\+\+)\.so|ld-linux)")
# Debian's libavif also links two more AV1 encoders and another decoder. The shims ask it for libaom by name,
# so these are never called, and are left out.
UNUSED_CODECS = re.compile(r"lib(SvtAv1Enc|rav1e|gav1)\.so")
# Nothing else is bundled, so a new dependency stops the build until someone has read its license.
LICENSES = {
    "libLerc": "Apache-2.0",
    "libaom": "BSD-2-Clause",
    "libavif": "BSD-2-Clause",
    "libdav1d": "BSD-2-Clause",
    "libde265": "LGPL-3.0-or-later",
    "libdeflate": "MIT",
    "libexpat": "MIT",
    "libgif": "MIT",
    "libheif": "LGPL-3.0-or-later",
    "libisal": "BSD-3-Clause",
    "libjpeg": "IJG AND BSD-3-Clause AND Zlib",
    "liblcms2": "MIT",
    "liblzma": "0BSD or public domain",
    "libpng16": "libpng-2.0",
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
libavif's links to SVT-AV1, rav1e and libgav1 lead to libunused-codecs, which holds none of their code.

HEIC is covered by patents in some countries, since its pictures are coded with HEVC (H.265). That is why
other packages leave it out. This one reads HEIC with libde265 and libheif, and comes with no license for
those patents. Find out whether your use needs one. To do without HEIC, delete those two files from lib/.
Every other format still works.

"""


def credit(name: str, source: str, version: str) -> str:
    lines = [f"{name} ({LICENSES[name]}): {source} {version}"]
    if "LGPL" in LICENSES[name]:
        lines.append(
            f"Its exact source, with the distribution's patches: {debian_sources.address(source, version)}"
        )
    if name in debian_sources.OPTIONS:
        command = shlex.join(["cmake", *debian_sources.cmake_options(name)])
        lines.append(f"Rebuilt from that, unchanged, with the flags of dpkg-buildflags and: {command}")
    elif "LGPL" in LICENSES[name]:
        lines.append("It is the distribution's own build, whose options are in that source's debian/rules.")
    return "\n    ".join(lines) + "\n"


def symbols(library: Path, which: str) -> set[str]:
    return set(output("nm", "--dynamic", "--format=just-symbols", which, library).split())


class Bundle:
    def __init__(self, folder: Path) -> None:
        self.libraries = folder / "lib"
        self.notices = folder / "licenses"
        self.libraries.mkdir()
        self.notices.mkdir()
        self.credits: dict[str, str] = {}

    def add(self, file_name: str) -> None:
        name = file_name.partition(".so")[0]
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
            original, version = debian_sources.build(name, source, version, CACHE)
        shutil.copyfile(original, copy)
        output("patchelf", "--set-soname", copy.name, copy)
        shutil.copyfile(f"/usr/share/doc/{package}/copyright", self.notices / f"{name}.txt")
        self.credits[name] = credit(name, source, version)
        self.add_needs_of(copy)

    def add_needs_of(self, library: Path) -> None:
        needs = output("patchelf", "--print-needed", library).split()
        unused = [needed for needed in needs if UNUSED_CODECS.match(needed)]
        for needed in needs:
            if needed not in unused and not FROM_THE_MACHINE.match(needed):
                self.add(needed)
                output("patchelf", "--replace-needed", needed, PREFIX + needed, library)
        if unused:
            self.unlink(unused, library)
        # DT_RPATH wins over LD_LIBRARY_PATH, whereas the newer DT_RUNPATH does not.
        output("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", library)

    def unlink(self, codecs: list[str], library: Path) -> None:
        """Cuts a library's links to codecs that it never calls.

        The loader still wants an address for each of their functions, so a tiny library supplies the names.
        """
        offered = set().union(*(symbols(SYSTEM / codec, "--defined-only") for codec in codecs))
        wanted = sorted(offered & symbols(library, "--undefined-only"))
        source = self.libraries.parent / "unused-codecs.c"
        source.write_text("".join(f"void {name}(void) {{ __builtin_trap(); }}\n" for name in wanted))
        names = self.libraries / f"{PREFIX}libunused-codecs.so"
        output("cc", "-shared", "-fPIC", "-nostdlib", "-s", f"-Wl,-soname,{names.name}", source, "-o", names)
        for codec in codecs:
            output("patchelf", "--remove-needed", codec, library)
        output("patchelf", "--add-needed", names.name, library)

    def finish_notices(self) -> None:
        for name in ("Apache-2.0", "LGPL-3", "GPL-3"):
            shutil.copyfile(f"/usr/share/common-licenses/{name}", self.notices / f"{name}.txt")
        opening = NOTICE.format(system=platform.freedesktop_os_release()["PRETTY_NAME"])
        (self.notices / "NOTICE.txt").write_text(opening + "".join(sorted(self.credits.values())))


def make_bundle(folder: Path, library_name: str) -> Bundle:
    bundle = Bundle(folder)
    library, additions = bundle.libraries / library_name, folder / "bundled.o"
    # Without -fno-builtin, the compiler may turn the `cabs` in that file's `hypot` back into `hypot`.
    compiler = ["cc", "-c", "-O2", "-fno-builtin", "-fPIC", "-Wall", "-Werror"]
    output(*compiler, ROOT / "tools/packaging/bundled.c", "-o", additions)
    # Node exports a zlib of its own, which would take a shared one's place, and write other bytes into a PNG.
    output(ROOT / "tools/packaging/link-library", library, additions, SYSTEM / "libz.a")
    shutil.copyfile("/usr/share/doc/zlib1g-dev/copyright", bundle.notices / "zlib.txt")
    bundle.add_needs_of(library)
    optional = output("bash", "-c", "source tools/lib/install.sh && optional_libraries", folder=ROOT)
    for codec in sorted(set(optional.split()) - NOT_BUNDLED):
        bundle.add(f"lib{codec}.so")
    bundle.finish_notices()
    return bundle
