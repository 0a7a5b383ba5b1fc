import contextlib
import pickle
import shutil
import tarfile

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asares.errors import AsaresError
from asares.lexicon import compiled, loading
from asares.lexicon.loading import installed_wordnet, load_lexicon

MINIATURE = {
    "data.noun": """  1 A licence line.
00000001 03 n 01 thing 0 000 | anything at all
00000002 06 n 01 tool 0 001 @ 00000001 n 0000 | a thing that helps
00000003 06 n 02 Saw 0 hand_saw 0 002 @i 00000002 n 0000 + 00000012 v 0101 | a tool that cut things; "a tool moves"
00000004 10 n 02 proverb 0 saw 0 001 @ 00000001 n 0000 | a saying
""",
    "index.noun": """hand_saw n 1 0 1 0 00000003
proverb n 1 0 1 0 00000004
saw n 2 1 @ 2 0 00000004 00000003
thing n 1 0 1 0 00000001
tool n 1 0 1 0 00000002
""",
    "data.verb": """00000011 38 v 01 move 0 000 00 | go elsewhere
00000012 35 v 01 cut 0 001 @ 00000011 v 0000 00 | part by moving a tool
00000013 30 v 01 cut 0 000 00 | make less
""",
    "index.verb": "cut v 2 0 2 0 00000012 00000013\nmove v 1 0 1 0 00000011\n",
    "verb.exc": "cutting cut\n",
    **dict.fromkeys(["data.adj", "index.adj", "data.adv", "index.adv", "noun.exc"], ""),
}
FRENCH = "# Small\tfra\n03623556-n\tfra:lemma\tcouteau\n02256109-v\tfra:lemma\tCéder\n01552519-v\tfra:lemma\tcouper\n"


def words(*pairs):
    return pl.DataFrame([pair.rsplit("/") for pair in pairs], ["lemma", "pos"], orient="row")


def shares(frame):
    return {value: round(share, 3) for value, share in frame.select(pl.nth(2, 3)).rows()}


def saved(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "dict [1]").mkdir()
    for name, text in MINIATURE.items():
        saved(tmp_path / "dict [1]", name, text)
    return tmp_path / "dict [1]"


@pytest.fixture
def installed():
    return installed_wordnet() or pytest.skip("needs an installed WordNet")


def test_senses_weigh_one_over_their_rank(folder):
    lexicon = load_lexicon("en", [folder])
    assert shares(lexicon.senses(words("saw/n"))) == {"proverb.n.01": 0.667, "saw.n.02": 0.333}
    assert shares(lexicon.classes(words("saw/n"))) == {"noun.communication": 0.667, "noun.artifact": 0.333}
    assert shares(lexicon.hypernyms(words("hand saw/n"))) == {"saw.n.02": 1, "tool.n.01": 1, "thing.n.01": 1}
    assert shares(lexicon.prints(words("cut/v"))) == {"move.v.01": 0.667, "cut.v.02": 0.333}


def test_an_unknown_term_falls_back_to_its_head(folder):
    found = load_lexicon("en", [folder]).senses(words("power tool/n", "tool of thing/n", "move off/v", "gizmo/n"))
    assert dict(found.select("lemma", "synset").rows()) == {
        "power tool": "tool.n.01",
        "tool of thing": "tool.n.01",
        "move off": "move.v.01",
    }


def test_the_raw_tables(folder):
    lexicon = load_lexicon("en", [folder])
    assert lexicon.synsets.filter(synset="saw.n.02").row(0)[1:] == ("n", "noun.artifact", "a tool that cut things")
    assert lexicon.ancestors.filter(synset="saw.n.02")["distance"].to_list() == [0, 1, 2]
    assert ("saw.n.02", "derivation", "cut.v.01") in lexicon.links.rows()
    assert set(lexicon.mentions.filter(synset="saw.n.02")["lemma"]) == {"tool", "cut", "thing"}
    assert set(lexicon.mentions.filter(synset="cut.v.01")["lemma"]) == {"move", "tool"}


def test_the_users_classes_override_wordnets(folder, tmp_path):
    table = saved(tmp_path, "mine.csv", "Lemma;Class;POS;Parent\nSaw;cutter;noun;device\n;device;;equipment\n")
    lexicon = load_lexicon("en", [table, folder])
    assert shares(lexicon.classes(words("saw/n", "band saw/n"))) == {"cutter": 1, "device": 1, "equipment": 1}
    assert shares(lexicon.classes(words("tool/n"))) == {"noun.artifact": 1}
    assert lexicon.class_parents == {"cutter": "device", "device": "equipment"}
    assert [source["kind"] for source in lexicon.description] == ["wordnet", "classes"]
    assert load_lexicon("en", lexicon.paths).description == lexicon.description


def test_classes_alone_serve_any_language(tmp_path):
    lexicon = load_lexicon("de", [saved(tmp_path, "mine.tsv", "lemma\tclass\nsäge\twerkzeug\n")])
    assert shares(lexicon.classes(words("säge/n"))) == {"werkzeug": 1}
    assert not lexicon.has_wordnet
    assert lexicon.hypernyms(words("säge/n")).is_empty()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a\tx\ty\t\nb\ty\tx\t", "line 3.*under itself"),
        ("a\tx\ty\t\nb\tx\tz\t", "line 3.*one parent"),
        ("a\t\t\t", "line 2.*empty"),
        ("a\tx\t\tadverb", "line 2.*noun or verb"),
    ],
)
def test_faults_in_a_table_of_classes(tmp_path, rows, message):
    with pytest.raises(AsaresError, match=message):
        load_lexicon(None, [saved(tmp_path, "mine.tsv", "lemma\tclass\tparent\tpos\n" + rows)])


def test_no_lexicon_serves_another_language(folder, tmp_path):
    assert load_lexicon("fr") is None
    assert load_lexicon(None) is None
    for language, path in (("fr", folder), ("en", saved(tmp_path, "fra.tab", FRENCH))):
        with pytest.raises(AsaresError, match=f"the corpus is in '{language}'"):
            load_lexicon(language, [path])


def test_french_gets_the_right_synsets_whatever_the_offsets(installed, tmp_path):
    lexicon = load_lexicon("fr", [saved(tmp_path, "fra.tab", FRENCH)])
    found = lexicon.senses(words("couteau de table/n", "couper/v", "knife/n"))
    assert set(found.select("lemma", "synset").rows()) == {("couteau de table", "knife.n.01"), ("couper", "cut.v.01")}
    assert not lexicon.senses(words("céder/v")).is_empty()


def test_unknown_offsets_are_never_joined(folder, tmp_path, monkeypatch):
    table = saved(tmp_path, "fra.tab", FRENCH)
    with pytest.raises(AsaresError, match=r"offsets.*asares data get wordnet"):
        load_lexicon("fr", [table, folder]).senses(words("couteau/n"))
    monkeypatch.setattr(loading, "installed_wordnet", lambda *_: None)
    with pytest.raises(AsaresError, match="asares data get wordnet"):
        load_lexicon("fr", [table])


def test_every_copy_of_wordnet_has_the_same_keys(installed, shared_data, tmp_path):
    with tarfile.open(shared_data / "upstream" / "wordnet-3.0.tar.gz") as archive:
        (tmp_path / "wordnet").mkdir()
        for member in filter(tarfile.TarInfo.isfile, archive):
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    ours, standard = load_lexicon("en", [installed]), load_lexicon("en", [tmp_path])
    assert ours.wordnet.standard_keys().equals(standard.wordnet.standard_keys())
    assert ours.wordnet.tops["ancestor"].n_unique() == 559


def test_the_cache_is_optional_and_follows_the_files(folder, tmp_path, monkeypatch):
    def category():
        monkeypatch.setattr(compiled, "_loaded", {})
        return load_lexicon("en", [folder]).classes(words("tool/n"))["value"].item()

    monkeypatch.setenv("ASARES_CACHE", str(saved(tmp_path, "a file", "")))
    assert category() == "noun.artifact"
    monkeypatch.setenv("ASARES_CACHE", str(tmp_path / "cache [1]"))
    assert category() == "noun.artifact"
    written = list((tmp_path / "cache [1]").rglob("*.arrow"))
    with monkeypatch.context() as patch:
        patch.delattr("asares.lexicon.wordnet.read_lines")  # a warm look-up reads no source
        assert category() == "noun.artifact"
    for table in written:
        table.write_bytes(b"damaged")
    assert category() == "noun.artifact"
    saved(folder, "data.noun", MINIATURE["data.noun"].replace("06 n 01 tool", "13 n 01 tool") + "\n")
    assert category() == "noun.food"


def test_a_pickle_holds_no_tables(installed):
    lexicon = load_lexicon("en")
    expected = lexicon.hypernyms(words("knife/n"))
    assert len(pickle.dumps(lexicon)) < 10_000
    assert pickle.loads(pickle.dumps(lexicon)).hypernyms(words("knife/n")).equals(expected)


def test_a_folder_that_is_no_wordnet(folder):
    (folder / "index.verb").unlink()
    with pytest.raises(AsaresError, match=r"lacks index\.verb"):
        load_lexicon("en", [folder])
    shutil.rmtree(folder)
    with pytest.raises(AsaresError, match="no such lexicon"):
        load_lexicon("en", [folder])


@settings(max_examples=30)
@given(st.sampled_from(list(MINIATURE)), st.integers(0, 200), st.integers(0, 9), st.text("019 nvs@|é\n", max_size=9))
def test_a_damaged_wordnet_gives_tables_or_a_message(tmp_path_factory, name, place, lost, noise):
    folder = tmp_path_factory.mktemp("damaged")
    for file, text in MINIATURE.items():
        saved(folder, file, text[:place] + noise + text[place + lost :] if file == name else text)
    with contextlib.suppress(AsaresError):
        lexicon = load_lexicon("en", [folder])
        assert lexicon.hypernyms(words("saw/n", "cut/v")).width == 4
        assert lexicon.mentions.width == 3
