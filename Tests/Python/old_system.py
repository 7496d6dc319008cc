"""Uses every codec that the wheel carries. `tools/check glibc` runs this on the oldest supported system."""

import json
import os
from pathlib import Path

import gallerybg

assert os.confstr("CS_GNU_LIBC_VERSION") == "glibc 2.34"

for line in Path("expected.jsonl").read_text().splitlines():
    expected = json.loads(line)
    if Path(expected["path"]).parent == Path("data"):
        (record,) = gallerybg.analyze_many([expected["path"]], include="all", palette=4)
        assert record.to_dict() == expected, expected["path"]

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
