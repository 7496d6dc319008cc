"""Removes every declaration that is not public from the API digester's files.

Usage: keep_public_api.py FILE...
"""

import json
import sys
from pathlib import Path
from typing import Any


def public_part(node: dict[str, Any]) -> dict[str, Any]:
    for key in ("children", "accessors"):
        if key in node:
            node[key] = [child for child in node[key] if not child.get("isInternal")]
    return node


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        path.write_text(json.dumps(json.loads(path.read_text(), object_hook=public_part)))
