"""A run as a program, a notebook and a terminal meet it."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

import polars as pl

from asares.language.syntax import clause_text
from asares.learning.run import Run
from asares.learning.task import PAIR
from asares.progress import counted
from asares.report.terminal import printable
from asares.rules import comparison, explanation, exports, search
from asares.rules.patterns import pattern_text
from asares.runs import save_run

_SHOWN = 20


class Result(Run):
    """The ``rules``, ``pairs`` and ``matches`` of `learn` or `apply`."""

    @property
    def rule_table(self) -> pl.DataFrame:
        """A row for each rule: rule (its number), label, pattern, confidence, matches and clause."""
        counts = dict(self.matches["rule"].value_counts().iter_rows())
        texts = dict.fromkeys(["label", "pattern"], pl.String)
        schema = {"rule": pl.Int32, **texts, "confidence": pl.Float64, "matches": pl.UInt32, "clause": pl.String}
        rows = [
            (
                number,
                rule.clause.label,
                pattern_text(rule.clause, self.relation),
                rule.confidence,
                counts.get(number, 0),
                clause_text(rule.clause),
            )
            for number, rule in enumerate(self.rules, 1)
        ]
        return pl.DataFrame(rows, schema, orient="row")

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the folder that the commands write, report included."""
        save_run(self, Path(folder))

    def search(self, pattern: str) -> search.Found:
        """What a pattern finds in the run's corpus: its ``matches``, ``pairs`` and ``lines()``."""
        return search.search(self, pattern)

    def explain(self, first: str, second: str, most: int = 3) -> explanation.Explanation:
        """A pair's ``rank`` and ``evidence``, with up to ``most`` ``matches`` for each rule, and as many ``misses``."""
        return explanation.explain(self, first, second, most)

    def compare(self, other: Run) -> comparison.Comparison:
        """The rules and accepted pairs that are ``only_first``, in this run, or ``only_second``."""
        return comparison.compare(self, other)

    def export(self, to: str, attributes: Mapping[str, str] | None = None, top: int | None = None) -> exports.Exported:
        """The ``content`` in a format of `asares export`, with any ``refused`` rules, and a method ``save``."""
        return exports.export(self, to, attributes, top)

    def _news(self) -> tuple[str, pl.DataFrame]:
        """The pairs worth showing, under a title: those that the user has come to see, and does not know yet."""
        title, pairs = "The best", self.pairs
        if self.settings.get("method") == "apply":
            pairs = pairs.filter(pl.col("matches") > 0)
            title = f"The best of the {pairs.height:,} that the rules find" if pairs.height else "The rules find none"
        if self.known is not None:
            title, pairs = f"{title}, besides yours", pairs.join(self.known, on=PAIR, how="anti", maintain_order="left")
        return title, pairs.head(_SHOWN)

    def __repr__(self) -> str:
        rules, accepted = self.rule_table, self.pairs["accepted"].sum()
        labelled = rules["label"].n_unique() > 1
        lines = [counted(len(rules), "rule"), "      confidence  matches  pattern"] if len(rules) else []
        for number, label, pattern, confidence, matches, _ in rules.head(3 * _SHOWN).iter_rows():
            rating = "" if confidence is None else f"{confidence:.2f}"
            lines.append(f"{number:4}  {rating:>10}  {matches:7,}  {f'{label}: ' * labelled}{pattern}")
        lines += [f"      and {len(rules) - 3 * _SHOWN} more"] * (len(rules) > 3 * _SHOWN) + [""] * bool(lines)
        title, best = self._news()
        lines.append(f"{counted(self.pairs.height, 'pair')}, {accepted:,} accepted. {title}{':' if len(best) else '.'}")
        for first, second, score, label in best.select(*PAIR, "score", "label").iter_rows():
            lines.append(f"{score:8.2f}  {first} – {second}{f'  ({label})' * labelled}")
        return "\n".join(map(printable, lines))

    def _repr_html_(self) -> str:
        with pl.Config(tbl_rows=_SHOWN, fmt_str_lengths=200, tbl_hide_column_data_types=True, float_precision=2):
            title, best = self._news()
            tables = {"Rules": self.rule_table.drop("clause"), f"Pairs. {title}": best}
            return "".join(f"<h4>{title}</h4>{table._repr_html_()}" for title, table in tables.items())
