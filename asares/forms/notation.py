"""Reading forms: from the paper's notation, or from the cells of a table."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

from asares.errors import AsaresError
from asares.forms.form import ABSENT, ANY, OBJECT, SUBJECT, VERB, Argument, Form
from asares.resources import bundled


def parse_form(text: str) -> Form:
    """The form that ``str(form)`` writes."""
    from lark import UnexpectedInput  # most tables have the cells too, and never need the parser

    try:
        nodes = _parser().parse(text).children
    except UnexpectedInput as error:
        raise AsaresError(
            f"cannot read this form:\n{error.get_context(text)}Write it like (subj,entity_ne) own (dirobj,percent_ne)."
        ) from error
    words = [[word[1:-1].replace('""', '"') if word.type == "QUOTED" else word for word in n.children] for n in nodes]
    (verb,) = next(part for part in words if len(part) == 1)
    return _checked(verb, [(part[0], part[1]) for part in words if len(part) == 2])


def form_from_cells(verb: str, subj: str, dirobj: str, args: str) -> Form:
    """``args`` holds the other arguments, as in ``from=entity_ne for=currency_ne``."""
    arguments = [(SUBJECT, subj), (OBJECT, dirobj)]
    for pair in args.split():
        slot, _, value = pair.partition("=")
        if not (slot and value):
            raise AsaresError(f"args holds {pair!r}. Write each argument as preposition=value, with spaces between.")
        arguments.append((slot, value))
    return _checked(verb, arguments)


def form_cells(form: Form) -> dict[str, str]:
    values = dict(form.arguments)
    cells = {"verb": form.verb, SUBJECT: values.pop(SUBJECT, ""), OBJECT: values.pop(OBJECT, "")}
    return cells | {"args": " ".join(f"{slot}={value}" for slot, value in values.items())}


def _checked(verb: str, arguments: Iterable[Argument]) -> Form:
    values: dict[str, str] = {}
    for slot, value in arguments:
        slot, value = normal_word(slot), ANY if value == ANY else normal_word(value)
        if value in ("", ABSENT):
            continue
        if slot in ("", VERB, *values):
            raise AsaresError(f"the slot {slot!r} is misnamed or filled twice. Give each slot one value.")
        values[slot] = value
    if not normal_word(verb):
        raise AsaresError("the verb is missing. Fill it in or remove the row.")
    return Form.of(normal_word(verb), values)


@cache
def normal_word(text: str) -> str:
    return unicodedata.normalize("NFC", "_".join(text.lower().split()))


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(bundled("grammars", "forms.lark").read_text(encoding="utf-8"), parser="lalr")
