"""What the user changes in a corpus as it is read: lemma corrections, then terms, then the stop list."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path

import polars as pl

from asares.corpus.assembly import as_lemma
from asares.corpus.columns import Corpus
from asares.corpus.index import keep_shards
from asares.corpus.options import ReadOptions
from asares.corpus.shards import Shards, Step
from asares.corpus.sources import Source
from asares.corpus.tagsets import UPOS
from asares.corpus.terms import Terms, find_terms, merge_terms
from asares.errors import AsaresError
from asares.progress import log
from asares.tables import read_list, read_table, refuse_rows


class Adjustments:
    """The user's lists are read at once, so that a fault in one shows before a large corpus is read."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._term_file = Path(options.terms) if options.terms and options.terms != "auto" else None
        self._corrections = _read_corrections(options.corrections) if options.corrections else None
        self._terms = _read_lemmas(self._term_file, "term") if self._term_file else None
        self._stop = _read_lemmas(options.stop_list, "lemma") if options.stop_list else None

    def apply(self, shards: Shards) -> Shards:
        if self._corrections is not None:
            _report_unused(self._corrections, shards, self._options.corrections)
            rows = self._corrections.select("upos", "lemma", "correction").rows()
            shards = _after(shards, ("corrections", tuple(f"{upos} {old}\t{new}" for upos, old, new in rows)))
        if self._options.terms:
            if "ids" in shards.parts[0].load().words.columns:
                raise AsaresError("This index was built with --terms. Leave the option out, or index the corpus again.")
            terms = find_terms(shards) if self._terms is None else Terms(self._terms["lemma"].to_list())
            shards = _after(shards, ("terms auto" if terms.strict else "terms", tuple(terms.spellings)))
            if self._terms is None:
                examples = f", such as: {', '.join(terms.spellings[:6])}" if terms.spellings else " that recur"
                log.info("Found %d terms%s", len(terms.spellings), examples)
            else:
                _report_unused(self._terms, shards, self._term_file)
        if self._stop is not None:
            shards = _after(shards, ("stop-list", tuple(self._stop["lemma"])))
        files = [Path(path) for path in (self._options.corrections, self._term_file, self._options.stop_list) if path]
        return replace(
            shards, inputs={path.name: Source(path, path.name).checksum() for path in files} | {**shards.inputs}
        )


def adjusted_like(model: Shards, shards: Shards) -> Shards:
    """The corpus with the corrections, terms and stop list of the one that some rules come from, or with its own."""
    if shards.steps == model.steps or not model.steps:
        return shards
    used, given = ([f"--{kind.split()[0]}" for kind, _ in each.steps] for each in (model, shards))
    if not given:
        log.info("Reading the corpus as the run did, with its %s.", " and ".join(used))
        return reduce(_after, model.steps, shards)
    if missing := [option for option in used if option not in given]:
        raise AsaresError(
            f"the rules' run was read with {' and '.join(missing)}, and this corpus is not. "
            f"Give that too, or leave out {' and '.join(given)} to reuse the run's lists."
        )
    log.info("Reading the corpus with your %s, in place of the run's.", " and ".join(given))
    return shards


def _read_lemmas(path: Path, column: str) -> pl.DataFrame:
    table = read_list(path, column)
    return table.select("line", lemma=_lemmas(table[column]))


def _read_corrections(path: Path) -> pl.DataFrame:
    table = read_table(path, ["lemma", "correction"], ["upos"])
    upos = pl.col("upos").str.to_uppercase() if "upos" in table.columns else pl.lit("")
    table = table.select("line", lemma=_lemmas(table["lemma"]), correction=_lemmas(table["correction"]), upos=upos)
    faults = {
        "give both a lemma and its correction.": (pl.col("lemma") == "") | (pl.col("correction") == ""),
        f"upos must be empty or one of {', '.join(sorted(UPOS))}.": ~pl.col("upos").is_in([*UPOS, ""]),
        "this lemma has two corrections. Keep one.": pl.col("correction").n_unique().over("lemma", "upos") > 1,
    }
    for message, faulty in faults.items():
        refuse_rows(table, faulty, message, path)
    return table


def _lemmas(texts: pl.Series) -> pl.Series:
    return pl.Series(map(as_lemma, texts), dtype=pl.String)


def _correct(corrections: Sequence[str], corpus: Corpus) -> Corpus:
    """A correction for one part of speech comes before one for all. Each is "UPOS lemma", a tab, and the new lemma."""
    table = dict(correction.split("\t", 1) for correction in corrections)
    keys = (pl.col("upos") + " " + pl.col("lemma"), " " + pl.col("lemma"))
    lemma = pl.coalesce(*(key.replace_strict(table, default=None, return_dtype=pl.String) for key in keys), "lemma")
    return replace(corpus, words=corpus.words.with_columns(lemma=lemma))


def _stop(lemmas: Sequence[str], corpus: Corpus) -> Corpus:
    return replace(corpus, words=corpus.words.with_columns(pl.col("stop") | pl.col("lemma").is_in(lemmas)))


_CHANGES: dict[str, Callable[[Sequence[str], Corpus], Corpus]] = {
    "corrections": _correct,
    "terms": lambda spellings, corpus: merge_terms(Terms(spellings), corpus),
    "terms auto": lambda spellings, corpus: merge_terms(Terms(spellings, strict=True), corpus),
    "stop-list": _stop,
}


def _after(shards: Shards, step: Step) -> Shards:
    parts = keep_shards(shards.map(partial(_changed, step)), in_memory=shards.cluster is None)
    return replace(shards, parts=parts, steps=(*shards.steps, step))


def _changed(step: Step, corpus: Corpus, _: int) -> Corpus:
    kind, entries = step
    return _CHANGES[kind](list(entries), corpus)


def _report_unused(rows: pl.DataFrame, shards: Shards, path: Path | None) -> None:
    found = set[str]().union(*shards.map(partial(_present, rows["lemma"].to_list())))
    if unused := [
        f"{lemma} (line {line})" for lemma, line in rows.select("lemma", "line").rows() if lemma not in found
    ]:
        log.warning(
            "%s: %d of %d rows match nothing in the corpus: %s", path, len(unused), rows.height, ", ".join(unused[:10])
        )


def _present(lemmas: list[str], corpus: Corpus, _: int) -> list[str]:
    return corpus.words.filter(pl.col("lemma").is_in(lemmas))["lemma"].unique().to_list()
