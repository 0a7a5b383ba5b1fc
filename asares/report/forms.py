"""The report on verb forms: concepts, their forms and examples, and the confusion matrix."""

from pathlib import Path

import polars as pl

from asares.report.document import write_page

MOST_FORMS = 20_000


def write_forms_report(
    forms: pl.DataFrame, path: Path, predictions: pl.DataFrame | None = None, summary: str = ""
) -> None:
    """Write the page.

    ``forms`` has ``form`` and ``concept`` (empty for none). It may have ``freq``, ``examples`` (separated by
    `` | ``), and ``confidence`` (from 0 to 1, null where the user gave the concept). ``predictions`` has the
    ``form``, its true ``concept`` and the ``predicted`` one. ``summary`` is a sentence for the top of the page.
    """
    types = {"form": pl.String, "concept": pl.String, "examples": pl.String, "freq": pl.Int64, "confidence": pl.Float64}
    forms = forms.select(
        (pl.col(name) if name in forms.columns else pl.lit(None)).cast(kind, strict=False).alias(name)
        for name, kind in types.items()
    ).with_columns(pl.col(pl.String).fill_null(""))
    forms = forms.sort("freq", descending=True, nulls_last=True, maintain_order=True)
    concepts = forms.group_by("concept").agg(size=pl.len(), freq=pl.col("freq").sum())
    by_turns = forms.sort(pl.int_range(pl.len()).over("concept"), maintain_order=True)
    data = {
        "summary": summary,
        "concepts": concepts.sort(pl.col("concept") == "", -pl.col("size").cast(pl.Int64), "concept"),
        "forms": by_turns.head(MOST_FORMS),
    }
    if predictions is not None and len(predictions):
        outcomes = predictions.select(pl.col("form", "concept", "predicted").cast(pl.String).fill_null(""))
        cells = outcomes.group_by("concept", "predicted").agg(size=pl.len(), forms=pl.col("form").head(200))
        data["cells"] = cells.sort("concept", "predicted")
    write_page(path, "Verb forms", ["forms"], data)
