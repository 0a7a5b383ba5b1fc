"""search, explain, compare and export, on a corpus that can be counted by eye."""

import shutil
from dataclasses import replace

import polars as pl
import pytest

from asares import api
from asares.errors import AsaresError
from asares.rules.comparison import compare
from asares.rules.explanation import explain
from asares.rules.search import search

SENTENCES = [
    "cut/VERB with/ADP the/DET saws/NOUN",
    "cut/VERB with/ADP saw/NOUN",
    "saw/NOUN that/PRON will/AUX cut/VERB",
    "turn/VERB with/ADP \x1b[2Jkey/NOUN",
    "oil/VERB hinge/NOUN",
]
RULES = "is_qualia(N,V) :- suc(V,P), lemma(P,with), precedes(V,N).\nis_qualia(N,V) :- suc(V,N).\n"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    with (folder / "corpus.conllu").open("w") as file:
        for sentence in SENTENCES:
            for number, (form, tag) in enumerate((word.split("/") for word in sentence.split()), 1):
                file.write(f"{number}\t{form}\t{form.removesuffix('s')}\t{tag}" + "\t_" * 6 + "\n")
            file.write("\n")
    (folder / "mine.pl").write_text(RULES)
    api.apply(folder / "mine.pl", folder / "corpus.conllu", rank="count").save(folder / "run")
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "work")


@pytest.fixture(scope="module")
def run(original):
    return api.load(original / "run")


def test_search_shows_lines_and_pairs_and_adds_the_rule(asares, folder):
    result = asares("search", "V + “with” + (any token)? + N", "corpus.conllu", "--add-to", "new.pl", cwd=folder)
    assert "  1  [V cut] with the [N saws]\n" in result.stdout and "\x1b" not in result.stdout
    assert "3 matches, of 2 pairs\n      2  saw  cut\n" in result.stdout
    assert api.apply(folder / "new.pl", folder / "corpus.conllu").matches["sent_id"].to_list() == ["1", "2", "4"]


def test_a_rule_added_to_a_run_is_explained_and_compared(asares, original, folder):
    result = asares("search", "N + (any token){2} + V", folder / "run", "--add-to", folder / "run" / "rules.pl")
    assert "as rule 3" in result.stderr
    assert "Rules match 3 of its 3 occurrences." in asares("explain", folder / "run", "Saw", "cut").stdout
    printed = asares("compare", original / "run", folder / "run").stdout
    assert "share 2 rules" in printed and "  Rule 3: N + (any token){2} + V\n" in printed


def test_search_takes_a_run(run):
    found = search(run, "N within 2 of V")
    assert found.matches["sent_id"].to_list() == ["2", "4", "5"]
    assert found.lines(2).height == 2
    assert search(run, 'V + "nothing" + N').lines(2).is_empty()
    with pytest.raises(AsaresError, match="needs a dependency parse"):
        search(run, "V -> N")


def test_explain_names_the_literal_that_failed(run):
    found = explain(run, "saw", "cut")
    assert (found.rank, found.evidence, found.matches["sent_id"].to_list()) == (1, {"rules": 2}, ["1", "2"])
    [miss] = found.misses
    failed = {number: [each.literal.predicate for each in failures] for number, failures in miss.nearest.items()}
    assert (miss.line["sent_id"], list(failed.items())) == ("3", [(2, ["suc"]), (1, ["suc", "precedes"])])
    assert explain(run, "hinge", "oil").misses == []


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("cut", "saw", "the other way round"),
        ("saws", "cut", "the lemma of saws is saw"),
        ("hinje", "oil", "Did you mean hinge"),
        ("saw", "will", "tags it AUX"),
        ("saw", "oil", "no sentence has the two together"),
    ],
)
def test_explain_says_why_a_pair_is_absent(run, first, second, reason):
    with pytest.raises(AsaresError, match=reason):
        explain(run, first, second)


def test_compare_ignores_names_and_order(run, folder):
    same = "is_qualia(A,B) :- precedes(B,A), lemma(X,with), pred(X,B), verb(B)."
    (folder / "other.pl").write_text(f"is_qualia(N,V) :- suc(N,V).\n{same}")
    other = api.apply(folder / "other.pl", folder / "corpus.conllu", rank="count")
    matched = pl.col("matches").clip(0, 1)
    found = compare(*(replace(each, pairs=each.pairs.with_columns(accepted=matched)) for each in (run, other)))
    assert (found.shared_rules, found.only_first.rules, found.only_second.rules) == (1, [2], [1])
    assert found.only_first.pairs.select("arg1", "arg2", "other_accepted").rows() == [("hinge", "oil", 0)]
    assert (found.shared_pairs, found.only_second.pairs.height) == (2, 0)


def test_export_prints_text_and_never_replaces_a_file_unasked(asares, folder):
    run = folder / "run"
    assert '[tag="VERB"]' in asares("export", run, "--to", "cql", "--attributes", "upos=tag").stdout
    (run / "pairs.xlsx").write_text("my notes")
    assert asares("export", run, "--to", "xlsx").stdout.strip() == str(run / "pairs-2.xlsx")
    assert (run / "pairs.xlsx").read_text() == "my notes"
    assert "a part of the run" in asares("export", run, "--to", "csv", "--out", run / "pairs.tsv").stderr
    assert "Did you mean spacy?" in asares("export", run, "--to", "spacey").stderr


def test_export_names_what_it_leaves_out(asares, folder):
    with (folder / "run" / "rules.pl").open("a") as file:
        file.write("is_qualia(N,V) :- same_lemma(N,V).\n")
    partial, strict = (asares("export", folder / "run", "--to", "cqp", *flag) for flag in ([], ["--strict"]))
    assert (partial.returncode, partial.stdout.count("within s;"), strict.returncode, strict.stdout) == (0, 2, 1, "")
    assert all("Rule 3 is left out, since it uses same_lemma" in each.stderr for each in (partial, strict))
