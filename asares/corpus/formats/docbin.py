"""spaCy's Docs, in memory or saved as a DocBin. They are read by way of CoNLL-U, with their tags as they are."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from asares.corpus.sources import Source
from asares.corpus.tagging.tagger import require_spacy
from asares.corpus.tagging.words import as_conllu, sentences_of, words_of
from asares.errors import InputError

if TYPE_CHECKING:
    from spacy.tokens import Doc


def read_docs(source: Source) -> Iterator["Doc"]:
    spacy = require_spacy()
    with source.open() as file:
        data = file.read()
    try:
        yield from spacy.tokens.DocBin().from_bytes(data).get_docs(spacy.vocab.Vocab())
    except (ValueError, KeyError, TypeError, IndexError):
        raise InputError("this is not a spaCy DocBin. Save it with DocBin.to_disk.", str(source)) from None


def docs_as_conllu(docs: Iterable["Doc"], name: str) -> Iterator[str]:
    """The text of each document. Its plain user data becomes metadata."""
    for number, doc in enumerate(docs, 1):
        data = {key: str(value) for key, value in doc.user_data.items() if isinstance(value, str | int)}
        comments = {"newdoc id": data.get("id", f"{name}-{number}")}
        comments |= {f"meta::{key}": value for key, value in data.items() if str(key).isidentifier()}
        sentences = enumerate(sentences_of(words_of(doc)))
        yield "".join(as_conllu(sentence, {} if at else comments) for at, sentence in sentences)
