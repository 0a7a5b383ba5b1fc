"""One HTML file that holds its style, its scripts and its data.

The user's text travels only as JSON, and the scripts put it on the page only as text nodes.
"""

import base64
import hashlib
import html
import io
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from asares.storage import replacing_file

_ASSETS = Path(__file__).with_name("assets")
_POLICY = "default-src 'none'; style-src '{}'; script-src '{}'"
_HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title} · asares</title>
<style>{style}</style>
</head>
<body>
<noscript>This page needs JavaScript. It uses no network.</noscript>
<script type="application/json" id="data">"""
_TAIL = """</script>
<script>{script}</script>
</body>
</html>
"""


def write_page(path: Path, title: str, scripts: Sequence[str], data: Mapping[str, object]) -> None:
    """The scripts see ``data``. A frame in it becomes an object with one array for each column."""
    style = _asset("style.css")
    script = "\n".join(['"use strict";', *(_asset(f"{name}.js") for name in ("common", *scripts))])
    members = (b'"%s":%s' % (name.encode(), _json(value).replace(b"<", rb"\u003c")) for name, value in data.items())
    head = _HEAD.format(
        policy=_POLICY.format(*map(_fingerprint, (style, script))), title=html.escape(title), style=style
    )
    with replacing_file(path) as temporary, temporary.open("wb") as file:
        file.writelines([head.encode(), b"{", b",".join(members), b"}", _TAIL.format(script=script).encode()])


def _json(value: object) -> bytes:
    if isinstance(value, pl.DataFrame):
        value.select(pl.all().implode()).write_ndjson(buffer := io.BytesIO())
        return buffer.getvalue()
    return json.dumps(value, ensure_ascii=False, allow_nan=False, default=str).encode(errors="replace")


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _fingerprint(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
