"""The result of a comparison, as Markdown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from benchmarks.speed_timing import Timing


@dataclass(frozen=True)
class Check:
    """A figure, and the bound that it should keep."""

    name: str
    value: float
    least: float | None = None
    most: float | None = None

    def __str__(self) -> str:
        figure = f"{self.name}: **{self.value:,.{0 if self.value >= 100 else 3 if abs(self.value) < 1 else 2}f}**"
        if self.least is not None:
            return f"{figure} (target ≥ {self.least:g}: {'met' if self.value >= self.least else 'MISSED'})"
        if self.most is not None:
            return f"{figure} (target ≤ {self.most:g}: {'met' if self.value <= self.most else 'MISSED'})"
        return figure


@dataclass(frozen=True)
class Comparison:
    timings: Mapping[str, Timing]
    findings: Sequence[Check | str]

    def __str__(self) -> str:
        rows = [["System", "Wall s", "CPU s", "Peak MB", "Stage s", "Test F1"], ["---", *["---:"] * 5]]
        for name, each in self.timings.items():
            optional = ("-" if figure is None else f"{figure:.3f}" for figure in (each.stage, each.f1))
            figures = f"{each.wall:,.2f}", f"{each.cpu:,.2f}", f"{each.megabytes:,.0f}", *optional
            rows.append([name + " (stopped)" * each.stopped, *figures])
        return "\n".join([*(f"| {' | '.join(row)} |" for row in rows), "", *(f"- {each}" for each in self.findings)])
