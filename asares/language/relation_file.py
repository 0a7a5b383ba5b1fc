"""Reading relation files, the built-in ones and the user's."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from lark import Token, Tree

from asares.errors import InputError
from asares.language.clause import Clause, Literal
from asares.language.parsing import parse, read_source
from asares.language.relation import Limits, Relation, Sampling, Test, WordClass
from asares.language.syntax import literal_text, read_clauses
from asares.language.vocabulary import ATTRIBUTES, SIGNATURES
from asares.prolog.reserved import RESERVED
from asares.resources import bundled

BACKGROUND_FILE = "background.pl"  # what Relation.source calls the user's Prolog file
SCORES = ("m_estimate", "laplace", "precision", "coverage", "relative_accuracy")
EVIDENCE = ("rules", "habit", "association", "definitions", "similarity", "meronymy", "practical", "concrete")

_ADVICE = 'Write a setting as  neighbours: 2  and a class as  class colon < punctuation: lemma ":"'
_LINKS = ("suc", "precedes", "within", "in_between", "none_between", "dep", "governs", "dominates")
_NAME = re.compile(r"[a-z]\w*", re.ASCII)


@dataclass(frozen=True)
class _Statement:
    key: str
    items: list[list[str]]
    text: str  # as written, with the comment above it
    file: Path
    line: int

    def refuse(self, message: str) -> NoReturn:
        raise InputError(message, self.file, self.line)

    def words(self) -> list[str]:
        if any(len(item) > 1 for item in self.items):
            self.refuse("put commas between the values, and quotes around one that holds a space.")
        return [item[0] for item in self.items]

    def word(self) -> str:
        if len(self.items) != 1:
            self.refuse(f"{self.key} takes one value. Write decimals with a point, as in 0.5.")
        return self.words()[0]


def built_in_relations() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("grammars", "relations").glob("*.rel"))}


def load_relation(name: str | Path, any_tokens: bool = False) -> Relation:
    """The built-in relation of this name, or the one in this file. ``any_tokens`` drops its conditions."""
    statements = _inherited(_locate(name), ())
    if any_tokens:
        clause = _candidates(statements["relation"])
        head = literal_text(Literal(clause.label, clause.arguments))
        statements["relation"] = replace(statements["relation"], items=[[head]], text=f"relation: {head}.")
    classes = _classes(statements)
    predicates = _predicates(statements["predicates"], classes)
    tests = partial(_tests, classes=classes)
    readers: dict[str, Callable[[_Statement], Any]] = {
        **dict.fromkeys(["first_tests", "second_tests", "neighbour_tests", "between_tests"], tests),
        **dict.fromkeys(["none_between", "nearest", "path_tests", "tree_tests"], tests),
        "neighbours": partial(_number, kind=int, low=0, high=5),
        "path_length": partial(_number, kind=int, low=0, high=5),
        **dict.fromkeys(["order", "unaided"], lambda statement: _choice(statement, ("yes", "no")) == "yes"),
        "distances": lambda each: tuple(_number(each, int, 1, 1000, word) for word in each.words()),
        "anchors": lambda each: tuple(_choice(each, (*_LINKS, *predicates), word) for word in each.words()),
        "background": _background,
        "evidence": _evidence,
    }
    numbers = [field.name for field in (*fields(Limits), *fields(Sampling))]
    _refuse_unknown(statements, [*readers, *numbers, "relation", "predicates"])
    relation = Relation(
        candidates=_candidates(statements["relation"]),
        classes=classes,
        predicates=predicates,
        limits=Limits(score=_choice(statements["score"], SCORES), **_numbers(statements, Limits)),
        sampling=Sampling(**_numbers(statements, Sampling)),
        source=_source(statements),
        **{key: read(statements[key]) for key, read in readers.items()},
    )
    if predicates and not relation.background:
        statements["predicates"].refuse('name the Prolog file that defines them, as in  background: "mine.pl"')
    if fault := relation.fault_in(relation.candidates):
        statements["relation"].refuse(fault)
    return relation


def _locate(name: str | Path, named_in: _Statement | None = None) -> Path:
    built_in = built_in_relations()
    path = built_in.get(str(name).lower().replace("_", "-"), named_in.file.parent / name if named_in else Path(name))
    if not path.is_file():
        message = f"there is no relation file {path}. The built-in relations are {', '.join(built_in)}."
        raise InputError(message, *((named_in.file, named_in.line) if named_in else ()))
    return path


def _inherited(path: Path, heirs: tuple[Path, ...]) -> dict[str, _Statement]:
    """The file's statements on top of those of the file that it extends, which by default is `pairs`."""
    own: dict[str, _Statement] = {}
    for statement in _statements(path):
        if earlier := own.get(statement.key):
            statement.refuse(f"{statement.key} is already set on line {earlier.line}. Keep one of the two.")
        own[statement.key] = statement
    if not own:
        raise InputError("this file defines nothing. Start from the output of `asares relation qualia`.", path)
    parent = built_in_relations()["pairs"]
    if path == parent:
        return own
    if extends := own.pop("extends", None):
        parent = _locate(extends.word(), extends)
        if parent.resolve() in heirs:
            extends.refuse("this file ends up extending itself. Extend a built-in relation instead.")
    return _inherited(parent, (*heirs, path.resolve())) | own


def _statements(path: Path) -> Iterator[_Statement]:
    text = unicodedata.normalize("NFC", read_source(path)) + "\n"
    for tree in parse("relation", text, path, _ADVICE).children:
        assert isinstance(tree, Tree)
        items = [[_unquoted(token) for token in item.children] for item in tree.find_data("item")]
        if tree.data == "candidates":
            uncommented = re.sub(r"('[^'\n]*')|#.*", r"\1", str(tree.children[0]))
            key, items = "relation", [[uncommented.partition(":")[2].strip()]]
        elif tree.data == "word_class":
            key, items = f"class {tree.children[0]}", [[str(tree.children[1] or "")], *items]
        else:
            key = "_".join(map(str, next(tree.find_data("key")).children)).lower().replace("-", "_")
        comment = re.search(r"\n?(^#.*\n)*\Z", text[: tree.meta.start_pos].rstrip(" \t"), re.MULTILINE)
        written = (comment[0].removeprefix("\n") if comment else "") + text[tree.meta.start_pos : tree.meta.end_pos]
        yield _Statement(key, items, written.rstrip(), path, tree.meta.line)


def _unquoted(token: Token | Tree[Token]) -> str:
    return str(token)[1:-1] if isinstance(token, Token) and token.type == "TEXT" else str(token)


def _source(statements: dict[str, _Statement]) -> str:
    texts = {key: statement.text for key, statement in statements.items()}
    if statements["background"].items:
        texts["background"] = f'background: "{BACKGROUND_FILE}"'
    return "".join(f"\n{text}\n" if text.startswith("#") else f"{text}\n" for text in texts.values()).lstrip()


def _refuse_unknown(statements: dict[str, _Statement], known: list[str]) -> None:
    for key, statement in statements.items():
        if key not in known and not key.startswith("class "):
            statement.refuse(f"there is no setting {key!r}. {_suggestion(key, known)}".replace("_", " "))


def _suggestion(word: str, known: list[str]) -> str:
    similar = get_close_matches(word, known, n=1)
    return f"Did you mean {similar[0]}?" if similar else f"Choose from {', '.join(known)}."


def _candidates(statement: _Statement) -> Clause:
    clauses = read_clauses(statement.word().removesuffix(".") + ".", statement.file, statement.line)
    if len(clauses) != 1:
        statement.refuse("give one clause, as in  relation: is_qualia(N,V) :- common_noun(N), verb(V).")
    [(_, clause)] = clauses
    if clause.variables != clause.arguments:
        statement.refuse("these conditions may only use the two variables of the head.")
    return clause


def _classes(statements: dict[str, _Statement]) -> dict[str, WordClass]:
    declared = {key.removeprefix("class "): each for key, each in statements.items() if key.startswith("class ")}
    classes = {}
    for name, statement in declared.items():
        parent = statement.items[0][0]
        if not _NAME.fullmatch(name):
            statement.refuse(f"{name} cannot name a class. Choose a new name of small letters and underscores.")
        if name in SIGNATURES or name in RESERVED[1]:
            statement.refuse(f"the language, or Prolog, already has {name}. Choose a new name, such as {name}_word.")
        if parent and parent not in declared:
            statement.refuse(f"there is no class {parent}. {_suggestion(parent, list(declared))}")
        classes[name] = WordClass(parent or None, tuple(_class_values(statement)))
    for name, statement in declared.items():
        ancestor: str | None = name
        for _ in classes:
            ancestor = classes[ancestor].parent if ancestor else None
        if ancestor:
            statement.refuse(f"the classes above {name} form a circle. Remove one of the parents.")
    return classes


def _class_values(statement: _Statement) -> Iterator[tuple[str, str]]:
    """Read ``sem tool, device, supersense noun.artifact``: a value has the attribute last named."""
    attribute = ""
    for *named, value in statement.items[1:]:
        attribute = " ".join(named).lower() or attribute
        if attribute not in ATTRIBUTES:
            statement.refuse(f"name an attribute before {value}. {_suggestion(attribute, list(ATTRIBUTES))}")
        yield attribute, {"lemma": str.lower, "form": str.lower, "upos": str.upper}.get(attribute, str)(value)


def _predicates(statement: _Statement, classes: dict[str, WordClass]) -> dict[str, int]:
    predicates = {}
    for word in statement.words():
        name, _, arity = word.partition("/")
        if not _NAME.fullmatch(name) or arity not in ("1", "2"):
            statement.refuse(f"write {word} as name/1, for a test of a token, or name/2, for a test of the pair.")
        if name in classes or name in SIGNATURES or name in RESERVED[int(arity)]:
            statement.refuse(f"the language, or Prolog, already has {name}. Give your predicate another name.")
        predicates[name] = int(arity)
    return predicates


def _tests(statement: _Statement, classes: dict[str, WordClass]) -> tuple[Test, ...]:
    known = ["class", *ATTRIBUTES, *classes]
    tests = []
    for item in statement.items:
        name, *rest = map(str.lower, item)
        if name not in known:
            statement.refuse(f"{name} is neither an attribute nor a class. {_suggestion(name, known)}")
        needs_class = rest or (statement.key == "nearest" and name not in classes)
        if needs_class and (len(rest) != 2 or rest[0] != "of" or rest[1] not in classes):
            statement.refuse(f"write {' '.join(item)!r} as ATTRIBUTE of CLASS, as in  lemma of preposition")
        tests.append(Test(name, rest[1] if rest else None))
    return tuple(tests)


def _background(statement: _Statement) -> str:
    if not statement.items:
        return ""
    path = statement.file.parent / statement.word()
    if not path.is_file():
        statement.refuse(f"{path} does not exist. The name is taken from the relation file's folder.")
    return read_source(path)


def _evidence(statement: _Statement) -> dict[str, float]:
    if any(len(item) != 2 or item[0].lower() not in EVIDENCE for item in statement.items):
        statement.refuse(f"write each as a name and a weight, as in  rules 1.5. The names are {', '.join(EVIDENCE)}.")
    return {name.lower(): _number(statement, float, -100, 100, weight) for name, weight in statement.items}


def _numbers(statements: dict[str, _Statement], group: type[Limits | Sampling]) -> dict[str, Any]:
    ranges = {"length": (1, 12), "noise": (0, 1)}
    return {
        field.name: _number(
            statements[field.name], field.type, *ranges.get(field.name, (int(field.type is int), 10**6))
        )
        for field in fields(group)
        if field.type is not str
    }


def _choice(statement: _Statement, choices: tuple[str, ...], word: str | None = None) -> str:
    word = (statement.word() if word is None else word).lower().replace("-", "_")
    if word not in choices:
        statement.refuse(f"{statement.key} must be one of {', '.join(choices)}.")
    return word


def _number(statement: _Statement, kind: Any, low: int, high: int, word: str | None = None) -> Any:
    try:
        number = kind(statement.word() if word is None else word)
    except ValueError:
        number = None
    if number is None or not low <= number <= high:
        statement.refuse(f"{statement.key} takes a {'whole ' if kind is int else ''}number from {low} to {high}.")
    return number
