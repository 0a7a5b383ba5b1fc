import pytest

from benchmarks import datasets

PROTOCOL = "Add water to the tube and mix for 5 min.\n"
ANNOTATIONS = (
    "T1\tAction 0 3\tAdd\nT2\tReagent 4 9\twater\nT3\tLocation 17 21\ttube\nT4\tAction 26 29\tmix\n"
    "T5\tTime 34 39\t5 min\nE1\tAction:T1 Acts-on:T2 Site:T3\nE2\tAction:T4\nR1\tSetting Arg1:E2 Arg2:T5\n"
)


@pytest.fixture(autouse=True)
def no_data(tmp_path, monkeypatch):
    monkeypatch.setenv("ASARES_DATA", str(tmp_path))
    monkeypatch.setenv("ASARES_CACHE", str(tmp_path / "cache"))


def test_the_data_folder_comes_before_the_bundled_files(tmp_path):
    name = "qualia/fr-cuisine.judged.tsv"
    assert datasets.find(name).read_text(encoding="utf-8").startswith("arg1\targ2\tlabel\ncouteau")
    (tmp_path / "qualia").mkdir()
    (tmp_path / name).touch()
    assert datasets.find(name) == tmp_path / name


@pytest.mark.parametrize(
    ("name", "remedy"), [("relations/wlp-train-300.examples.tsv", "asares data get wlp"), ("x/y.tsv", "ASARES_DATA")]
)
def test_absent_data_is_skipped_with_the_remedy(caplog, name, remedy):
    assert datasets.find(name) is None and remedy in caplog.text


def test_protocols_give_every_action_and_argument_of_a_line(tmp_path, monkeypatch):
    pytest.importorskip("en_core_web_sm")
    (tmp_path / "train").mkdir()
    for name in ("protocol_1", "protocol_464"):
        (tmp_path / "train" / f"{name}.txt").write_text(PROTOCOL)
        (tmp_path / "train" / f"{name}.ann").write_text(ANNOTATIONS)
    monkeypatch.setattr(datasets, "_fetched", lambda _: tmp_path)

    def rows(stem):
        return [
            line.split("\t")[1:] for line in datasets.find(f"relations/{stem}.examples.tsv").read_text().splitlines()
        ][1:]

    assert rows("wlp-train") == [["2", "1", "acts_on"], ["2", "7", "none"], ["5", "1", "site"], ["5", "7", "none"]]
    assert [label for *_, label in rows("wlp-train-300")] == ["acts_on", "none", "none", "none"]
