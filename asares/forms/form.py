"""A generalised form: a verb with some of its arguments, written ``(subj,entity_ne) own (dirobj,percent_ne)``."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

SUBJECT, OBJECT, INDIRECT_OBJECT = "subj", "dirobj", "indirobj"  # any other slot is a preposition
VERB = "verb"  # the verb's place, where it is listed among the slots
ANY = "ANY"  # the argument is there, whatever its value
ABSENT = "none"  # the paper's value for a slot that is not filled
CLASS_SUFFIX = "_ne"  # ends a value that stands for a class of names or amounts

Argument = tuple[str, str]  # slot, value
_BARE = re.compile(r'[^\s(),"]+')


class Form(NamedTuple):
    verb: str
    arguments: tuple[Argument, ...]  # in the order of `slot_order`

    @classmethod
    def of(cls, verb: str, arguments: Mapping[str, str] | Iterable[Argument]) -> "Form":
        return cls(verb, tuple(sorted(dict(arguments).items(), key=lambda argument: slot_order(argument[0]))))

    @property
    def bare_verb(self) -> str:
        """The verb without its particle."""
        return self.verb.split("_")[0]

    def generalises(self, other: "Form") -> bool:
        """Whether this is the other form with some arguments dropped or left open."""
        values = dict(other.arguments)
        fits = all(slot in values and value in (ANY, values[slot]) for slot, value in self.arguments)
        return fits and self.verb == other.verb and self != other

    def __str__(self) -> str:
        parts = [f"({_written(slot)},{_written(value)})" for slot, value in self.arguments]
        parts.insert(bool(parts) and self.arguments[0][0] == SUBJECT, _written(self.verb))
        return " ".join(parts)


def slot_order(slot: str) -> tuple[bool, bool, str]:
    return slot != SUBJECT, slot != OBJECT, slot


def _written(word: str) -> str:
    return word if _BARE.fullmatch(word) else '"' + word.replace('"', '""') + '"'
