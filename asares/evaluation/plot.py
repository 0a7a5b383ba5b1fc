"""Draw precision-recall curves."""

from collections.abc import Mapping
from pathlib import Path

import matplotlib
import polars as pl
from matplotlib.figure import Figure

from asares.errors import InputError
from asares.storage import replacing_file

# With no date and no random ids, the same curves give the same file.
_METADATA: dict[str, dict[str, None]] = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}, ".png": {}}


def draw_curves(panels: Mapping[str, Mapping[str, pl.DataFrame]], path: Path) -> None:
    """Draw one panel for each title, with its systems' ``curve_points`` by name, to an SVG, PDF or PNG file."""
    if path.suffix.lower() not in _METADATA:
        raise InputError(f"a figure's name must end in one of {', '.join(_METADATA)}.", path)
    with matplotlib.rc_context({"svg.hashsalt": "asares", "text.parse_math": False}), replacing_file(path) as temporary:
        figure = Figure(figsize=(5 * len(panels), 4.2), dpi=150, layout="constrained")
        for axes, (title, curves) in zip(
            figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True
        ):
            # Steps, since a slope across tied pairs would show precisions that no threshold gives.
            lines = [axes.step(*_steps(curve), where="pre")[0] for curve in curves.values()]
            axes.set(title=title, xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.02))
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(alpha=0.25)
            axes.legend(lines, list(curves), frameon=False, loc="upper right")
        figure.savefig(temporary, metadata=_METADATA[path.suffix.lower()])


def _steps(curve: pl.DataFrame) -> tuple[list[float], list[float]]:
    gains = curve.filter(pl.col("recall") > 0).unique("recall", keep="first", maintain_order=True)
    return [0, *gains["recall"]], [gains["precision"][0], *gains["precision"]]
