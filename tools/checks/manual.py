"""Checks that the manual matches the product. Usage: manual.py BINARY

Runs every `sh` block and the help's examples.
Compares every `console` block with what it prints.
Builds and runs every `swift` block in a package that depends on the last commit by a local git URL.
The blocks of the released manual count too, since programs that follow it must keep working.
Blocks of `bash` are set-up, and are not run. Other checks take those in C, Python, JavaScript and HTML,
and those that import GalleryUI.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RELEASED = "cd6880f21cfa378a34144e00a9c1298c6014b33a"
PRODUCTS = {"GalleryColor", "GalleryFoundation", "GalleryImaging", "GalleryMotion", "GalleryPreview"}


def git(*arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, capture_output=True, text=True).stdout


def blocks(language: str) -> list[str]:
    """The code blocks in one language, from today's pages and the released ones, without repeats."""
    released = git("ls-tree", "--name-only", RELEASED, "README.md", "docs/").split()
    texts = [page.read_text() for page in PAGES]
    texts += [git("show", f"{RELEASED}:{name}") for name in released if name.endswith(".md")]
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.M | re.S)
    return list(dict.fromkeys(block for text in texts for block in pattern.findall(text)))


def shell(script: str, folder: Path) -> str:
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], cwd=folder, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"This failed:\n{script}\n{done.stdout}{done.stderr}")
    return done.stdout


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def check_links() -> int:
    pages = [*PAGES, ROOT / "CHANGELOG.md"]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([^):]+)\)", page.read_text())]
    for page, link in links:
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            sys.exit(f"{page.name} links to {link}, which does not exist")
    return len(links)


def check_commands(folder: Path) -> int:
    commands = re.findall(r"^  ([a-z]+)  ", shell("gallerybg help", folder), re.M)
    helps = {command: shell(f"gallerybg help {command}", folder) for command in commands}
    reference = (ROOT / "docs/commands.md").read_text()
    for option in {
        option for text in helps.values() for option in re.findall(r"^ .{4} (--[a-z-]+)", text, re.M)
    }:
        if not re.search(rf"{option}\b", reference):
            sys.exit(f"docs/commands.md does not mention {option}")
    scripts = blocks("sh") + [
        line for text in helps.values() for line in re.findall(r"^  (gallerybg .*)", text, re.M)
    ]
    transcripts = [
        found
        for block in blocks("console")
        for found in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M)
    ]
    for script, expected in transcripts:
        if (output := shell(f"exec 2>&1; {script}", folder)) != expected:
            sys.exit(f"{script}\nprints:\n{output}but the manual says:\n{expected}")
    for script in scripts:
        shell(script, folder)
    return len(scripts) + len(transcripts)


def check_swift(folder: Path) -> int:
    examples = [block for block in blocks("swift") if re.match(r"import (?!GalleryUI)", block)]
    imports = [PRODUCTS & set(re.findall(r"^import (\w+)", example, re.M)) for example in examples]
    if missing := PRODUCTS.difference(*imports):
        sys.exit(f"No example uses {', '.join(missing)}")
    targets = []
    for index, (example, products) in enumerate(zip(examples, imports, strict=True)):
        source = folder / f"consumer/Sources/Example{index}/main.swift"
        source.parent.mkdir(parents=True)
        source.write_text(example)
        uses = ", ".join(f'.product(name: "{product}", package: "gallerybg")' for product in sorted(products))
        targets.append(f'.executableTarget(name: "Example{index}", dependencies: [{uses}])')
    shell(f"git init -q gallerybg && git -C gallerybg fetch -q '{ROOT}' HEAD:published", folder)
    (folder / "consumer/Package.swift").write_text(
        "// swift-tools-version: 6.0\nimport PackageDescription\n"
        'let package = Package(name: "consumer", dependencies: [.package('
        f'url: "{folder.as_uri()}/gallerybg", '
        f'branch: "published")], targets: [{", ".join(targets)}])\n'
    )
    shell("swift build --package-path consumer", folder)
    for index, example in enumerate(examples):
        output = shell(f"consumer/.build/debug/Example{index}", folder)
        for promised in re.findall(r"^\s*print\(.*// (.*)", example, re.M):
            if promised not in output.splitlines():
                sys.exit(f"This example does not print {promised}:\n{example}\nIt prints:\n{output}")
    return len(examples)


def main() -> None:
    os.environ["PATH"] = f"{Path(sys.argv[1]).resolve().parent}:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The README's first example copies these to images/, which the other examples read.
        samples = shutil.copytree(ROOT / "SampleImages", folder / "SampleImages")
        (folder / "list.txt").write_text("".join(f"{path}\n" for path in sorted(samples.iterdir())))
        links, commands, examples = check_links(), check_commands(folder), check_swift(folder)
    print(f"{links} links, {commands} commands and {examples} Swift examples hold.")


if __name__ == "__main__":
    main()
