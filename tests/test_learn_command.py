import json

import polars as pl

from asares.language.relation_file import built_in_relations, load_relation
from tests.planted import SEEDS, TRUE_PAIRS, contents


def test_the_demo_gives_the_same_bytes_each_time(asares, tmp_path):
    first, second = (asares("demo", "--out", tmp_path / name, env={"PYTHONHASHSEED": name}) for name in "12")
    assert first.returncode == 0, first.stderr
    assert "Round 1" in first.stderr
    assert "confidence  matches  pattern" in first.stdout
    assert first.stdout == second.stdout
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_learn_then_apply_and_prove(asares, planted, serves, saved, solutions, tmp_path):
    seeds = saved("seeds.csv", "arg1,arg2\n" + "".join(f"{noun},{verb}\n" for noun, verb in SEEDS))
    folder = tmp_path / "l'été 1"
    settings = {"method": "sequential", "rank": "rules", "measure": "ochiai", "rounds": 2, "seed": 7}
    options = [word for name, value in settings.items() for word in (f"--{name}", str(value).upper())]
    options += ["--relation", serves(), "--pairs", seeds, "--exclude", saved("spared.tsv", "arg1\ntool9\n")]
    learned = asares("learn", planted, *options, "--out", folder, env={"LC_ALL": "C"})
    assert learned.returncode == 0, learned.stderr
    assert "Stopped: " in learned.stderr
    record = json.loads((folder / "run.json").read_bytes())["settings"]
    assert settings.items() <= record.items()
    assert (record["pairs"]["file"], record["exclude"]["file"]) == ("seeds.csv", "spared.tsv")
    pairs = pl.read_csv(folder / "pairs.tsv", separator="\t")
    assert set(pairs.head(30).select("arg1", "arg2").rows()) == set(TRUE_PAIRS)

    assert asares("apply", folder / "rules.pl", planted, "--out", tmp_path / "again").returncode == 0
    assert (tmp_path / "again" / "matches.tsv").read_bytes() == (folder / "matches.tsv").read_bytes()

    assert asares("facts", planted, "--relation", serves(), "--out", tmp_path / "facts.pl").returncode == 0
    assert len(solutions([tmp_path / "facts.pl", tmp_path / "again" / "rules.pl"], "serves(A,B)")) == 240


def test_relation_lists_the_built_in_ones_and_prints_one_to_edit(asares, saved):
    assert [line.split()[0] for line in asares("relation").stdout.splitlines()] == list(built_in_relations())
    assert load_relation(saved("mine.rel", asares("relation", "part-whole").stdout)) == load_relation("part-whole")
