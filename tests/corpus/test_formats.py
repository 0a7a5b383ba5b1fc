import csv
import re

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asares.corpus import sources
from asares.corpus.columns import WORD_SCHEMA
from asares.corpus.options import ReadOptions
from asares.corpus.reading import open_corpus, open_docs, read_corpus
from asares.corpus.summary import require_nouns_and_verbs, summarise
from asares.corpus.tagsets import load_tagset
from asares.errors import AsaresError, InputError

SENTENCES = [
    [("Saws", "NNS", "saw"), ("have", "VBP", "have"), ("not", "RB", "not"), ("cut", "VBN", "cut"), (".", ".", ".")],
    [("Files", "NNS", "file"), ("have", "VBP", "have"), ("teeth", "NNS", "tooth"), (".", ".", ".")],
]
UPOS = ["NOUN", "AUX", "PART", "VERB", "PUNCT", "NOUN", "VERB", "NOUN", "PUNCT"]


def written(word, between="", before="", sentences=SENTENCES):
    return "".join(before + "".join(word.format(*each) for each in sentence) + between for sentence in sentences)


FILES = {
    "treetagger.txt": written("{}\t{}\t{}\n")
    .replace(".\t.\t", ".\tSENT\t")
    .replace("VBN", "VVN")
    .replace("VBP", "VHP"),
    "cwb.vrt": '<text id="t">\n' + written("{}\t{}\t{}\n", "</s>\n", "<s>\n") + "</text>\n",
    "sketch.vert": written("{0}\t{2}\t{1}\n", "</sentence>\n", '<sentence n="1">\n'),
    "lempos.vert": written("{0}\t{1}\t{2}-x\n", "</s>\n", "<s>\n"),
    "korp.vrt": "<!-- #vrt positional-attributes: pos word lemma -->\n" + written("{1}\t{0}\t{2}\n", "\n"),
    "paragraph.vrt": "<p>\n" + written("{}\t{}\t{}\n") + "</p>\n",
    "moses.txt": written("{0}|{2}|{1} ", "\n"),
    "slashes.txt": written("{0}/{1}/{2} ", "\n"),
    "xpos-only.conllu": "\n".join(
        "".join(f"{n}\t{form}\t{lemma}\t_\t{tag}\t_\t_\t_\t_\t_\n" for n, (form, tag, lemma) in enumerate(sentence, 1))
        for sentence in SENTENCES
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_the_same_sentences_read_alike_in_every_format(read, name):
    corpus = read(name, FILES[name])
    words = [(number, form, lemma) for number, sentence in enumerate(SENTENCES) for form, _, lemma in sentence]
    assert corpus.words.select("sentence", "form", "lemma").rows() == words
    assert corpus.words["upos"].to_list() == UPOS
    assert (corpus.words["feats"][0], corpus.language) == ("Number=Plur", "en")


@pytest.mark.parametrize("text", [written("{}_{} ", "\n"), written("{}/{} "), written("[ {}/{} ]\n", "\n")])
def test_word_and_tag_text_needs_no_lemmas(read, text):
    words = read("a.txt", text).words
    assert (words["upos"].to_list(), words["lemma"][0], words["sentence"].sum()) == (UPOS, "saws", 4)


def test_a_slash_may_belong_to_the_word(read):
    words = read("a.pos", r"3\/4/CD and/or/CC filing/VBG|NN it/PRP off/RP").words
    assert words.select("form", "upos").rows()[:3] == [("3/4", "NUM"), ("and/or", "CCONJ"), ("filing", "VERB")]


def test_treetagger_s_placeholders_are_no_lemmas(read):
    text = "Vis\tNOM\t<unknown>\n12\tNUM\t@card@\nde\tPRP\tde\nfils\tNOM\tfil|fils\n.\tSENT\t.\n"
    corpus = read("a.txt", text)
    assert corpus.words["lemma"].to_list() == ["vis", "12", "de", "fils", "."]
    assert (corpus.words["upos"][2], corpus.language) == ("ADP", "fr")


def test_vertical_markup_is_told_from_words(read):
    text = '<doc id="d&amp;1" year="1999">\n<s id="s7">\n<b>\tNN\t<b>\n<g/>\n&amp;\tCC\t&amp;\n</s>\n</doc>\n'
    text += '<doc year="2001">\n<s>\nx\tNN\tx\n</s>\n</doc>\n'
    corpus = read("a.vrt", text, where=("doc_year=1999",))
    assert corpus.words.select("form", "space_after").rows() == [("<b>", False), ("&", True)]
    assert corpus.sentences.rows() == [("s7", "d&1", "a.vrt")]


def test_a_vertical_file_without_breaks_is_refused_from_its_first_block(read, monkeypatch):
    monkeypatch.setattr(sources, "BLOCK_CHARACTERS", 1000)
    with pytest.raises(InputError, match=r"line 1: .*lack sentence breaks"):
        read("a.vrt", b"saws\tNNS\tsaw\n" * 100_000)


@pytest.mark.parametrize(
    ("tagset", "tag", "meaning"),
    [
        ("multext", "Ncms", ("NOUN", "Gender=Masc|Number=Sing")),
        ("multext", "Nc-p", ("NOUN", "Number=Plur")),
        ("multext", "Vmn", ("VERB", "VerbForm=Inf")),
        ("multext", "Vmps-sm", ("VERB", "Tense=Past|VerbForm=Part")),
        ("treetagger-en", "PP", ("PRON", "PronType=Prs")),
        ("treetagger-fr", "VER:infi", ("VERB", "VerbForm=Inf")),
        ("stts", "VVINF", ("VERB", "VerbForm=Inf")),
        ("penn", "NOM", ("", "")),
    ],
)
def test_tags_have_their_meaning(tagset, tag, meaning):
    assert load_tagset(tagset).meaning(tag) == meaning


def test_an_unknown_tagset_is_counted_refused_and_then_supplied(write):
    path = write("a.vrt", "<s>\nsahat\tsubst.pl\tsaha\nleikkaavat\tverbi\tleikata\n</s>\n")
    summary = summarise(open_corpus(path))
    assert (summary.words, summary.candidates) == (2, 0) and "no nouns" in summary.warnings[0]
    with pytest.raises(AsaresError, match=r"subst\.pl \(1\).*--tagset FILE"):
        require_nouns_and_verbs(open_corpus(path))
    table = write("tags.csv", "Tag;UPOS;Feats\nsubst*;noun;\n*.pl;;Number=Plur\nverbi;VERB;\n")
    shards = open_corpus(path, ReadOptions(tagset=str(table)))
    require_nouns_and_verbs(shards)
    assert shards.parts[0].load().words.select("upos", "feats").rows() == [("NOUN", "Number=Plur"), ("VERB", "")]


def test_each_file_of_a_folder_has_its_own_tagset(write, tmp_path):
    write("en.tt", "it\tPRP\tit\ncuts\tVBZ\tcut\n.\tSENT\t.\n")
    write("fr.tt", "de\tPRP\tde\nbois\tNOM\tbois\n.\tSENT\t.\n")
    assert read_corpus(tmp_path).words["upos"].to_list() == ["PRON", "VERB", "PUNCT", "ADP", "NOUN", "PUNCT"]


def test_docs_keep_their_tags_and_lose_their_whitespace(tmp_path):
    spacy = pytest.importorskip("spacy")
    annotations = {"pos": ["NOUN", "SPACE", "VERB"], "heads": [1, 2, 2], "deps": ["nsubj", "dep", "ROOT"]}
    doc = spacy.tokens.Doc(spacy.blank("en").vocab, ["Saws", "\n", "cut"], [False] * 3, **annotations)
    spacy.tokens.DocBin(docs=[doc]).to_disk(tmp_path / "a.spacy")
    for corpus in (open_docs([doc]).parts[0].load(), read_corpus(tmp_path / "a.spacy")):
        rows = corpus.words.select("form", "upos", "head", "space_after").rows()
        assert rows == [("Saws", "NOUN", 1, True), ("cut", "VERB", 0, False)]
    assert open_docs([doc]).language == "en"


def test_the_real_files_give_their_counts(shared_data):
    pytest.importorskip("spacy")
    with (shared_data / "formats" / "COUNTS.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["words"] != "-"]
    for row in rows:
        path = shared_data / "formats" / row["file"]
        try:
            corpus = read_corpus(path)
        except InputError as error:
            assert not row["file"].startswith(("conllu/", "treetagger/"))
            option, value = re.search(r"likely --(\w+) ([\w,-]+)", str(error)).groups()
            corpus = read_corpus(path, ReadOptions(**{option: value}))
        assert (corpus.sentences.height, len(corpus)) == (int(row["sentences"]), int(row["words"])), row["file"]


@settings(max_examples=30)
@given(
    st.lists(
        st.lists(st.text("aé/|_\"'=[", min_size=1, max_size=4).map("w{}".format), min_size=1, max_size=4), min_size=1
    ),
    st.sampled_from([("vertical", "{}\tNN\n", "</s>\n", "<s>\n"), ("wordtag", "{}/NN ", "\n", "")]),
)
def test_any_words_come_back(tmp_path_factory, sentences, style):
    path, sentences = tmp_path_factory.getbasetemp() / "any", [["plain"], *sentences]
    path.write_text(written(*style[1:], sentences=[[(word,) for word in each] for each in sentences]), encoding="utf-8")
    words = read_corpus(path, ReadOptions(format=style[0], columns="form,tag")).words
    assert words.group_by("sentence", maintain_order=True).agg("form")["form"].to_list() == sentences


NOISE = ["", "\t", "\n", "\n\n", " ", "_", "0", "-1", "9" * 12, "#", "<s>", "<", "/", "|", '"', "\r", "\x85", "{", "="]


@settings(max_examples=200)
@given(
    st.sampled_from(sorted(FILES)),
    st.lists(st.tuples(st.integers(0, 250), st.sampled_from([0, 1, 4, 500]), st.sampled_from(NOISE)), max_size=4),
    st.sampled_from([None, "conllu", "vertical", "wordtag", "docbin", "semeval"]),
    st.sampled_from([None, None, "form", "id,form", "form,tag,head", "_,form,lempos"]),
)
def test_any_damage_gives_a_corpus_or_a_message(tmp_path_factory, name, edits, format, columns):
    text = FILES[name]
    for at, cut, noise in edits:
        text = text[:at] + noise + text[at + cut :]
    path = tmp_path_factory.getbasetemp() / name
    path.write_text(text, encoding="utf-8")
    try:
        corpus = read_corpus(path, ReadOptions(format=format, columns=columns))
    except AsaresError:
        return
    assert corpus.words.schema == WORD_SCHEMA
    assert (
        corpus.words.null_count().sum_horizontal().item() == corpus.sentences.null_count().sum_horizontal().item() == 0
    )
    assert corpus.words.select(pl.col("sentence").n_unique()).item() == corpus.sentences.height
    assert (corpus.words["lemma"] != "").all()
