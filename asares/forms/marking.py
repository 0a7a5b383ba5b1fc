"""Finding the sentences of a corpus that express each concept."""

from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from asares.corpus.shards import Shards
from asares.forms.form import ANY, Form
from asares.forms.occurrences import find_occurrences, quote_sentences, verb_uses
from asares.forms.table import NO_CONCEPT
from asares.forms.values import TermClasses
from asares.progress import log


def mark_sentences(
    shards: Shards, forms: Sequence[Form], labels: pl.DataFrame, term_classes: TermClasses | None = None
) -> pl.DataFrame:
    """sent_id, word (the verb's id), concept, confidence, form, text: a row for each verb that a labelled form fits.

    ``labels`` has ``predicted`` and ``confidence`` for each form. The user's labels go before the model's, and then the
    most specific form decides. If it is labelled ``none``, the verb is not marked.
    """
    by_verb = defaultdict(list)
    for form, (concept, confidence) in zip(forms, labels.select("predicted", "confidence").rows(), strict=True):
        if concept:
            by_verb[form.verb].append((form, concept, confidence))
    occurrences, found = find_occurrences(shards, term_classes or {}), []
    met: set[Form] = set()
    for uses in verb_uses(occurrences):
        decided = 0
        met.update(form for form, _, _ in by_verb[uses.verb] if uses.cover(form))
        for form, concept, confidence in sorted(by_verb[uses.verb], key=_precedence, reverse=True):
            cover = uses.cover(form) & ~decided
            decided |= cover
            if concept != NO_CONCEPT:
                found += [(row, concept, confidence, str(form)) for row in uses.rows_of(cover).tolist()]
    if missed := [form for labelled in by_verb.values() for form, _, _ in labelled if form not in met]:
        remedy = "If they come from this corpus, give the --classes and other options that extract had."
        log.warning("%d labelled forms fit no sentence, such as %s. %s", len(missed), missed[0], remedy)
    schema = {"row": pl.UInt32, "concept": pl.String, "confidence": pl.Float64, "form": pl.String}
    marks = pl.DataFrame(found, schema, orient="row").join(occurrences.verbs.with_row_index("row"), on="row")
    marks = marks.join(quote_sentences(shards, marks["sentence"]), on="sentence").sort("row")
    # A spreadsheet takes a cell for a formula by its first character.
    text = pl.col("text").str.replace(r"^[=+@-]", " $0")
    return marks.select("sent_id", "word", "concept", "confidence", "form", text)


def _precedence(labelled: tuple[Form, str, float | None]) -> tuple[bool, int, int, int, float]:
    form, _, confidence = labelled
    values = [value for _, value in form.arguments if value != ANY]
    return confidence is None, len(values), len(form.arguments), len("".join(values)), confidence or 0
