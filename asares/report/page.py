"""The report of a run: its rules, word sketch, review, rounds and scores."""

import hashlib
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from asares.language.clause import Clause
from asares.language.relation import Relation
from asares.language.syntax import clause_text
from asares.learning.judgements import FORMAT, NO_JUDGEMENTS
from asares.learning.run import Round, Run
from asares.report.contributions import contributions
from asares.report.document import write_page
from asares.report.sketch import sketch_data
from asares.rules.patterns import pattern_text
from asares.rules.sentences import sentence_text

if TYPE_CHECKING:
    from asares.evaluation.gold import Gold

REPORT_FILE = "report.html"


def write_report(run: Run, path: Path, gold: "Gold | None" = None, judged: pl.DataFrame = NO_JUDGEMENTS) -> None:
    """Write the page. ``judged`` (arg1, arg2, label "1" or "0") are the answers that its review starts from."""
    clauses = {rule.clause for rules in (run.rules, *(each.rules for each in run.rounds)) for rule in rules}
    patterns = {clause: pattern_text(clause, run.relation) for clause in clauses}
    data = {
        "run": _summary(run),
        "rules": _rules(run, patterns),
        "rounds": [_round(each, patterns) for each in run.rounds],
        "judged": {"format": FORMAT, "rows": judged.select("arg1", "arg2", "label").rows()},
        **sketch_data(run, judged),
    }
    if gold:
        from asares.report.scoring import scoring_data

        data["gold"] = scoring_data(run, gold)
    write_page(path, relation_name(run), ["lines", "rules", "judging", "sketch", "scores", "run"], data)


def relation_name(run: Run) -> str:
    """The rules' label, if they have only one: it says more than the name of a general relation."""
    labels = {rule.clause.label for rule in run.rules}
    return labels.pop() if len(labels) == 1 else run.relation.name


def _argument_names(relation: Relation) -> list[str]:
    """What to call the two arguments: their widest word classes, where those tell them apart."""
    clause = relation.candidates
    classes = {
        literal.variables[0]: [*relation.lineage(literal.predicate)][-1].replace("_", " ")
        for literal in clause.body
        if literal.predicate in relation.classes and not literal.negated
    }
    names = [classes.get(argument, "") for argument in clause.arguments]
    return names if all(names) and names[0] != names[1] else ["first word", "second word"]


def _summary(run: Run) -> dict[str, object]:
    return {
        "relation": relation_name(run),
        "names": _argument_names(run.relation),
        "variables": [variable.name for variable in run.relation.candidates.arguments],
        "language": run.corpus.language,
        "files": list(run.corpus.inputs),
        "checksum": hashlib.sha256("".join(sorted(run.corpus.inputs.values())).encode()).hexdigest()[:16],
        "sentences": run.corpus.sentence_count,
        "pairs": len(run.pairs),
        "nouns": run.pairs["arg1"].n_unique(),
        "accepted": run.pairs["accepted"].sum(),
        "matches": len(run.matches),
        "ending": run.ending,
        "settings": dict(run.settings),
        "source": run.relation.source,
    }


def _rules(run: Run, patterns: dict[Clause, str]) -> list[dict[str, object]]:
    return [
        {
            "label": rule.clause.label,
            "pattern": patterns[rule.clause],
            "sentence": sentence_text(rule.clause, run.relation),
            "clause": clause_text(rule.clause),
            "positives": rule.positives,
            "negatives": rule.negatives,
            "confidence": rule.confidence,
            **figures,
        }
        for rule, figures in zip(run.rules, contributions(run).iter_rows(named=True), strict=True)
    ]


def _round(each: Round, patterns: dict[Clause, str]) -> dict[str, object]:
    learned = [patterns[rule.clause] for rule in each.rules]
    return {"positives": each.positives, "negatives": each.negatives, "patterns": learned}
