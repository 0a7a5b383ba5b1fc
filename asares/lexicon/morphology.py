"""WordNet's way of undoing English inflection: an exception list, and else a few endings."""

from pathlib import Path

import polars as pl

from asares.lexicon.compiled import read_lines

_ENDINGS = {
    "n": ("s>", "ses>s", "xes>x", "zes>z", "ches>ch", "shes>sh", "men>man", "ies>y"),
    "v": ("s>", "ies>y", "es>", "ed>e", "ed>", "ing>e", "ing>"),
}


def base_forms(forms: pl.Series, pos: str, exception_list: Path) -> pl.DataFrame:
    """form, lemma, pos: every lemma that each form might have, whether or not it is a word."""
    form, fields = pl.col("form"), pl.col("text").str.extract_all(r"\S+")
    exceptions = read_lines(exception_list).select(form=fields.list.first(), lemma=fields.list.slice(1))
    words = forms.to_frame("form")
    guesses = [words.with_columns(lemma=form), exceptions.explode("lemma").drop_nulls()]
    regular = words.join(exceptions, on="form", how="anti")
    for rule in _ENDINGS[pos]:
        ending, base = rule.split(">")
        inflected = regular.filter(form.str.ends_with(ending), form.str.len_chars() > len(ending) + 1)
        guesses.append(inflected.with_columns(lemma=form.str.strip_suffix(ending) + base))
    return pl.concat(guesses).with_columns(pos=pl.lit(pos))
