"""What the helpers of prolog/repl.pl print. Each public method answers the request of its name."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from asares.corpus.assembly import as_lemma
from asares.corpus.sources import MAX_SENTENCE_WORDS
from asares.errors import AsaresError
from asares.language.syntax import clause_text
from asares.learning.run import EVIDENCE_PREFIX, Run
from asares.learning.task import PLACE
from asares.prolog.terms import quote
from asares.report.quotations import pair_occurrences, rule_occurrences
from asares.report.terminal import aligned, concordance_lines, printable
from asares.rules.patterns import pattern_text
from asares.rules.sentences import sentence_text

_HELP = """\
{labels}
pair(Noun, Verb, Score)   each pair of lemmas, best first; accepted(Noun, Verb) stops at the cut-off
match(N, V, Rule)         each match with the rule that decides it; covers(Rule, N, V) gives every rule
candidate(N, V)           the pairs of tokens that a rule may match
show(N, V)                print the sentence of two tokens; show(T) of one
verbs(Noun)               a first word's partners with their evidence; nouns(Verb) a second word's
explain(Noun, Verb)       a pair's score, and which rule found it in which sentences
rules                     every rule as a pattern
pattern(Rule)             a rule, by its number, as a pattern, a sentence and a clause
concordance(Rule)         sentences that the rule matches
halt                      leave

verbs, nouns, explain and concordance print 20 lines, or as many as a last argument says.
Every predicate of the rule language works too, such as lemma/2, suc/2, dep/3 and noun/1."""


@dataclass(frozen=True)
class Helpers:
    run: Run

    def welcome(self) -> str:
        run = self.run
        lines = [f"{len(run.rules):,} rules, {len(run.matches):,} matches and {len(run.pairs):,} pairs. Try:"]
        for first, second in run.pairs.select("arg1", "arg2").head(1).rows():
            lines += [f"verbs({quote(first)}).", f"explain({quote(first)}, {quote(second)})."]
        return "\n    ".join([*lines, f"{quote(self._labels()[0])}(N, V), show(N, V).", "help."]) + "\n"

    def help(self) -> str:
        heads = (f"{quote(label)}(N, V)" for label in self._labels())
        return _HELP.format(labels="\n".join(f"{head:25} each match, as two tokens" for head in heads))

    def rules(self) -> str:
        if not self.run.rules:
            return "This run has no rules."
        counts = dict(self.run.matches["rule"].value_counts().iter_rows())
        rows = [
            (number, counts.get(number, 0), "-" if rule.confidence is None else rule.confidence)
            for number, rule in enumerate(self.run.rules, 1)
        ]
        figures = aligned([("rule", "matches", "confidence"), *rows], names=0).split("\n")
        patterns = ["pattern", *(self._title(number) for number, *_ in rows)]
        return "\n".join(f"{left}  {right}" for left, right in zip(figures, patterns, strict=True))

    def pattern(self, number: int) -> str:
        title, clause = self._title(number), self.run.rules[number - 1].clause
        return f"{title}\n{printable(sentence_text(clause, self.run.relation))}\n{clause_text(clause)}"

    def concordance(self, number: int, most: int) -> str:
        title, is_own = self._title(number), pl.col("rule") == number
        lines = self._lines(rule_occurrences(self.run.matches.filter(is_own), most))
        total = (self.run.matches["rule"] == number).sum()
        return "\n".join([f"Rule {number}: {title}", *lines, f"{len(lines):,} of {total:,} matches."])

    def partners(self, column: str, word: str | int, most: int) -> str:
        pairs = self.run.pairs.filter(pl.col(column) == as_lemma(str(word)))
        if pairs.is_empty():
            return f"No pair has {quote(str(word))} in that place. Give a lemma, the form that a dictionary lists."
        accepted = pl.when(pl.col("accepted").cast(pl.Boolean)).then(pl.lit("yes")).otherwise(pl.lit("no"))
        evidence = pl.col(f"^{EVIDENCE_PREFIX}.*$").name.map(lambda name: name.removeprefix(EVIDENCE_PREFIX))
        columns = ("score", accepted.alias("accepted"), "occurrences", "matches")
        shown = pairs.head(most)
        parts = shown.select("arg2" if column == "arg1" else "arg1", *columns), shown.select(evidence)
        heading = ["", *parts[0].columns[1:], *parts[1].columns]
        table = aligned([heading, *zip(*parts[0], *parts[1], strict=True)])
        return table + (f"\nThe best {most:,} of {len(pairs):,}." if len(pairs) > most else "")

    def explain(self, first: str | int, second: str | int, most: int) -> str:
        pair = self.run.pairs.filter(arg1=as_lemma(str(first)), arg2=as_lemma(str(second)))
        if pair.is_empty():
            return f"{quote(str(first))} and {quote(str(second))} are never a candidate. Give lemmas, in this order."
        row, places = pair.row(0, named=True), pair_occurrences(self.run, pair, most).sort("rule", *PLACE)
        lines = [_summary(row)]
        for (number,), found in places.group_by("rule", maintain_order=True):
            lines += [f"Rule {number}: {self._title(number)}" if number else "No rule matches:", *self._lines(found)]
        if len(places) < (total := row["matches"] or row["occurrences"]):
            lines.append(f"{len(places):,} of {total:,} shown.")
        return "\n".join(lines)

    def show(self, sentence: int, id1: int, id2: int) -> str:
        place = pl.DataFrame([[sentence - 1, id1, id2]], PLACE, orient="row")
        return concordance_lines(self.run.corpus, place, context=MAX_SENTENCE_WORDS)[0]

    def _labels(self) -> list[str]:
        return [*dict.fromkeys(rule.clause.label for rule in self.run.rules)] or [self.run.relation.name]

    def _title(self, number: int) -> str:
        if not 1 <= number <= len(self.run.rules):
            raise AsaresError(f"There is no rule {number}: the run has {len(self.run.rules)}. List them with `rules.`")
        clause = self.run.rules[number - 1].clause
        label = f"{quote(clause.label)}: " if len(self._labels()) > 1 else ""
        return label + pattern_text(clause, self.run.relation)

    def _lines(self, places: pl.DataFrame) -> list[str]:
        return [f"    {line}" for line in concordance_lines(self.run.corpus, places)]


def _summary(pair: dict[str, Any]) -> str:
    verdict = "accepted" if pair["accepted"] else "below the cut-off"
    evidence = [
        f"{name.removeprefix(EVIDENCE_PREFIX)} {value:+.2f}"
        for name, value in pair.items()
        if name.startswith(EVIDENCE_PREFIX) and value
    ]
    counts = f"Rules match {pair['matches']:,} of its {pair['occurrences']:,} occurrences."
    score = f"score {pair['score']:.2f} ({', '.join(evidence)})".removesuffix(" ()")
    return printable(f"{pair['arg1']} – {pair['arg2']}: {score}, {verdict}. {counts}")
