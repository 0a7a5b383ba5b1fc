"""Clauses to and from Prolog text. Reading never executes anything."""

import re
import sys
import unicodedata
from itertools import count
from pathlib import Path

from lark import Token, Transformer, Tree, v_args

from asares.errors import InputError
from asares.language.clause import Argument, Clause, Literal, Variable
from asares.language.parsing import parse
from asares.prolog.terms import quote

_ADVICE = (
    "Write a clause as  is_qualia(N,V) :- precedes(V,N), noun(N).  with commas between its literals and a full stop "
    "at its end. Directives, `;` and nested terms are not allowed: write one clause for each alternative."
)
_ESCAPE = re.compile(r"''|\\x([0-9a-fA-F]+)\\|\\(.)")


def read_clauses(text: str, file: str | Path, first_line: int = 1) -> list[tuple[int, Clause]]:
    """Each clause of the text, with the line on which it starts."""
    clauses = []
    for tree in parse("clauses", text, file, _ADVICE, first_line).find_data("clause"):
        line = first_line + tree.meta.line - 1
        head, *body = (part for part in _Literals().transform(tree).children if isinstance(part, Literal))
        match head.arguments:
            case (Variable() as first, Variable() as second) if first != second:
                clauses.append((line, _name_blanks(Clause(head.predicate, (first, second), tuple(body)))))
            case _:
                raise InputError("a clause's head takes two different variables, as in is_qualia(N,V).", file, line)
    return clauses


def literal_text(literal: Literal) -> str:
    arguments = ",".join(map(_argument_text, literal.arguments))
    return ("\\+ " if literal.negated else "") + f"{quote(literal.predicate)}({arguments})"


def clause_text(clause: Clause, width: int = 100) -> str:
    """The clause as SWI-Prolog reads it without a warning: a variable that occurs once is written ``_``."""
    literals = [Literal(clause.label, clause.arguments), *clause.body]
    uses = [variable for literal in literals for variable in literal.variables]
    blanks = {variable: Variable("_") for variable in uses if uses.count(variable) == 1}
    head, *body = [literal_text(literal.renamed(blanks)) for literal in literals]
    lines = [f"{head} :-" if body else f"{head}."]
    for number, text in enumerate(body, 1):
        if number == 1 or len(lines[-1]) + len(text) + 2 > width:
            lines.append("   ")
        lines[-1] += f" {text}{'.' if number == len(body) else ','}"
    return "\n".join(lines)


def _argument_text(argument: Argument) -> str:
    if isinstance(argument, Variable):
        return argument.name
    return quote(argument) if isinstance(argument, str) else str(argument)


def _name_blanks(clause: Clause) -> Clause:
    """Give ordinary names to the variables written with an underscore."""
    taken = set(clause.variables)
    fresh = (Variable(f"X{number}") for number in count(1) if Variable(f"X{number}") not in taken)
    return clause.renamed({variable: next(fresh) for variable in clause.variables if variable.name.startswith("_")})


def _unescape(match: re.Match[str]) -> str:
    if match[1]:
        code = int(match[1], 16)
        return chr(code) if code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF else "\ufffd"
    return {None: "'", "n": "\n", "t": "\t"}.get(match[2], match[2])


@v_args(inline=True)
class _Literals(Transformer[Token, Tree[Literal]]):
    def atom(self, token: Token) -> str:
        text = _ESCAPE.sub(_unescape, token[1:-1]) if token.type == "QUOTED" else str(token)
        return unicodedata.normalize("NFC", text)

    def variable(self, token: Token) -> Variable:
        return Variable(f"_{token.start_pos}" if token == "_" else str(token))

    def integer(self, token: Token) -> int:
        return int(token)

    def term(self, predicate: str, *arguments: Argument) -> Literal:
        return Literal(predicate, arguments)

    def literal(self, *parts: Literal) -> Literal:
        return Literal(parts[-1].predicate, parts[-1].arguments, negated=len(parts) > 1)

    def truth(self) -> None:
        return None
