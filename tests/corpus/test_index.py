import gzip
import json

import pytest

from asares.corpus import reading
from asares.corpus.index import open_index, write_shards
from asares.corpus.options import ReadOptions
from asares.corpus.reading import open_corpus, read_corpus
from asares.errors import InputError


def test_an_index_holds_the_same_corpus_in_the_same_bytes(handbook, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "SHARD_WORDS", 4_000)
    for name, source in (("a", handbook), ("b", handbook), ("c", tmp_path / "a")):
        write_shards(open_corpus(source), tmp_path / name)
    a, b, c = ({file.name: file.read_bytes() for file in (tmp_path / name).iterdir()} for name in "abc")
    assert a == b == c and len(a) == 9
    assert list(open_index(tmp_path / "a").inputs) == [handbook.name]
    for options in (ReadOptions(), ReadOptions(terms="auto"), ReadOptions(where=("sent_id=*7",))):
        stored, fresh = read_corpus(tmp_path / "a", options), read_corpus(handbook, options)
        assert stored.words.equals(fresh.words) and stored.sentences.equals(fresh.sentences)
        assert stored.language == "en"


def test_spilled_shards_are_removed_with_their_corpus(handbook, monkeypatch):
    monkeypatch.setattr(reading, "SHARD_WORDS", 4_000)
    shards = open_corpus(handbook)
    folder = shards.parts[-1].folder
    assert folder.is_dir()
    del shards
    assert not folder.exists()


def test_a_newer_or_damaged_index_is_refused(handbook, tmp_path):
    write_shards(open_corpus(handbook), tmp_path)
    (tmp_path / "00000.words.parquet").write_bytes(b"PAR1")
    with pytest.raises(InputError, match="shard 0 is missing or damaged"):
        read_corpus(tmp_path)
    for text, message in (('{"format": 2}', "newer"), ("[", "not a whole index")):
        (tmp_path / "index.json").write_text(text)
        with pytest.raises(InputError, match=message):
            read_corpus(tmp_path)


def test_the_commands_index_a_pipe_and_describe_it(asares, handbook, tmp_path):
    text = gzip.decompress(handbook.read_bytes()).decode()
    asares("index", "-", "--out", tmp_path / "index", input=text, check=True)
    summary = json.loads(asares("info", tmp_path / "index", "--json").stdout)
    sentences = [
        [line.split("\t")[3] for line in each.split("\n") if line[0] != "#"] for each in text.split("\n\n")[:-1]
    ]
    assert (summary["sentences"], summary["words"]) == (len(sentences), sum(map(len, sentences)))
    assert summary["candidates"] == sum(tags.count("NOUN") * tags.count("VERB") for tags in sentences)
    assert (summary["formats"], summary["tagsets"], summary["language"]) == (["conllu"], ["ud"], "en")
    assert "dependencies" in asares("info", handbook).stdout
    assert "folder of its own" in asares("index", tmp_path, "--out", tmp_path).stderr
    missing = asares("info", tmp_path / "absent")
    assert missing.returncode and "no such file" in missing.stderr
