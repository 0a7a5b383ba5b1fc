"""One HTML file that holds its style, its scripts and its data.

The user's text travels only as JSON, and the scripts put it on the page only as text nodes.
"""

import base64
import hashlib
import html
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from asares.storage import replacing_file

_ASSETS = Path(__file__).with_name("assets")
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '{policy[0]}'; script-src '{policy[1]}'">
<title>{title} · asares</title>
<style>{style}</style>
</head>
<body>
<noscript>This page needs JavaScript. It uses no network.</noscript>
<script type="application/json" id="data">{data}</script>
<script>{script}</script>
</body>
</html>
"""  # noqa: E501


def write_page(path: Path, title: str, scripts: Sequence[str], data: Mapping[str, object]) -> None:
    """The scripts see ``data``. A frame in it becomes an object with one array for each column."""
    style = _asset("style.css")
    script = "\n".join(['"use strict";', *(_asset(f"{name}.js") for name in ("common", *scripts))])
    members = ",".join(f'"{name}":{_json(value)}' for name, value in data.items())
    page = _PAGE.format(
        policy=[_fingerprint(style), _fingerprint(script)],
        title=html.escape(title),
        style=style,
        script=script,
        data="{" + members.replace("<", "\\u003c") + "}",
    )
    with replacing_file(path) as temporary:
        temporary.write_bytes(page.encode(errors="replace"))


def _json(value: object) -> str:
    if isinstance(value, pl.DataFrame):
        return value.select(pl.all().implode()).write_ndjson().rstrip()
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=str)


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _fingerprint(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
