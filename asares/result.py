"""A run as a program, a notebook and a terminal meet it."""

from os import PathLike
from pathlib import Path

import polars as pl

from asares.language.syntax import clause_text
from asares.learning.run import Run
from asares.learning.task import PAIR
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

    def __repr__(self) -> str:
        rules, accepted = self.rule_table, self.pairs["accepted"].sum()
        labelled = rules["label"].n_unique() > 1
        lines = [f"{len(rules)} rules", "      confidence  matches  pattern"] if len(rules) else []
        for number, label, pattern, confidence, matches, _ in rules.head(3 * _SHOWN).iter_rows():
            rating = "" if confidence is None else f"{confidence:.2f}"
            lines.append(f"{number:4}  {rating:>10}  {matches:7,}  {f'{label}: ' * labelled}{pattern}")
        lines += [f"      and {len(rules) - 3 * _SHOWN} more"] * (len(rules) > 3 * _SHOWN) + [""] * bool(lines)
        lines.append(f"{self.pairs.height:,} pairs, of which {accepted:,} are accepted. The best:")
        for first, second, score, label in self.pairs.head(_SHOWN).select(*PAIR, "score", "label").iter_rows():
            lines.append(f"{score:8.2f}  {first} – {second}{f'  ({label})' * labelled}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        with pl.Config(tbl_rows=_SHOWN, fmt_str_lengths=200, tbl_hide_column_data_types=True, float_precision=2):
            tables = {"Rules": self.rule_table.drop("clause"), f"The best {_SHOWN} pairs": self.pairs.head(_SHOWN)}
            return "".join(f"<h4>{title}</h4>{table._repr_html_()}" for title, table in tables.items())
