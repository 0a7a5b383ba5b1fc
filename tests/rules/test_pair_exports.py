"""Exported pairs, read by the programs that they are for."""

import csv
import io
import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import openpyxl
import polars as pl
import pytest

from asares.errors import AsaresError
from asares.rules.exports import export
from asares.rules.pattern_reading import read_pattern

# Prints each mapping that Lucene's parser finds.
PARSER = """
import java.io.*;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

public class Synonyms {
    public static void main(String[] arguments) throws Exception {
        PrintStream out = new PrintStream(System.out, true, "UTF-8");
        new SolrSynonymParser(true, true, new WhitespaceAnalyzer()) {
            @Override public void add(CharsRef from, CharsRef to, boolean keep) { out.println(from + "\\t" + to); }
        }.parse(new InputStreamReader(System.in, "UTF-8"));
    }
}
"""


@pytest.fixture(scope="module")
def run(run_of, qualia):
    run = run_of([read_pattern("V + (any token)* + N", qualia)], qualia)
    odd = run.pairs.head(5).with_columns(
        arg1=pl.Series(["=1+1", "#N/A", "@a", "-b\x01", "007"]), matches=0, rules=pl.lit("")
    )
    return replace(run, pairs=pl.concat([run.pairs, odd], how="vertical_relaxed").with_columns(accepted=1))


def test_a_workbook_holds_texts_as_texts(run):
    header, *rows = openpyxl.load_workbook(io.BytesIO(export(run, "xlsx").content)).active.rows
    assert [cell.value for cell in header] == run.pairs.columns
    assert [row[0].value for row in rows] == [text.replace("\x01", "\ufffd") for text in run.pairs["arg1"]]
    assert {(row[0].data_type, row[1].data_type, row[2].data_type) for row in rows} == {("s", "s", "n")}


def test_no_cell_of_a_csv_file_is_a_formula(run):
    rows = list(csv.DictReader(io.StringIO(export(run, "csv").content.removeprefix("\ufeff"), newline="")))
    assert [row["arg1"] for row in rows] == [*run.pairs["arg1"][:-5], "'=1+1", "#N/A", "'@a", "'-b\x01", "007"]
    assert [float(row["score"]) for row in rows] == run.pairs["score"].to_list()


def test_json_lines_carry_the_evidence(run):
    pairs = [json.loads(line) for line in export(run, "jsonl").content.splitlines()]
    assert [(pair["arg1"], pair["arg2"]) for pair in pairs] == run.pairs.select("arg1", "arg2").rows()
    for pair in pairs:
        assert sum(pair["evidence"].values()) == pair["score"]
        assert (len(pair["examples"]), pair["rules"]) == (min(pair["matches"], 3), [1] * (pair["matches"] > 0))
        assert all(pair["arg1"] in example["text"].lower() for example in pair["examples"])


def test_translate_toolkit_loads_the_term_base(run):
    store = pytest.importorskip("translate.storage.tbx").tbxfile.parsestring(export(run, "tbx").content.encode())
    terms = {unit.getid(): unit.source for unit in store.units}
    found = {(unit.source, terms[ref.get("target")]) for unit in store.units for ref in unit.xmlelement.iter("ref")}
    assert found == {(one.replace("\x01", "\ufffd"), other) for one, other in run.pairs.select("arg1", "arg2").rows()}


def test_lucene_parses_the_synonyms(run, tmp_path):
    jars = [
        str(jar) for name in ("core", "analyzers-common") for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*")
    ]
    if len(jars) < 2 or not shutil.which("javac"):
        pytest.skip("needs a JDK and Debian's liblucene8-java")
    (tmp_path / "Synonyms.java").write_text(PARSER)
    exported, command = export(run, "solr"), ["java", "-cp", ":".join(jars), tmp_path / "Synonyms.java"]
    printed = subprocess.run(command, input=exported.content, capture_output=True, encoding="utf-8", check=True).stdout
    found = {tuple(line.replace("\0", " ").split("\t")) for line in printed.splitlines()}
    pairs = [tuple(" ".join(word.split()) for word in pair) for pair in run.pairs.select("arg1", "arg2").rows()]
    usable = [pair for pair in pairs if all(any(map(str.isalnum, word)) for word in pair)]
    assert found == {(one.strip("\x01"), word.strip("\x01")) for one, other in usable for word in (one, other)}
    assert exported.notes[0].endswith(f": {len(pairs) - len(usable)}.")
    rules = json.loads(export(run, "elasticsearch").content)["synonyms_set"]
    assert [rule["synonyms"] for rule in rules] == exported.content.splitlines()[1:]


def test_only_accepted_pairs_become_terms(run):
    pairs = run.pairs.with_columns(accepted=(pl.col("arg1") == "007").cast(pl.Int8), arg2=pl.lit("spy"))
    assert export(replace(run, pairs=pairs), "solr").content.splitlines()[1:] == ["007 => 007, spy"]
    with pytest.raises(AsaresError, match="accepts no pair"):
        export(replace(run, pairs=pairs.with_columns(accepted=0)), "tbx")


@pytest.mark.parametrize("to", ["csv", "jsonl", "xlsx"])
def test_a_run_without_rules_still_has_its_pairs(run_of, qualia, to):
    assert len(export(run_of([], qualia), to).content) > 1000
