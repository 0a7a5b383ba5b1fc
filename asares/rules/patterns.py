"""Clauses as patterns: ``V + ":" + (any token)* + punctuation + singular N``. docs/patterns.md gives the notation."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, pairwise

from asares.language.clause import Argument, Clause, Literal, Variable
from asares.language.relation import Relation
from asares.rules.layout import Branch, Gap, Layout, Line, excluded, is_a, ordered_words
from asares.rules.spelling import Spelling, bare_or_quoted, listed, quoted, with_article

# Text, or a word whose tests and name are filled in once it is known which words need a name.
_Piece = str | Variable
_ARROWS = {"dep": ("-{}->", "<-{}-"), "governs": ("->", "<-"), "dominates": ("->>", "<<-")}


def pattern_text(clause: Clause, relation: Relation) -> str:
    """The clause on one line, without the relation's own conditions. `read_pattern` reads it back."""
    return _Printer(clause, relation).text()


class _Printer:
    def __init__(self, clause: Clause, relation: Relation) -> None:
        self.relation, self.spelling = relation, Spelling(relation)
        self.layout = Layout(clause, relation, self.spelling.can_spell)
        self.arguments = self.layout.arguments
        self.names = {argument: argument.name for argument in self.arguments}
        names = chain("XYZ", (f"X{number}" for number in count(1)))
        self.spare_names = (name for name in names if Variable(name) not in self.arguments)

    def text(self) -> str:
        paths = [*map(self._branch, self.layout.branches), *map(self._line, self.layout.lines)]
        paths.sort(key=lambda path: -sum(argument in path for argument in self.arguments))
        conditions = list(self._conditions(paths))
        placed = set(chain(*paths, *conditions))
        paths += [[word] for word in dict.fromkeys([*self.arguments, *self.layout.tests]) if word not in placed]
        parts, unseen = paths + conditions, dict(self.layout.tests)
        for piece, uses in Counter(chain(*parts)).items():
            if isinstance(piece, Variable) and uses > 1:
                self._name(piece)
        return " & ".join(
            " ".join(piece if isinstance(piece, str) else self._word(piece, unseen.pop(piece, [])) for piece in part)
            for part in parts
        )

    def _name(self, word: Variable) -> str:
        if word not in self.names:
            self.names[word] = next(self.spare_names)
        return self.names[word]

    def _word(self, word: Variable, tests: list[Literal]) -> str:
        given = (each.predicate for each in self.relation.candidates.body if each.variables == (word,))
        known = [name for predicate in given for name in self.relation.lineage(predicate)]
        tests = sorted(tests, key=lambda test: (not test.negated, test.predicate != "initial", bool(test.constants)))
        texts = [("not " if test.negated else "") + self.spelling.test(test, known) for test in tests]
        for place, (one, other) in enumerate(pairwise(texts[:])):
            if tests[place].negated or self.spelling.run_together(one, other):
                texts[place] += ","
        return " ".join([*texts, self.names[word]] if word in self.names else texts) or "(any token)"

    def _line(self, line: Line) -> list[_Piece]:
        pieces: list[_Piece] = [line.words[0]]
        for place, gap in enumerate(line.gaps):
            if gap:
                pieces.append(f"+ {self._gap(gap, ordered_words(line, place, self.arguments) == gap.ends)}")
            pieces += ["+", line.words[place + 1]]
        return pieces

    def _gap(self, gap: Gap, star_is_exact: bool) -> str:
        tests = [self._ruled_out(literal) for literal in gap.without]
        phrases = [with_article(test) if test in self.spelling.phrases else test for test in tests]
        tokens = f"(anything but {listed(phrases, 'or')})" if phrases else "(any token)"
        if (gap.least, gap.most) == (0, None) and (phrases or star_is_exact):
            return f"{tokens}*"
        most = "" if gap.most is None else gap.most
        return f"{tokens}{{{gap.least}}}" if gap.least == most else f"{tokens}{{{gap.least},{most}}}"

    def _ruled_out(self, literal: Literal) -> str:
        test = excluded(literal)
        return self.spelling.test(test, marks=False)

    def _branch(self, branch: Branch) -> list[_Piece]:
        pieces: list[_Piece] = [branch.words[0]]
        for link, (word, following) in zip(branch.links, pairwise(branch.words), strict=True):
            arrow = _ARROWS[link.predicate][link.variables[0] != word]
            pieces += [arrow.format(*(bare_or_quoted(str(role)) for role in link.constants)), following]
        return pieces

    def _conditions(self, paths: list[list[_Piece]]) -> Iterator[list[_Piece]]:
        ruled_out = []
        is_tied = any(set(self.arguments) <= set(path) for path in paths)
        for literal in sorted(self.layout.rest, key=lambda each: each.predicate != "within"):
            of_arguments = set(literal.variables[:2]) == set(self.arguments)
            if is_a(literal, "within") and not (of_arguments and is_tied):
                one, other = sorted(literal.variables, key=lambda word: any(word in path for path in paths))
                yield [one, f"within {literal.constants[0]} of", other]
            elif of_arguments and literal.predicate == "within":
                yield [f"{'not ' * literal.negated}within {literal.constants[0]}"]
            elif of_arguments and is_a(literal, "in_between"):
                yield [literal.variables[2], "between"]
            elif of_arguments and self.layout.is_exclusion(literal):
                ruled_out.append(self._ruled_out(literal))
            else:
                terms = ", ".join(map(self._term, literal.arguments))
                yield [f"{'not ' * literal.negated}{literal.predicate}({terms})"]
        if ruled_out:
            yield [f"no {listed(ruled_out, 'or')} between"]

    def _term(self, argument: Argument) -> str:
        if isinstance(argument, Variable):
            return self._name(argument)
        return quoted(argument) if isinstance(argument, str) else str(argument)
