"""Tagged words on their way from spaCy to CoNLL-U."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


@dataclass(slots=True)
class Word:
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int  # the head's position minus this word's; 0 for a root
    deprel: str
    entity: str
    space_after: bool
    starts_sentence: bool
    sem: str = ""

    @classmethod
    def of(cls, token: "Token") -> "Word":
        return cls(
            token.text,
            token.lemma_,
            token.pos_,
            token.tag_ if token.tag_ != token.pos_ else "",
            str(token.morph),
            token.head.i - token.i,
            "root" if token.dep_ == "ROOT" else token.dep_,
            f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type_ else "",
            bool(token.whitespace_),
            bool(token.is_sent_start),
        )


def words_of(doc: "Doc") -> list[Word]:
    """The words of a Doc as it is tagged, without its whitespace tokens."""
    words = list(map(Word.of, doc))
    for word, following in pairwise(words):
        word.space_after |= following.form.isspace()
    return select(words, [at for at, word in enumerate(words) if not word.form.isspace()])


def select(words: Sequence[Word], kept: Sequence[int]) -> list[Word]:
    """The words at these positions, in this order. One whose head is left out depends on the head's head."""
    place = {old: new for new, old in enumerate(kept)}
    sentence = np.cumsum([word.starts_sentence for word in words]).tolist()
    heads = [at + word.head for at, word in enumerate(words)]
    for new, old in enumerate(kept):
        head, passed = heads[old], set()
        while head not in place and head not in passed:
            passed.add(head)
            head = heads[head]
        word = words[old]
        word.head = place.get(head, new) - new
        word.deprel = "root" if word.deprel and not word.head else word.deprel
        word.starts_sentence = new == 0 or sentence[old] != sentence[kept[new - 1]]
    return [words[old] for old in kept]


def sentences_of(words: Iterable[Word]) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    for word in words:
        if word.starts_sentence and sentence:
            yield sentence
            sentence = []
        sentence.append(word)
    if sentence:
        yield sentence


def as_conllu(sentence: Sequence[Word], comments: Mapping[str, str]) -> str:
    text = "".join(word.form + " " * word.space_after for word in sentence)
    lines = [f"# {key} = {' '.join(value.split())}" for key, value in {**comments, "text": text}.items()]
    for number, word in enumerate(sentence, 1):
        linked = word.head and 0 < number + word.head <= len(sentence)
        head = str(number + word.head) if linked else "0" if word.deprel else ""
        misc = [word.entity and f"NER={word.entity}", word.sem and f"Sem={word.sem}"]
        misc.append("" if word.space_after else "SpaceAfter=No")
        fields = [word.form, word.lemma, word.upos, word.xpos, word.feats, head, word.deprel, ""]
        fields.append("|".join(filter(None, misc)))
        lines.append("\t".join([str(number), *(" ".join(field.split()) or "_" for field in fields)]))
    return unicodedata.normalize("NFC", "\n".join(lines)) + "\n\n"
