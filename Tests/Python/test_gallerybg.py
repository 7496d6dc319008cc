"""The installed package.

tools/check-python lays out images/, data/ and the command's expected.jsonl for it.
"""

import io
import itertools
import json
import multiprocessing
import os
import pickle
import struct
import subprocess
import sys
import threading
import zlib
from pathlib import Path

import gallerybg
import pytest


def flat_png(red, green, blue, side=8):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = (b"\0" + bytes([red, green, blue]) * side) * side
    header = struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(rows))
        + chunk(b"IEND", b"")
    )


PNG = flat_png(16, 32, 48)


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)


def test_gives_the_commands_records(capfd):
    expected = [json.loads(line) for line in Path("expected.jsonl").read_text().splitlines()]
    assert {record.get("format") for record in expected} >= {
        "jpeg",
        "png",
        "webp",
        "heic",
        "avif",
        "gif",
        "tiff",
    }
    records = gallerybg.analyze_many((record["path"] for record in expected), include="all", palette=4)
    for record, wanted in zip(records, expected, strict=True):
        assert record.to_dict() == wanted
    assert capfd.readouterr() == ("", "")


def test_takes_paths_bytes_and_files(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.png")
    path.write_bytes(PNG)
    with path.open("rb") as file:
        for source in (path, str(path), PNG, bytearray(PNG), memoryview(PNG), io.BytesIO(PNG), file):
            record = gallerybg.analyze(source)
            assert (record.hex, record.width, record.rgb, record.thumbhash) == (
                "#102030",
                8,
                [16, 32, 48],
                None,
            )
    assert gallerybg.analyze(path).path == str(path)


def test_options_mirror_the_command(tmp_path):
    assert gallerybg.analyze(PNG, ignore=["#fff", "#102030:0"]).status == "empty"
    record = gallerybg.analyze(
        PNG, region=(0, 0, 0.5, 1), palette=2, exact=True, include={"accent"}, tone="light"
    )
    assert (record.palette, record.accent) == ([("#102030", 1)], "#102030")
    assert record.toned_accent == gallerybg.Background(["#102030"], 1, tone="light").color_at(0)
    gallerybg.analyze("images/5-snow.png", cache=tmp_path / "colors.db")
    assert b"5-snow.png" in (tmp_path / "colors.db").read_bytes()


@pytest.mark.parametrize(
    "source, options, code",
    [
        ("missing.jpg", {}, "not-found"),
        ("a\0b", {}, "unreadable"),
        (b"", {}, "not-an-image"),
        (PNG[:20], {}, "truncated"),
        (PNG, {"max_pixels": 9}, "too-large"),
    ],
)
def test_a_bad_image_raises_its_code(source, options, code):
    with pytest.raises(gallerybg.ImageError) as raised:
        gallerybg.analyze(source, **options)
    assert pickle.loads(pickle.dumps(raised.value)).code == code
    assert next(gallerybg.analyze_many([source], **options)).error.code == code


def test_a_bad_argument_raises_at_once():
    with pytest.raises(ValueError, match="^max_pixels takes"):
        gallerybg.analyze_many([], max_pixels=0)
    with pytest.raises(TypeError, match="'colour'"):
        gallerybg.analyze(PNG, colour=1)
    with pytest.raises(TypeError, match="^ignore takes"):
        gallerybg.analyze(PNG, ignore=(255, 255, 255))
    with pytest.raises(TypeError, match="binary mode"):
        gallerybg.analyze(io.StringIO("text"))
    with pytest.raises(TypeError, match="use analyze"):
        gallerybg.analyze_many("images")
    with pytest.raises(ValueError, match="page_width is required"):
        gallerybg.Background(["#000"])


def test_a_batch_is_lazy_and_in_order():
    numbers = itertools.count()
    records = gallerybg.analyze_many((flat_png(n % 256, 0, 0, 300 if n % 7 else 1) for n in numbers), jobs=3)
    assert [record.rgb[0] for record in itertools.islice(records, 50)] == list(range(50))
    assert next(numbers) < 70


def test_a_failing_iterable_costs_no_record():
    records = gallerybg.analyze_many([PNG, PNG, 7])
    assert [next(records).hex, next(records).hex] == ["#102030"] * 2
    with pytest.raises(TypeError, match="not int"):
        next(records)


def test_ctrl_c_stops_a_batch():
    done = run("""
import gallerybg, itertools, os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs start out ignoring it.
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
for record in gallerybg.analyze_many(itertools.repeat("images/5-snow.png")): pass
""")
    assert done.stderr.strip().endswith("KeyboardInterrupt")


def test_other_threads_run_during_a_call():
    # With the switch interval this long, only a call that releases the GIL lets this thread go on.
    large = flat_png(1, 2, 3, 6000)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker = threading.Thread(target=gallerybg.analyze, args=[large])
        worker.start()
        assert worker.is_alive()
    finally:
        sys.setswitchinterval(interval)
    worker.join()


def test_forked_workers_beside_a_running_batch():
    running = gallerybg.analyze_many(itertools.repeat("images/5-snow.png"))
    first = next(running)
    with multiprocessing.get_context("fork").Pool(3) as pool:
        assert pool.map_async(gallerybg.analyze, ["images/5-snow.png"] * 6).get(120) == [first] * 6


def test_a_batch_does_not_hang_in_a_forked_child():
    done = run("""
import gallerybg, os
records = gallerybg.analyze_many(["images/5-snow.png"] * 30, jobs=1)
next(records)
os.wait() if os.fork() else list(records)
""")
    assert "began before a fork" in done.stderr


def test_the_memory_budget_refuses_what_cannot_fit():
    from_budget = run("""
import gallerybg
gallerybg.set_memory_budget(1 << 20)
records = gallerybg.analyze_many(["data/large.webp", "data/photo.jpg"])
print(*[record.error and record.error.code for record in records])
""")
    assert from_budget.stdout == "out-of-resources None\n"


def test_background():
    background = gallerybg.Background(["#000", "#f00", "#00f"], page_width=390)
    assert [background.color_at(x) for x in (-50, 540, 1e9, float("nan"))] == [
        "#000000",
        "#9d0062",
        "#0000ff",
        "#000000",
    ]
    assert pickle.loads(pickle.dumps(background)).color_at(540) == "#9d0062"
    assert (background.text_at(0), background.position_at(585)) == ("#ffffff", (1, 2, 0.5, 2))
    assert gallerybg.Background(["#000", None, "#888"], stops=[0, 10, 40]).color_at(25) == "#666666"
