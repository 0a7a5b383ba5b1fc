import importlib.util

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asares.corpus.options import ReadOptions
from asares.corpus.reading import read_corpus
from asares.corpus.tagging import documents
from asares.corpus.tagging.imperatives import Verbs, french_wording
from asares.corpus.tagging.paragraphs import MAX_PARAGRAPH_CHARACTERS, paragraphs
from asares.corpus.tagging.tagger import load_tagger
from asares.corpus.tagging.writing import tag_files
from asares.errors import AsaresError, InputError, SetupError

WRAPPED = """Sawing
A saw cuts the wood along a line that was drawn by
Mr. Smith, and the wood-
work is then held in a vice while the cross-
cut is made. Good woodwork takes care, as well as
time.
- Oil the blade.
- Hang it up.

The end.
"""
VERBS = Verbs(frozenset(["couper", "finir", "tordre", "donner"]), frozenset(), {"mettez": ["mettre"]})


def test_wrapped_lines_are_joined():
    assert list(paragraphs(WRAPPED)) == [
        "Sawing",
        "A saw cuts the wood along a line that was drawn by Mr. Smith, and the woodwork is then held in a vice while "
        "the cross-cut is made. Good woodwork takes care, as well as time.",
        "- Oil the blade.",
        "- Hang it up.",
        "The end.",
    ]


def test_unwrapped_lines_stay_apart():
    lines = ["Remove the four screws from the back", "Lift the cover off", "then clean it.", *["Fit a new belt"] * 4]
    assert list(paragraphs("\n".join(lines)))[:2] == [lines[0], "Lift the cover off then clean it."]


def test_gutenberg_s_wrapping_is_left_out():
    marks = (
        "Licence\n*** START OF THIS PROJECT GUTENBERG EBOOK X ***\n{}\n*** END OF THIS PROJECT GUTENBERG EBOOK\nMore"
    )
    assert list(paragraphs(marks.format("Use a _try-square_, a_b."))) == ["Use a try-square, a_b."]


@given(st.lists(st.sampled_from(["saw", "The", ".", " ", "\n", "\t", "1. ", "word " * 900, "x" * 5000])).map("".join))
def test_paragraphs_lose_no_text_and_are_bounded(text):
    found = list(paragraphs(text))
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(len(each) <= MAX_PARAGRAPH_CHARACTERS for each in found)


def test_a_text_is_tagged_once_and_a_damaged_cache_is_mended(write, toy_model, tmp_path, monkeypatch):
    monkeypatch.setenv("ASARES_CACHE", str(tmp_path / "cache"))
    path, options = (
        write("my book.txt", "The saw cuts\nthe wood. Acme Tools\tsells glue."),
        ReadOptions(model=toy_model),
    )
    first = read_corpus(path, options)
    assert first.sentences.rows() == [(f"my_book-{number}", "my book", "my book.txt") for number in (1, 2)]
    assert first.words["entity"].to_list()[6:8] == ["B-ORG", "I-ORG"]
    (cached,) = (tmp_path / "cache" / "tagged").iterdir()
    cached.write_bytes(cached.read_bytes()[:30])
    assert read_corpus(path, options).words.equals(first.words)
    monkeypatch.setattr(documents, "load_tagger", None)  # calling it would now fail
    assert read_corpus(path, options).words.equals(first.words)
    assert tag_files(path, tmp_path / "out.conllu.gz", options) == 2
    assert read_corpus(tmp_path / "out.conllu.gz").words.equals(first.words)


def test_tagging_refuses_what_would_go_wrong(write, toy_model, handbook, tmp_path):
    french, options = handbook.with_name("handbook-fr.txt"), ReadOptions(model=toy_model)
    with pytest.raises(InputError, match=r"raw text.*--model fr_core_news_md"):
        read_corpus(french)
    with pytest.raises(InputError, match="seems to be in fr, and the model is for en"):
        read_corpus(french, options)
    with pytest.raises(SetupError, match="python -m spacy download no_such_model"):
        read_corpus(french, ReadOptions(model="no_such_model"))
    with pytest.raises(InputError, match="already tagged"):
        tag_files(handbook, tmp_path / "out.conllu", options)
    text = write("a.txt", "The saw cuts.")
    with pytest.raises(AsaresError, match="another name"):
        tag_files(text, text, options)
    assert text.read_text() == "The saw cuts."


def test_a_reference_to_a_figure_ends_no_sentence(read, toy_model):
    corpus = read("a.txt", "The saw in Fig. 12 cuts. 2 joints hold.", model=toy_model)
    assert corpus.words.filter(id=1)["form"].to_list() == ["The", "2"]


def test_french_orders_are_reworded_as_statements():
    forms = ["Mettez", "-les", "chez", "vous", ",", "ne", "les", "coupez", "pas", "si", "vous", "tordez"]
    shown = " ".join(text for text, _ in french_wording(forms, VERBS))
    assert shown == "Vous les mettez chez vous , vous ne les coupez pas si vous tordez"


def test_french_infinitives():
    forms = ["finissez", "tordez", "couperez", "panez", "panerez", "assez", "Suez"]
    assert list(map(VERBS.french_order, forms)) == ["finir", "tordre", "couper", "paner", "paner", None, None]
    assert VERBS.french_infinitive("donne") == "donner"


@pytest.mark.parametrize(
    ("model", "text", "verbs"),
    [
        ("en_core_web_sm", "Insert the new belt.", [("Insert", "insert", "root")]),
        ("en_core_web_sm", "Unscrew the two screws.", [("Unscrew", "unscrew", "root")]),
        ("en_core_web_sm", "Brake dust is harmful to the lungs.", []),
        (
            "fr_core_news_md",
            "Égouttez-les et panez-les.",
            [("Égouttez", "égoutter", "root"), ("panez", "paner", "conj")],
        ),
    ],
)
def test_real_models_see_the_orders(model, text, verbs):
    if not importlib.util.find_spec(model):
        pytest.skip(f"needs the spaCy model {model}")
    (words,) = load_tagger(model).tag([(text, False)])
    assert [(word.form, word.lemma, word.deprel) for word in words if word.upos == "VERB"] == verbs
    assert "".join(word.form + " " * word.space_after for word in words).strip() == text
