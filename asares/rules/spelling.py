"""How patterns spell the tests of one token. Printing and reading share these choices."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterable

from asares.language.clause import Literal
from asares.language.relation import Relation
from asares.language.vocabulary import ATTRIBUTES

_KEYWORDS = frozenset({"a", "an", "any", "anything", "between", "but", "no", "not", "of", "or", "token", "within"})
_BARE_VALUE = re.compile(r"\w([\w.:]*\w)?")
_FEATURE = re.compile(r"[A-Z]\w*=\w+")


class Spelling:
    """The phrases for one relation's classes: ``singular common noun``, its short form ``singular``, and ``":"``."""

    def __init__(self, relation: Relation) -> None:
        self.relation = relation
        names = ["initial", *relation.classes, *(name for name, arity in relation.predicates.items() if arity == 1)]
        self.phrases = {phrase: name for name in names for phrase in (name, _spaced(name))}
        self.marks: dict[str, str] = {}  # the classes of a single punctuation mark
        for name, word_class in relation.classes.items():
            self.phrases.setdefault(self._short(name), name)
            match word_class.values:
                case [("lemma", mark)] if not re.search(r"\w", mark):
                    self.marks.setdefault(mark, name)

    def can_spell(self, test: Literal) -> bool:
        """Whether a test, written on its word, reads back as itself."""
        if test.predicate in ATTRIBUTES:
            return test.constants == (normal_value(test.predicate, str(test.constants[0])),)
        return test.predicate in self.phrases and test.predicate not in _KEYWORDS

    def test(self, test: Literal, known: Collection[str] = (), marks: bool = True) -> str:
        """The test without its negation. ``known`` are classes that the word is in anyway."""
        name = test.predicate
        if name in ATTRIBUTES:
            value = str(test.constants[0])
            if name == "lemma" and value not in self.marks:
                return quoted(value)
            return value if name == "feature" and _FEATURE.fullmatch(value) else f"{name}={bare_or_quoted(value)}"
        for mark, owner in self.marks.items():
            if marks and owner == name:
                return quoted(mark)
        if name in self.relation.classes and self.relation.classes[name].parent in known:
            return self._short(name) if self.phrases[self._short(name)] == name else _spaced(name)
        return _spaced(name)

    def run_together(self, one: str, other: str) -> bool:
        """Whether two tests side by side could be read as the name of a third."""
        return any(f"{phrase} ".startswith(f"{one} {other.split()[0]} ") for phrase in self.phrases)

    def _short(self, name: str) -> str:
        short = name.removesuffix(f"_{self.relation.classes[name].parent}")
        return _spaced(name if short in _KEYWORDS else short)


def normal_value(attribute: str, value: str) -> str:
    """The value in the letter case that the corpus keeps."""
    cased = {"lemma": str.lower, "form": str.lower, "upos": str.upper}.get(attribute, str)(value)
    return unicodedata.normalize("NFC", cased)


def quoted(text: str) -> str:
    """In double quotes and on one line, with JSON's escapes."""
    written = json.dumps(text, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else json.dumps(letter)[1:-1] for letter in written)


def bare_or_quoted(text: str) -> str:
    return text if _BARE_VALUE.fullmatch(text) else quoted(text)


def with_article(phrase: str) -> str:
    return phrase if phrase == "punctuation" else f"{'an' if phrase[0] in 'aeio' else 'a'} {phrase}"


def listed(items: Iterable[str], conjunction: str) -> str:
    *firsts, last = items
    return f"{', '.join(firsts)} {conjunction} {last}" if firsts else last


def _spaced(name: str) -> str:
    plain = re.fullmatch(r"[a-z]+(_[a-z]+)*", name) and _KEYWORDS.isdisjoint(name.split("_"))
    return name.replace("_", " ") if plain else name
