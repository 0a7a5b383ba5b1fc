"""The lexicon for a table of forms, which has no function words to show its language."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from asares.corpus.languages import language_code
from asares.errors import InputError
from asares.forms.table import FormTable
from asares.lexicon.lexicon import Lexicon
from asares.lexicon.loading import load_lexicon
from asares.progress import log

_LEAST_KNOWN = 0.7  # of the verbs, for a wordnet to be in their language


def table_lexicon(
    table: FormTable, language: str | None = None, paths: Sequence[Path] = (), presumed: str | None = None
) -> Lexicon | None:
    """The language is the first of: the one given, the column ``language``, ``presumed``, one that has the verbs."""
    stated = set(table.cells["language"]) - {""} if "language" in table.cells else set()
    codes = {language_code(name) for name in ([language] if language else stated)}
    if len(codes) > 1:
        raise InputError(f"it mixes the languages {', '.join(sorted(codes))}. Keep a table for each.", table.path)
    language = codes.pop() if codes else presumed or _guess_language(table)
    lexicon = load_lexicon(language, paths)
    language = lexicon.language if lexicon else language
    if lexicon and lexicon.has_wordnet:
        log.info("%s forms, in the language %s", f"{len(table.forms):,}", language)
    else:
        remedy = "Install one with `asares data get wordnet` (and `wolf` for French), or name one with --lexicon."
        log.warning("No wordnet for these forms' language (%s). %s", language or "unknown: give --language", remedy)
    return lexicon


def _guess_language(table: FormTable) -> str | None:
    verbs = pl.DataFrame({"lemma": list({form.bare_verb for form in table.forms}), "pos": "v"})
    for language in ("en", "fr"):
        lexicon = load_lexicon(language)
        if lexicon and lexicon.senses(verbs)["lemma"].n_unique() >= _LEAST_KNOWN * verbs.height:
            return language
    return None
