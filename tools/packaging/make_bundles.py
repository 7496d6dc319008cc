"""Builds the wheel and the Node package, which carry their own codecs. tools/package runs it.

Usage: make_bundles.py DIR NODE_HEADERS
"""

import json
import platform
import re
import shutil
import sys
import tempfile
from pathlib import Path

from bundle import ROOT, Bundle, make_bundle
from debian_sources import output

sys.path.append(str(ROOT / "Sources/Python"))
import build_backend  # noqa: E402

NODE_PROCESSORS = {"x86_64": "x64", "aarch64": "arm64"}


def write_wheel(bundle: Bundle, work: Path, destination: Path) -> Path:
    # The tag is whatever auditwheel finds that the libraries' symbols allow.
    draft = build_backend.write_wheel(work, bundle.libraries, build_backend.LOCAL_PLATFORM)
    report = output("auditwheel", "show", draft)
    tag = re.search(r'following\s+platform\s+tag:\s+"(manylinux\w+)"', report)
    if not tag:
        raise SystemExit(f"The wheel fits no manylinux tag:\n{report}")
    return build_backend.write_wheel(destination, bundle.libraries, tag[1], bundle.notices)


def write_node_package(bundle: Bundle, work: Path, destination: Path, headers: str) -> Path:
    sources, package = ROOT / "Sources/Node", work / "package"
    shutil.copytree(sources, package, ignore=shutil.ignore_patterns("*.c"))
    shutil.copytree(bundle.libraries, package / "lib")
    shutil.copytree(bundle.notices, package / "licenses")
    shutil.copyfile(ROOT / "docs/node.md", package / "README.md")

    compiler = ["cc", "-shared", "-O2", "-fPIC", "-s", "-Wall", "-Wextra", "-Werror", "-isystem", headers]
    compiler += [f"-I{ROOT}/Sources/CGalleryInterface/include", "-Wl,--disable-new-dtags,-rpath,$ORIGIN"]
    output(
        *compiler,
        sources / "addon.c",
        package / "lib" / build_backend.LIBRARY,
        "-o",
        package / "lib/gallerybg.node",
    )

    version, processor = build_backend.version(), NODE_PROCESSORS[platform.machine()]
    description = json.loads((sources / "package.json").read_text()) | {
        "version": version,
        "cpu": [processor],
    }
    (package / "package.json").write_text(json.dumps(description, indent=2) + "\n")
    archive = destination / f"gallerybg-{version}-linux-{processor}.tgz"
    output(
        "tar",
        "--create",
        "--gzip",
        "--owner=0",
        "--group=0",
        "--sort=name",
        "--file",
        archive,
        "package",
        folder=work,
    )
    return archive


def main() -> None:
    destination, headers = Path(sys.argv[1]).resolve(), sys.argv[2]
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        bundle = make_bundle(work, build_backend.LIBRARY)
        print(write_wheel(bundle, work, destination))
        print(write_node_package(bundle, work, destination, headers))


if __name__ == "__main__":
    main()
