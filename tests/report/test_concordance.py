"""The text around two words."""

import polars as pl
import pytest

from asares.corpus.concordance import LINE, concordance
from asares.corpus.reading import read_corpus
from asares.corpus.shards import LoadedShard, Shards


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    """Two shards of the same two sentences."""
    sentences = [["L'", "écrou", "se", "visse", "."], [f"w{number}" for number in range(1, 31)]]
    path = tmp_path_factory.mktemp("concordance") / "corpus.conllu"
    with path.open("w", encoding="utf-8") as file:
        for words in sentences:
            for number, word in enumerate(words, 1):
                spacing = "SpaceAfter=No" if word in ("L'", "visse") else "_"
                file.write(f"{number}\t{word}\t{word}\tNOUN\t_\t_\t_\t_\t_\t{spacing}\n")
            file.write("\n")
    return Shards([LoadedShard(read_corpus([path]))] * 2, None)


def lines(shards, rows, context=12):
    return concordance(shards, pl.DataFrame(rows, ["sentence", "arg1", "arg2"], orient="row"), context)


def test_the_pieces_keep_the_corpus_spacing_and_the_order_of_the_rows(shards):
    assert lines(shards, [(2, 4, 2), (0, 1, 5)]).select(*LINE, "form1", "form2").rows() == [
        ("L'", "écrou", " se ", "visse", ".", "visse", "écrou"),
        ("", "L'", "écrou se visse", ".", "", "L'", "."),
    ]


def test_far_words_give_way_to_ellipses(shards):
    assert "".join(lines(shards, [(3, 5, 20)], 2).select(LINE).row(0)) == "… w3 w4 w5 w6 w7 … w18 w19 w20 w21 w22 …"


def test_no_rows_give_no_lines(shards):
    found = lines(shards, [])
    assert found.is_empty() and set(LINE) < set(found.columns)
