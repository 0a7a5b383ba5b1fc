"""Find the data of an experiment by its name, such as ``corpora/en-aviation.conllu.gz``."""

import os
from pathlib import Path

from asares.resources import bundled


def data_folder() -> Path:
    return Path(os.environ.get("ASARES_DATA") or Path(__file__).resolve().parents[2] / "shared" / "data")


def find(name: str) -> Path | None:
    """The file in the data folder or the bundled one; otherwise None."""
    return next((path for path in (data_folder() / name, bundled("corpora", name)) if path.exists()), None)
