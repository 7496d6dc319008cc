"""Tests the installed package.

`tools/check python` lays out images/, data/ and the command's expected.jsonl for it.
"""

import gzip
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
import time
import typing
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
    with pytest.raises(ValueError, match="more than 0"):
        gallerybg.set_memory_budget(-1)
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


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp", "avif"])
def test_writes_thumbnails(kind, capfd):
    record = gallerybg.analyze(flat_png(200, 100, 50, 64), thumbnails=[16, 99], thumbnail_format=kind)
    assert [copy[:3] for copy in record.thumbnails] == [(16, 16, kind), (64, 64, kind)]
    assert gallerybg.analyze(record.thumbnails[0].data).rgb == pytest.approx([200, 100, 50], abs=3)
    assert pickle.loads(pickle.dumps(record)).thumbnails == record.thumbnails
    assert capfd.readouterr() == ("", "")


def test_makes_widths_and_crops_in_several_formats(tmp_path):
    options = {"thumbnails": ["32w", "8x4"], "thumbnail_format": ["webp", "jpeg:85"], "focus": (0.2, 1)}
    upload = flat_png(200, 100, 50, 64)
    made = gallerybg.analyze(upload, keep_credits=True, thumbnail_backdrop="#fff", **options).thumbnails
    assert [one[:3] for one in made] == [(32, 32, "webp"), (32, 32, "jpeg"), (8, 4, "webp"), (8, 4, "jpeg")]
    assert {one.path for one in made} == {None}
    with pytest.raises(TypeError, match="no dictionary"):
        gallerybg.analyze(upload, thumbnails=9, thumbnail_format={"webp": 20})
    record = gallerybg.analyze(upload, thumbnail_folder=tmp_path / "small", **options)
    assert gallerybg.Record.from_dict(record.to_dict()) == record
    stored = record.thumbnails
    assert {one.data for one in stored} == {b""}
    assert [Path(one.path).read_bytes() for one in stored] == [one.data for one in made]


def test_tells_an_animation_unasked():
    frame = b",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"
    head = b"GIF89a\1\0\1\0\x80\0\0\xff\0\0\0\0\0"
    assert gallerybg.analyze(head + frame + frame + b";").animated is True
    assert gallerybg.analyze(head + frame + b";").animated is False


def test_reads_metadata_on_request():
    text = b"tEXtTitle\0Pier"
    chunk = struct.pack(">I", len(text) - 4) + text + struct.pack(">I", zlib.crc32(text))
    titled = PNG[:33] + chunk + PNG[33:]
    assert gallerybg.analyze(titled, metadata=True).title == "Pier"
    assert gallerybg.analyze(titled).title is None


def test_a_video_is_refused_by_its_start():
    class Video(io.RawIOBase):
        given = 0

        def read(self, size=-1):
            assert size > 0
            self.given += size
            return b"\0\0\0\x14ftypisom\0\0\0\0mp42".ljust(size, b"\0")

    video = Video()
    with pytest.raises(gallerybg.ImageError, match="video"):
        gallerybg.analyze(video)
    assert video.given <= 1 << 20


def test_every_kind_of_file_is_read_from_where_it_stands(tmp_path):
    class WholeOnly:
        def read(self):
            return PNG

    (tmp_path / "offset").write_bytes(b"abc" + PNG)
    (tmp_path / "packed").write_bytes(gzip.compress(PNG))
    with (tmp_path / "offset").open("rb") as offset, gzip.open(tmp_path / "packed") as packed:
        offset.read(3)
        for file in offset, packed, WholeOnly(), io.BytesIO(PNG + bytes(3 << 20)):
            assert gallerybg.analyze(file) == gallerybg.analyze(PNG)


def test_a_file_on_disk_is_not_loaded(tmp_path):
    with (tmp_path / "long.png").open("wb") as file:
        file.write(PNG)
        file.truncate(2 << 30)
    done = run(f"""
import gallerybg, resource
resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
print(gallerybg.analyze(open({file.name!r}, "rb")).hex)
""")
    assert done.stdout == "#102030\n"


def test_a_timeout_stops_the_work():
    large = flat_png(1, 2, 3, 9000)
    with pytest.raises(TimeoutError) as raised:
        gallerybg.analyze(large, method="linear", timeout=0.001)
    assert pickle.loads(pickle.dumps(raised.value)).code == "timed-out"
    assert isinstance(raised.value, gallerybg.ImageError)
    assert next(gallerybg.analyze_many([large], method="linear", timeout=0.001)).error.code == "timed-out"
    assert gallerybg.analyze(PNG, timeout=600).hex == "#102030"


def test_a_call_past_its_time_never_succeeds(monkeypatch):
    # With its timer disabled, the call behaves like one that cannot be stopped.
    monkeypatch.setattr(threading.Timer, "start", lambda _: None)
    with pytest.raises(TimeoutError):
        gallerybg.analyze(flat_png(1, 2, 3, 2000), thumbnails=[2000], timeout=1e-6)


def test_other_threads_run_while_a_fork_waits():
    from gallerybg._forks import gate

    is_inside, steps = threading.Event(), []

    def call():
        with gate.call():
            is_inside.set()
            # This thread sees the waiting fork only if it can run during that wait.
            while not gate._forks:
                time.sleep(0.001)
            steps.append("call")

    threading.Thread(target=call, daemon=True).start()
    is_inside.wait()
    if not (child := os.fork()):
        os._exit(gallerybg.analyze(PNG).width)
    assert steps == ["call"] and os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 8


def test_a_signal_handler_may_fork_during_a_call():
    done = run("""
import os
from gallerybg._forks import gate
with gate.call():
    child = os.fork()
print(os.wait()[1]) if child else os._exit(0)
""")
    assert done.stdout == "0\n"


def test_takes_an_array():
    rgba = memoryview(bytes([255, 0, 0, 255, 0, 0, 255, 0] * 3)).cast("B", (3, 2, 4))
    record = gallerybg.analyze(rgba, thumbnails=2)
    assert (record.hex, record.coverage, record.width, record.height, record.format) == (
        "#ff0000",
        0.5,
        2,
        3,
        None,
    )
    assert record.thumbnails[0].format == "png"
    assert gallerybg.analyze(memoryview(struct.pack("2H", 0, 257 * 100)).cast("H", (1, 2))).hex == "#323232"
    with pytest.raises(TypeError, match="use analyze"):
        gallerybg.analyze_many(rgba)
    with pytest.raises(TypeError, match="uint8"):
        gallerybg.analyze(memoryview(bytes(16)).cast("f", (2, 2)))


def test_a_record_is_rebuilt_from_its_dictionary():
    for record in gallerybg.analyze_many([PNG, b"", "images/6-emblem.png"], include="all", palette=2):
        rebuilt = gallerybg.Record.from_dict(json.loads(json.dumps(record.to_dict(), sort_keys=True)))
        assert rebuilt == record and hash(rebuilt) == hash(record)


def test_type_hints_resolve_and_name_only_real_choices():
    for function in gallerybg.analyze, gallerybg.analyze_many, gallerybg.Background.__init__:
        assert "return" in typing.get_type_hints(function)
    options = typing.get_type_hints(gallerybg.Options)
    for name in "include", "formats", "region", "method", "tone":
        choices = typing.get_args(typing.get_args(options[name])[0])
        assert len(choices) > 1 and all(gallerybg.analyze_many([], **{name: choice}) for choice in choices)
