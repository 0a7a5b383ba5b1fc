"""A run as a folder. docs/files.md describes what it holds."""

import json
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import polars as pl

from asares.corpus.index import open_index, write_shards
from asares.corpus.shards import Shards
from asares.errors import InputError
from asares.language.clause import Rule
from asares.language.relation import Relation
from asares.language.relation_file import BACKGROUND_FILE, built_in_relations, load_relation
from asares.language.syntax import clause_text, read_clauses
from asares.learning.judgements import JUDGEMENTS_FILE, read_judgements
from asares.learning.run import EVIDENCE_PREFIX, Round, Run
from asares.learning.task import PLACE
from asares.lexicon.loading import load_lexicon
from asares.report.page import REPORT_FILE, write_report
from asares.rules.files import read_labels, read_rules, rules_text
from asares.storage import check_format, replacing_folder
from asares.tables import write_table
from asares.trust import trust

FORMAT = 1
RUN_FILE = "run.json"
RELATION_FILE = "relation.rel"
RULES_FILE = "rules.pl"
KNOWN_FILE = "known.tsv"

_PAIRS = {"score": pl.Float64, "accepted": pl.Int8, "occurrences": pl.UInt32, "matches": pl.UInt32}
_PLACES: dict[str, Any] = dict.fromkeys(PLACE, pl.Int32)
_MATCHES = dict.fromkeys(["arg1", "arg2", "rule", "sentence"], pl.Int32)


def save_run(run: Run, folder: Path) -> None:
    with replacing_folder(folder) as staging:
        write_run(run, staging, folder)


def write_run(run: Run, staging: Path, destination: Path) -> None:
    """Write into the empty folder that `replacing_folder` gave for the destination."""
    trust(run.relation)  # the user has just run it
    texts = {
        RULES_FILE: rules_text(run.rules, run.relation),
        RELATION_FILE: run.relation.source,
        BACKGROUND_FILE: run.relation.background,
        RUN_FILE: json.dumps(_record(run), indent=1, ensure_ascii=False) + "\n",
    }
    for name, text in texts.items():
        if text:
            (staging / name).write_text(text, encoding="utf-8")
    tables = {"pairs": run.pairs, "matches": run.matches, "candidates": run.given, "examples": run.examples}
    for name, table in tables.items():
        if table is not None:
            write_table(table, staging / f"{name}.tsv")
    if run.known is not None:
        write_table(run.known, staging / KNOWN_FILE)
    write_shards(run.corpus, staging / "corpus")
    write_report(run, staging / REPORT_FILE, judged=read_judgements(destination / JUDGEMENTS_FILE))


def load_run(folder: Path) -> Run:
    """The run in a folder, with the rules as they now stand in its rules.pl."""
    record = read_record(folder)
    relation = load_relation(folder / RELATION_FILE)
    try:
        return Run(
            relation,
            read_rules(folder / RULES_FILE, relation),
            _table(folder / "pairs.tsv", _PAIRS),
            _table(folder / "matches.tsv", _MATCHES),
            open_index(folder / "corpus"),
            load_lexicon(record["language"], _lexicon_paths(record)) if record["lexicon"] else None,
            _table(folder / "candidates.tsv", _PLACES) if record["given"] else None,
            _table(folder / "examples.tsv", _PLACES | {"weight": pl.Float64}) if record["rounds"] else None,
            [_round(each, folder / RUN_FILE) for each in record["rounds"]],
            record["ending"],
            record["settings"],
            _table(folder / KNOWN_FILE, {}) if record.get("known") else None,
        )
    except (KeyError, TypeError, ValueError):
        raise InputError("this record is damaged. Learn the run again.", folder / RUN_FILE) from None


def read_record(folder: Path) -> dict[str, Any]:
    path = folder / RUN_FILE
    if folder.is_file() and folder.with_name(RUN_FILE).is_file():
        raise InputError(f"this is not a run, but a file in one. Give its folder, {folder.parent}.", folder)
    if not path.is_file():
        raise InputError("this is not a run. Give a folder that `asares learn` or `asares apply` wrote.", folder)
    try:
        record: dict[str, Any] = json.loads(path.read_bytes())
        check_format("run", record["format"], FORMAT, path)
    except (KeyError, TypeError, ValueError):
        raise InputError("this record is damaged. Learn the run again.", path) from None
    return record


def relation_for(rules: Path) -> Relation:
    """The language of a rule file: that of the run which holds it, or else the built-in one that its heads name."""
    labels, beside = read_labels(rules), rules.with_name(RELATION_FILE)
    if beside.is_file():
        relation = load_relation(beside)
        if relation.background:
            raise InputError(f"these rules come with Prolog code. To let it run, give --relation {beside}.", rules)
        if rules.name == RULES_FILE or relation.name in labels:
            return relation
    built_in = map(load_relation, built_in_relations())
    return next((relation for relation in built_in if relation.name in labels), None) or load_relation("pairs")


def lexicon_paths_for(rules: Path, language: str | None) -> list[Path]:
    """The lexicon of the run that holds a rule file, if it is of this language."""
    if not rules.with_name(RUN_FILE).is_file():
        return []
    record = read_record(rules.parent)
    return _lexicon_paths(record) if record.get("language") == language else []


def corpus_for(rules: Path) -> Shards | None:
    """The corpus of the run that holds a rule file."""
    folder = rules.with_name("corpus")
    return open_index(folder) if rules.with_name(RUN_FILE).is_file() and folder.is_dir() else None


def _lexicon_paths(record: dict[str, Any]) -> list[Path]:
    """Where a wordnet has gone, as on another machine, the installed one stands in."""
    return [path for path in map(Path, record.get("lexicon_paths", ())) if path.exists()]


def _record(run: Run) -> dict[str, object]:
    return {
        "format": FORMAT,
        "versions": {name: version(name) for name in ("asares", "numpy", "polars")},
        "relation": run.relation.name,
        "settings": dict(run.settings),
        "language": run.corpus.language,
        "inputs": dict(run.corpus.inputs),
        "lexicon": run.lexicon.description if run.lexicon else [],
        "lexicon_paths": [str(path) for path in run.lexicon.paths] if run.lexicon else [],
        "given": run.given is not None,
        "known": run.known is not None,
        "ending": run.ending,
        "rounds": [
            {
                "positives": each.positives,
                "negatives": each.negatives,
                "rules": [asdict(rule) | {"clause": clause_text(rule.clause, width=10**6)} for rule in each.rules],
            }
            for each in run.rounds
        ],
    }


def _round(stored: dict[str, Any], path: Path) -> Round:
    clauses = read_clauses("\n".join(rule["clause"] for rule in stored["rules"]), path)
    rules = [Rule(**rule | {"clause": clause}) for rule, (_, clause) in zip(stored["rules"], clauses, strict=True)]
    return Round(stored["positives"], stored["negatives"], rules)


def _table(path: Path, numbers: dict[str, Any]) -> pl.DataFrame:
    try:
        texts = pl.read_csv(path, separator="\t", infer_schema=False, glob=False).fill_null("")
        types = numbers | {name: pl.Float64 for name in texts.columns if name.startswith(EVIDENCE_PREFIX)}
        return texts.cast(pl.Schema(types))
    except pl.exceptions.PolarsError:
        raise InputError("this table has lost a column or its numbers. Learn the run again.", path) from None
