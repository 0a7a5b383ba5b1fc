"""Where asares keeps its own files: the bundled folders and the user's cache."""

import os
from pathlib import Path
from typing import Literal

import platformdirs

_PACKAGE = Path(__file__).parent


def bundled(folder: Literal["prolog", "grammars", "corpora"], *parts: str) -> Path:
    """A path in a top-level folder, which a wheel keeps under ``asares/_data``."""
    installed = _PACKAGE / "_data"
    return (installed if installed.is_dir() else _PACKAGE.parent).joinpath(folder, *parts)


def cache(*parts: str) -> Path:
    """A path for downloads and for what can be computed again. ``ASARES_CACHE`` moves it."""
    return Path(os.environ.get("ASARES_CACHE") or platformdirs.user_cache_path("asares")).joinpath(*parts)
