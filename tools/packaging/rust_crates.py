"""The Rust crates inside a library.

Debian's package does not list them, so they come from the crates' manifests, and the paths in the library.
"""

import re
from pathlib import Path
from typing import Any

import tomllib
from debian_sources import output

STANDARD_LIBRARY = "        the Rust standard library (MIT OR Apache-2.0)\n"


def unpacked(crate: str, cache: Path) -> Path | None:
    """None for a crate that the distribution lacks, such as those for Windows."""
    package = f"librust-{crate}-dev"
    folder = cache / package
    if not folder.exists():
        if not re.search(r"Candidate: \d", output("env", "LC_ALL=C", "apt-cache", "policy", package)):
            return None
        output("apt-get", "download", package, folder=cache)
        output("dpkg", "-x", next(cache.glob(f"{package}_*.deb")), folder)
    return folder


def needs(manifest: dict[str, Any]) -> set[str]:
    targets = [
        table
        for name, table in manifest.get("target", {}).items()
        if re.search("unix|linux|not.windows", name)
    ]
    return {
        need.get("package", name)
        for table in [manifest, *targets]
        for name, need in table.get("dependencies", {}).items()
        if not need.get("optional")
    }


def crate_notices(root: str, library: Path, cache: Path) -> tuple[str, str]:
    """A line for each crate with its license, and all their notices."""
    cache.mkdir(parents=True, exist_ok=True)
    named = {name.decode() for name in re.findall(rb"registry/([\w-]+?)-\d+\.\d", library.read_bytes())}
    waiting = {root, *named}
    found: dict[str, tuple[str, str]] = {}
    while waiting:
        name = waiting.pop()
        crate = name.replace("_", "-")
        if crate in found:
            continue
        folder = unpacked(crate, cache)
        if not folder:
            if name in named or name == root:
                raise SystemExit(f"{library.name} holds the crate {name}, whose notice cannot be fetched.")
            continue
        manifest = tomllib.loads(next(folder.glob("usr/share/cargo/registry/*/Cargo.toml")).read_text())
        notice = next(folder.glob("usr/share/doc/*/copyright")).read_text()
        found[crate] = (f"        {name} ({manifest['package']['license']})\n", f"==== {name}\n\n{notice}\n")
        waiting |= needs(manifest)
    lines, notices = zip(*sorted(found.values()), strict=True)
    return "".join(lines) + STANDARD_LIBRARY, "".join(notices)
