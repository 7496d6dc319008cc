"""Runs whole processes, and measures their time, memory and accuracy."""

import json
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from corpus import ROOT

BINARY = ROOT / ".build/static/release/gallerybg"
Command = Sequence[str | Path]


@dataclass
class Timing:
    seconds: float
    output: str


def timed(command: Command) -> Timing:
    start = time.perf_counter()
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    return Timing(time.perf_counter() - start, done.stdout)


def peak_megabytes(command: Command) -> float:
    """A command's peak memory, by GNU time. A direct child of Python would count Python's memory too."""
    with tempfile.NamedTemporaryFile("r") as report:
        timed(["/usr/bin/time", "-f", "%M", "-o", report.name, *command])
        return int(report.read()) * 1024 / 1e6


def analyze(paths: Sequence[Path], *options: str) -> Command:
    return [BINARY, "analyze", "--jobs", "2", "--format", "jsonl", *options, *paths]


def largest_error(paths: Sequence[Path], *options: str) -> tuple[float, str]:
    """The default mode's largest difference from --exact, in levels, and the file that has it."""
    fast, exact = (
        map(json.loads, timed(analyze(paths, *options, *mode)).output.splitlines())
        for mode in ([], ["--exact"])
    )
    return max(
        (abs(first - second), Path(estimate["path"]).name)
        for estimate, truth in zip(fast, exact, strict=True)
        for first, second in zip(estimate["rgb"], truth["rgb"], strict=True)
    )
