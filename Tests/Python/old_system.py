"""Reads and writes each format with the wheel. `tools/check glibc` runs this on glibc 2.34."""

import json
import os
from pathlib import Path

import gallerybg

assert os.confstr("CS_GNU_LIBC_VERSION") == "glibc 2.34"

records = map(json.loads, Path("expected.jsonl").read_text().splitlines())
expected = {record["path"]: record for record in records}
fixtures = sorted(Path("data").glob("*.*"))
assert fixtures
for record in gallerybg.analyze_many(fixtures, include="all", palette=4):
    assert record.to_dict() == expected[record.path], record.path

formats = ["jpeg", "png", "webp", "avif"]
sea = gallerybg.analyze("images/2-sea.jpg", thumbnails=200, thumbnail_format=formats)
assert [gallerybg.analyze(thumbnail.data).format for thumbnail in sea.thumbnails] == formats

# Reading XMP takes Expat.
title = '<dc:title xmlns:dc="http://purl.org/dc/elements/1.1/">Sea</dc:title>'
rdf = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
Path("images/2-sea.xmp").write_text(
    f'<rdf:RDF xmlns:rdf="{rdf}"><rdf:Description>{title}</rdf:Description></rdf:RDF>'
)
assert gallerybg.analyze("images/2-sea.jpg", metadata=True).title == "Sea"

# A tone and a blend in Oklch take `hypot`. The midpoint of red and red is red.
assert gallerybg.Background(["#f00", "#f00"], page_width=2, space="oklch").color_at(1) == "#ff0000"
