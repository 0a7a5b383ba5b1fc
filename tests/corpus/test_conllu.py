import bz2
import gzip
import io
import lzma
import unicodedata

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asares.corpus import reading, sources
from asares.corpus.columns import WORD_SCHEMA
from asares.corpus.options import ReadOptions
from asares.corpus.reading import read_corpus
from asares.errors import AsaresError, InputError

TEXT = """# newdoc id = manual
# sent_id = a
1\tSerrez\tserrer\tVERB\t_\tMood=Imp\t0\troot\t_\t_
2-3\tdu\t_\t_\t_\t_\t_\t_\t_\t_
2\tde\tde\tADP\t_\t_\t4\tcase\t_\t_
3\tle\tle\tDET\t_\t_\t4\tdet\t_\t_
4\tÉCROU\tÉcrou\tNOUN\tNC\t_\t1\tobj\t_\tSem=artifact,part|NER=B-PART|SpaceAfter=No
4.1\tvite\tvite\tADV\t_\t_\t_\t_\t_\t_

1\t_\t_\tSYM\t_\t_\t_\t_\t_\t_
2\t100 000\t_\tNUM\t_\t_\t_\t_\t_\t_

"""
WORD = "1\ta\ta\tNOUN\t_\t_\t0\troot\t_\t_\n"


def test_every_field_is_read(read):
    corpus = read("a.conllu", TEXT)
    assert corpus.words.schema == WORD_SCHEMA
    assert corpus.words["lemma"].to_list() == ["serrer", "de", "le", "écrou", "_", "100 000"]
    row = (0, 4, "ÉCROU", "écrou", "NOUN", "NC", "", -3, "obj", "artifact,part", "B-PART", False, False)
    assert corpus.words.row(3) == row
    assert corpus.heads.tolist() == [-1, 3, 3, 0, -1, -1]
    assert corpus.sentences.rows() == [("a", "manual", "a.conllu"), ("2", "manual", "a.conllu")]


SAVED = {
    "crlf.conllu": TEXT.replace("\n", "\r\n"),
    "cr.conllu": TEXT.replace("\n", "\r"),
    "double-spaced.conllu": TEXT.replace("\n", "\r\r\n"),
    "bom.conllu": "\ufeff" + TEXT,
    "nfd.conllu": unicodedata.normalize("NFD", TEXT),
    "unfinished.conllu": TEXT.rstrip(),
    "blank-lines.conllu": "\n\n" + TEXT.replace("\n\n", "\n \t\n\n"),
    "no-blank-lines.conllu": TEXT.replace("\n\n", "\n"),
    "padded.conllu": TEXT.replace("\t", " \t ").replace("\n", " \n"),
    "trailing-tabs.conllu": TEXT.replace("\n", "\t\n"),
    "unnamed.txt": TEXT,
    "a.conllu.gz": gzip.compress(TEXT.encode()),
    "a.conllu.bz2": bz2.compress(TEXT.encode()),
    "packed.conllu": bz2.compress(TEXT.encode()),
    "unpacked-by-a-browser.conllu.gz": TEXT,
    "A.CONLLU.XZ": lzma.compress(TEXT.encode()),
}


@pytest.mark.parametrize("name", SAVED)
def test_the_way_a_file_is_saved_changes_nothing(read, name):
    corpus = read(name, SAVED[name])
    assert corpus.words.equals(read("clean.conllu", TEXT).words)
    assert corpus.sentences["sent_id"].to_list() == ["a", "2"]


@pytest.mark.parametrize(("encoding", "advice"), [("cp1252", "line 7: .*--encoding cp1252"), ("utf-16", "utf-16")])
def test_another_encoding_must_be_named(read, encoding, advice):
    with pytest.raises(InputError, match=advice):
        read("a.conllu", TEXT.encode(encoding))
    assert read("a.conllu", TEXT.encode(encoding), encoding=encoding).words["lemma"][3] == "écrou"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (WORD + "\n" + WORD + "2\tb\tb\n", "line 4: 3 fields, not 10"),
        (WORD + WORD.replace("1", "2").replace("\n", "\tx\n"), "line 2: 11 fields"),
        (WORD.replace("\t", " "), "line 1: .*separated by tabs"),
        (WORD.replace("\t0\t", "\t7\t"), "line 1: the head '7'"),
        (WORD + WORD.replace("1", "3") + WORD.replace("1", "2"), "line 3: word 2 is out of order"),
        ("%PDF-1.7\n\x01", "PDF"),
        (WORD + "\0\0", "line 2: this is binary"),
        (b"x\x9c\0", "--format docbin"),
        ("".join(WORD.replace("1", str(number)) for number in range(1, 2002)), "lack sentence breaks"),
        ("a" * (sources.MAX_LINE_CHARACTERS + 1), "line 1: a line is over the limit"),
    ],
    ids=range(10),
)
def test_a_fault_is_explained_with_its_place(read, content, message):
    with pytest.raises(InputError, match=message):
        read("a.conllu", content)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_standard_input_may_be_compressed(read, monkeypatch, pack):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(pack(TEXT.encode())))))
    assert read_corpus("-").words.equals(read("clean.conllu", TEXT).words)


def test_a_truncated_archive_is_refused(read):
    with pytest.raises(InputError, match="complete"):
        read("a.conllu.gz", gzip.compress(TEXT.encode())[:-20])


def test_heads_survive_gaps_in_the_ids(read):
    corpus = read("a.conllu", WORD.replace("\t0\t", "\t5\t") + WORD.replace("1", "5"))
    assert corpus.heads.tolist() == [1, -1]


def test_plus_files_name_their_columns(read):
    corpus = read("a.conllup", "# global.columns = ID FORM PARSEME:MWE UPOS\n1\tSaws\t*\tNOUN\n")
    assert corpus.words.select("lemma", "upos").rows() == [("saws", "NOUN")]
    with pytest.raises(InputError, match="--columns id,form,lemma,tag"):
        read("a.conllup", "1\tSaws\tsaw\tNNS\n")


def test_a_folder_is_read_in_order_with_faults_placed_in_their_file(write, tmp_path):
    for name in ("b/two.conllu", "a.conllu"):
        write(name, WORD.rstrip() if "two" in name else "# newdoc id = first\n" + WORD)
    for name in ("README.md", ".DS_Store", "a.txt", "examples.tsv"):
        write(name, "Not part of the corpus.")
    corpus = read_corpus([tmp_path, tmp_path / "a.conllu"])
    assert corpus.sentences.rows() == [("1", "first", "a.conllu"), ("2", "b/two", "b/two.conllu")]
    write("c.conllu", "\n" + WORD + "oops\n")
    with pytest.raises(InputError, match=r"c\.conllu, line 3"):
        read_corpus(tmp_path)


def test_blocks_and_shards_change_nothing(handbook, monkeypatch):
    whole = read_corpus(handbook)
    monkeypatch.setattr(sources, "HEAD_CHARACTERS", 500)
    monkeypatch.setattr(sources, "BLOCK_CHARACTERS", 70_001)
    monkeypatch.setattr(reading, "BLOCK_CHARACTERS", 70_001)
    monkeypatch.setattr(reading, "SHARD_WORDS", 3_000)
    assert [len(part.load()) <= 3_000 for part in reading.open_corpus(handbook).parts] == [True] * 5
    pieced = read_corpus(handbook)
    assert pieced.words.equals(whole.words) and pieced.sentences.equals(whole.sentences)


def test_it_agrees_with_the_conllu_package(handbook):
    tokens = [token for sentence in conllu.parse(gzip.decompress(handbook.read_bytes()).decode()) for token in sentence]
    expected = [(t["id"], t["form"], t["lemma"].lower(), t["upos"], t["head"] and t["head"] - t["id"]) for t in tokens]
    assert read_corpus(handbook).words.select("id", "form", "lemma", "upos", "head").rows() == expected


def test_language_comes_from_the_option_or_the_function_words(handbook, caplog):
    french = handbook.with_name("handbook-fr.conllu.gz")
    assert [read_corpus(path).language for path in (handbook, french)] == ["en", "fr"]
    assert read_corpus(handbook, ReadOptions(language="fr-CA")).language == "fr"
    assert read_corpus([handbook, french]).language is None
    assert "several languages" in caplog.text
    with pytest.raises(AsaresError, match="not a language code"):
        read_corpus(handbook, ReadOptions(language="Klingon"))


@pytest.mark.parametrize(
    ("where", "lemmas"),
    [
        (["genre=manual"], "ab"),
        (["genre=MAN*", "genre=news"], "abc"),
        (["genre!=manual"], "cd"),
        (["genre=manual", "sent_id=2"], "b"),
        (["document=three"], "d"),
    ],
)
def test_metadata_selects_documents(read, conllu_of, where, lemmas):
    text = conllu_of(
        *("# newdoc id = one", "# meta::genre = manual", "a/a/X", "b/b/X"),
        *("# genre = news", "# newdoc id = two", "c/c/X", "# newdoc id = three", "d/d/X"),
    )
    assert "".join(read("a.conllu", text, where=tuple(where)).words["lemma"]) == lemmas
    for condition, message in [("kind=x", "It has: .*genre"), ("genre=x", "manual, news"), ("genre", "KEY=VALUE")]:
        with pytest.raises(AsaresError, match=message):
            read("a.conllu", text, where=(condition,))


words = st.text("aZéÉİΣßǅ\u0301\"'#|\\,=</中", min_size=1, max_size=5)


@settings(max_examples=40)
@given(st.lists(st.lists(words, min_size=1, max_size=4), min_size=1, max_size=3))
def test_any_word_comes_back_with_python_s_lower_case(tmp_path_factory, sentences):
    path = tmp_path_factory.getbasetemp() / "any.conllu"
    lines = ("".join(f"{n}\t{w}\t{w}\tX\t_\t_\t_\t_\t_\t_\n" for n, w in enumerate(each, 1)) for each in sentences)
    path.write_text("\n".join(lines), encoding="utf-8")
    plain = [(number, unicodedata.normalize("NFC", word)) for number, each in enumerate(sentences) for word in each]
    assert read_corpus(path).words.select("sentence", "form", "lemma").rows() == [(n, w, w.lower()) for n, w in plain]
