import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asares.corpus import reading
from asares.corpus.examples import listed_pairs, read_examples, read_lemmas, read_pairs
from asares.corpus.formats import brat, semeval
from asares.corpus.options import ReadOptions
from asares.corpus.reading import open_corpus, read_corpus
from asares.corpus.sources import Source
from asares.errors import InputError

HEADER = "sent_id,arg1,arg2,label\n"
TEXT = "Spread the café glue.\nThe saw cuts the wood.\n"
ANN = (
    "T1\tAction 0 6\tSpread\nT2\tThing 7 20\tthe café glue\nE1\tAction:T1 Acts-on2:T2\n#1\tAnnotatorNotes T1\tsure\n"
    "T3\tThing 26 29\tsaw\nT4\tAction 30 34\tcuts\nT5\tThing 39 43\twood\nR1\tUsing Arg1:T3 Arg2:T4\n"
)
SEMEVAL = '7\t"The <e1>saw</e1> cuts. It cuts <e2>the wood</e2>."\r\nTool(e1,e2)\r\nComment: no\r\n\r\n'
SEMEVAL += '8\t"<e1>Glue</e1><e2>holds</e2>"\r\nOther\r\nComment:\r\n'


@pytest.fixture
def shards(write, conllu_of, monkeypatch):
    monkeypatch.setattr(reading, "SHARD_WORDS", 2)
    parts = [part for name in ("a", "twice", "b", "twice") for part in (f"# sent_id = {name}", "x/x/NOUN y/y/VERB")]
    return open_corpus(write("a.conllu", conllu_of(*parts)))


def test_examples_keep_their_order_across_shards(write, shards):
    path = write("e.csv", HEADER + "b,1,2.0,cuts\na,2,1,OTHER\na,1,2,Cuts\n")
    assert read_examples(path, shards).rows() == [(2, 1, 2, "cuts"), (0, 2, 1, "none"), (0, 1, 2, "cuts")]
    assert read_examples(write("e.csv", "sent_id,arg1,arg2\na,1,2\n"), shards).rows() == [(0, 1, 2, "")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("c,1,2,x", "no sentence 'c'"),
        ("a,1,3,x", "no word 3"),
        ("a,saw,2,x", "'saw', not a word id"),
        ("twice,1,2,x", "several sentences have the id"),
        (",1,2,x", "sent_id is empty"),
    ],
)
def test_an_example_that_matches_nothing_is_refused(write, shards, row, message):
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        read_examples(write("e.csv", f"{HEADER}a,1,2,x\n{row}\n"), shards)


def test_pairs_are_spelled_like_lemmas_and_an_empty_label_is_no_example(write, caplog):
    path = write("p.csv", "arg1;arg2;label\nCLE\u0301;Serrer;TRUE\nsaw;eat;0,00\nsaw;buy;\nTorque  wrench;turn;telic\n")
    assert read_pairs(path).rows() == [
        ("clé", "serrer", "1", 2),
        ("saw", "eat", "0", 3),
        ("torque wrench", "turn", "telic", 5),
    ]
    assert "line 4" in caplog.text
    assert read_lemmas(path) == ["clé", "saw", "torque wrench"]
    assert read_pairs(write("p.csv", "arg1,arg2\nsaw,cut\n"))["label"].to_list() == ["1"]
    with pytest.raises(InputError, match="both an example and a counter-example"):
        read_pairs(write("p.csv", "arg1,arg2,label\nsaw,cut,1\nSaw,cut,0\n"))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_brat_gives_classes_examples_and_counter_examples(write, toy_model, tmp_path, newline):
    write("brat/a.txt", TEXT.replace("\n", newline))
    write("brat/a.ann", ANN)
    shards = open_corpus(tmp_path / "brat", ReadOptions(model=toy_model))
    assert shards.parts[0].load().words["sem"].to_list()[:4] == ["action", "", "", "thing"]
    expected = [(0, 4, 1, "acts_on"), (1, 2, 3, "using"), (1, 5, 3, "none")]
    assert read_examples(tmp_path / "brat", shards).rows() == expected
    assert read_examples(tmp_path / "brat" / "a.ann", shards).rows() == expected
    write("brat/a.txt", "Now " + TEXT)
    with pytest.raises(InputError, match=r"a\.ann, line 1: .*other words"):
        read_examples(tmp_path / "brat", shards)


def test_semeval_is_both_a_corpus_and_its_examples(write, toy_model, asares, tmp_path, handbook):
    path, out = write("TRAIN.TXT", SEMEVAL), tmp_path / "a.conllu"
    asares("tag", path, "--model", toy_model, "--out", out, "--save-examples", tmp_path / "e.tsv", check=True)
    assert read_corpus(out).sentences["sent_id"].to_list() == ["7", "8"]
    for examples in (path, tmp_path / "e.tsv"):
        assert read_examples(examples, open_corpus(out)).rows() == [(0, 2, 8, "Tool(e1,e2)"), (1, 1, 2, "none")]
    with pytest.raises(InputError, match="no sentence '7' with this text"):
        read_examples(path, open_corpus(handbook))


def test_the_published_semeval_file_gives_the_known_examples(shared_data):
    shards = open_corpus(shared_data / "relations" / "semeval-test.conllu.gz")
    known = read_examples(shared_data / "relations" / "semeval-test.examples.tsv", shards)
    assert read_examples(shared_data / "upstream" / "TEST_FILE_FULL.TXT", shards).equals(known)


@settings(max_examples=150)
@given(
    st.integers(0, 200), st.integers(0, 9), st.sampled_from(["", "\t", "\n", " ", ":", "99", ";", "<e1>", "</e2>", '"'])
)
def test_damaged_annotations_give_spans_within_the_text_or_a_message(tmp_path_factory, at, cut, noise):
    path = tmp_path_factory.getbasetemp() / "damaged.txt"
    path.write_text(TEXT, encoding="utf-8")
    path.with_suffix(".ann").write_text(ANN[:at] + noise + ANN[at + cut :], encoding="utf-8")
    damaged = SEMEVAL[:at] + noise + SEMEVAL[at + cut :]
    for parse in (lambda: [brat.read(path)], lambda: semeval.parse(damaged, Source(path, "s"))):
        try:
            items = parse()
        except InputError:
            continue
        for item in items:
            for span in (span for link in item.links for span in (link.arg1, link.arg2)):
                assert 0 <= span.start < span.end <= len("".join(item.text.split()))


def test_listed_pairs_read_as_a_file_of_them_does(tmp_path):
    rows = [("Knife", "cut", "Oui"), ("knife", "see", "Other"), ("saw", "see", -1), ("house", "build", "agentive")]
    path = tmp_path / "pairs.tsv"
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in [("arg1", "arg2", "label"), *rows]))
    assert listed_pairs(rows)["label"].to_list() == ["1", "0", "0", "agentive"]
    assert listed_pairs(rows).drop("line").equals(read_pairs(path).drop("line"))
