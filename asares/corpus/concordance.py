"""Concordance lines: the text around two words of a sentence."""

import numpy as np
import polars as pl

from asares.corpus.columns import Indices
from asares.corpus.shards import Shards

LINE = ("before", "earlier", "between", "later", "after")


def concordance(shards: Shards, matches: pl.DataFrame, context: int = 12) -> pl.DataFrame:
    """Add the text to rows of ``sentence`` (its number in ``shards``), ``arg1`` and ``arg2`` (word ids).

    The columns of ``LINE``, joined as they are, read as the sentence does: ``earlier`` and ``later`` are the two
    arguments in the order of the text. ``form1`` and ``form2`` are the same words in the order of the relation.
    An ellipsis stands for whatever is more than ``context`` words from both.
    """
    if matches.is_empty():
        return matches.with_columns(pl.lit("").alias(name) for name in (*LINE, "form1", "form2"))
    numbers, sentence = np.unique(matches["sentence"].to_numpy(), return_inverse=True)
    corpus = shards.take(numbers.astype(np.int32))
    words = corpus.words
    places = words.select("sentence", "id", token=pl.int_range(pl.len(), dtype=pl.Int32))

    def tokens(argument: str) -> Indices:
        wanted = pl.DataFrame({"sentence": sentence, "id": matches[argument]}).cast(pl.Int32)
        found = wanted.with_row_index().join(places, on=["sentence", "id"], how="left", maintain_order="left")
        return found.filter(pl.col("index").is_first_distinct())["token"].to_numpy()

    forms = words["form"]
    text = words.select(pl.concat_str("form", pl.when("space_after").then(pl.lit(" ")).otherwise(pl.lit(""))))["form"]
    begins = np.concatenate([[0], text.str.len_chars().to_numpy().cumsum(dtype=np.int64)])
    ends = begins[:-1] + forms.str.len_chars().to_numpy()
    whole = text.str.join("").item()

    def spans(starts: np.ndarray, stops: np.ndarray) -> pl.Series:
        return pl.Series([whole[start:stop] for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)])

    def ellipses(cut: np.ndarray, mark: str) -> pl.Series:
        return pl.Series(["", mark]).gather(cut.astype(np.int32))

    first, second = tokens("arg1"), tokens("arg2")
    earlier, later = np.minimum(first, second), np.maximum(first, second)
    opening, closing = corpus.starts[sentence], corpus.starts[sentence + 1] - 1
    start, stop = np.maximum(opening, earlier - context), np.minimum(closing, later + context)
    far = later - earlier > 2 * context + 2
    gap = np.where(far, ends[np.minimum(earlier + context, later)], begins[later])
    resumed = begins[np.where(far, later - context, later)]
    return matches.with_columns(
        before=ellipses(start > opening, "… ") + spans(begins[start], begins[earlier]),
        earlier=forms.gather(earlier),
        between=spans(ends[earlier], gap) + ellipses(far, " … ") + spans(resumed, begins[later]),
        later=forms.gather(later),
        after=spans(ends[later], ends[stop]) + ellipses(stop < closing, " …"),
        form1=forms.gather(first),
        form2=forms.gather(second),
    )
