"""The file of judgements, and the order of the questions."""

import csv
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest

from asares.corpus.examples import read_pairs
from asares.errors import InputError
from asares.learning.judgements import most_informative, read_judgements, record_judgement


@pytest.fixture
def path(tmp_path):
    return tmp_path / "judgements.tsv"


def ranking(nouns, matches=None, accepted=50):
    size = len(nouns)
    return pl.DataFrame(
        {
            "arg1": nouns,
            "arg2": [f"v{row}" for row in range(size)],
            "score": [float(accepted - row) for row in range(size)],
            "accepted": [int(row < accepted) for row in range(size)],
            "matches": matches or [2] * size,
            "rules": ["1"] * size,
        }
    )


def test_answers_are_a_plain_table_of_pairs(path):
    answers = [("saw", "cut", "1"), ('"quoted"', "=1+1", "0"), ("a,b;c", "a). :- halt. %", "1")]
    for answer in answers:
        record_judgement(path, *answer)
    assert read_pairs(path).select("arg1", "arg2", "label").rows() == answers
    with path.open(encoding="utf-8", newline="") as file:
        assert [(*row.values(),) for row in csv.DictReader(file, delimiter="\t")] == [(*each, "1") for each in answers]


def test_an_answer_can_be_changed_and_taken_back(path):
    record_judgement(path, "saw", "cut", "1")
    record_judgement(path, "saw", "cut", "0")
    assert read_judgements(path).rows() == [("saw", "cut", "0")]
    record_judgement(path, "saw", "cut", None)
    assert read_judgements(path).is_empty()


def test_a_file_saved_by_a_spreadsheet_keeps_its_rows_and_notes(path):
    path.write_bytes("\ufeffLabel;Arg1;Arg2;note\r\nyes;Écrou;visser;sûr\r\n0;saw;cut;".encode())
    record_judgement(path, "saw", "cut", "1")
    assert read_judgements(path).rows() == [("écrou", "visser", "1"), ("saw", "cut", "1")]
    assert "sûr" in path.read_text(encoding="utf-8")


def test_a_list_without_labels_stays_true(path):
    path.write_text("arg1\targ2\nsaw\tcut\n")
    record_judgement(path, "saw", "eat", "0")
    assert read_judgements(path).rows() == [("saw", "cut", "1"), ("saw", "eat", "0")]


def test_a_newer_format_is_refused_and_left_alone(path):
    path.write_text(text := "arg1\targ2\tlabel\tformat\nsaw\tcut\t1\t2\n")
    with pytest.raises(InputError, match="format version 2"):
        record_judgement(path, "saw", "eat", "0")
    assert path.read_text() == text


def test_two_reviews_lose_no_answer(path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: record_judgement(path, f"n{number}", "cut", "1"), range(20)))
    assert len(read_judgements(path)) == 20


def test_questions_are_the_unjudged_pairs_and_start_at_the_cut_off():
    pairs = ranking([f"n{row}" for row in range(200)])
    judged = pairs[[0, 7]].select("arg1", "arg2", label=pl.lit("1"))
    questions = most_informative(pairs, judged)
    assert sorted(questions.rows()) == sorted(pairs.join(judged, on=["arg1", "arg2"], how="anti").rows())
    assert questions["score"].head(10).abs().max() <= 10


def test_a_pair_with_many_matches_comes_before_its_neighbours():
    pairs = ranking([f"n{row}" for row in range(200)], [40 if row == 55 else 1 for row in range(200)])
    assert most_informative(pairs)["arg1"][0] == "n55"


def test_questions_are_spread_over_nouns():
    pairs = ranking(["saw" if 40 <= row < 60 else f"n{row}" for row in range(200)])
    assert most_informative(pairs)["arg1"].head(10).n_unique() >= 8
