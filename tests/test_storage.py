"""Each fault is a real one: a killed process, a file size limit, a folder that the user cannot write."""

import itertools
import json
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from asares.errors import AsaresError
from asares.storage import MANIFEST, check_format, replacing_file, replacing_folder

OLD = {"rules.pl": "old rules", "stale.tsv": "old", "shards/0.txt": "old shard", "gone/1.txt": "old"}
NEW = {"rules.pl": "new rules", "pairs.tsv": "new", "shards/0.txt": "new shard", "more/2.txt": "new"}


def write(folder, files):
    with replacing_folder(folder) as staging:
        for name, text in files.items():
            (staging / name).parent.mkdir(exist_ok=True)
            (staging / name).write_text(text)


def read(folder):
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_text() for name, path in files.items() if not name.startswith(".asares")}


def names(folder):
    return {path.name for path in folder.iterdir()}


def start(folder, code):
    """Run ``code`` in a process of its own, inside the folder."""
    imports = "import os, resource, signal, sys\nfrom pathlib import Path\nfrom asares.storage import *\n"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", imports + textwrap.dedent(code)], cwd=folder, text=True, **pipes)


def test_a_new_result_replaces_the_old_and_leaves_other_files(tmp_path):
    write(tmp_path, OLD)
    notes = {"judgements.tsv": "mine", "shards/notes.txt": "mine too"}
    for name, text in notes.items():
        (tmp_path / name).write_text(text)
    write(tmp_path, NEW)
    assert read(tmp_path) == NEW | notes
    assert names(tmp_path) == {MANIFEST, "judgements.tsv", "more", "pairs.tsv", "rules.pl", "shards"}
    assert not any(path.is_symlink() for path in tmp_path.rglob("*"))


def test_edited_and_foreign_files_are_kept_and_named(tmp_path, caplog):
    write(tmp_path, OLD)
    for name in ("rules.pl", "stale.tsv", "pairs.tsv", "rules.kept-1.pl", "more"):
        (tmp_path / name).write_text(f"my {name}")
    write(tmp_path, NEW)
    assert read(tmp_path) == NEW | {
        "rules.kept-1.pl": "my rules.kept-1.pl",
        "rules.kept-2.pl": "my rules.pl",
        "pairs.kept-1.tsv": "my pairs.tsv",
        "more.kept-1": "my more",
        "stale.tsv": "my stale.tsv",
    }
    assert "kept as rules.kept-2.pl" in caplog.text


def test_a_link_or_folder_in_the_way_is_kept(tmp_path):
    out = tmp_path / "out"
    (out / "pairs.tsv").mkdir(parents=True)
    (out / "pairs.tsv" / "note").write_text("note")
    (tmp_path / "mine.pl").write_text("mine")
    (out / "rules.pl").symlink_to("../mine.pl")
    write(out, NEW)
    assert read(out) == NEW | {"pairs.kept-1.tsv/note": "note", "rules.kept-1.pl": "mine"}


def test_the_same_result_gives_the_same_bytes_whatever_came_before(tmp_path):
    write(tmp_path / "a", OLD)
    write(tmp_path / "a", NEW)
    write(tmp_path / "b", NEW)
    assert (tmp_path / "a" / MANIFEST).read_bytes() == (tmp_path / "b" / MANIFEST).read_bytes()


def test_the_working_directory_stays_the_same_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(".", OLD)
    write(".", NEW)
    assert "pairs.tsv" in names(Path()) and read(tmp_path) == NEW


def test_a_failed_run_changes_nothing(tmp_path):
    write(tmp_path, OLD)
    for folder in (tmp_path, tmp_path / "fresh"):
        with pytest.raises(KeyboardInterrupt), replacing_folder(folder) as staging:
            (staging / "rules.pl").write_text("half")
            raise KeyboardInterrupt
    assert read(tmp_path) == OLD and not (tmp_path / "fresh").exists()


def test_a_kill_before_any_step_leaves_one_whole_result(tmp_path):
    outcomes = []
    for step in itertools.count():
        folder = tmp_path / str(step)
        write(folder, OLD)
        code = f"""
            with replacing_folder(".") as staging:
                for name, text in {NEW}.items():
                    (staging / name).parent.mkdir(exist_ok=True)
                    (staging / name).write_text(text)
                steps = iter(range(1000))
                def count(event, _):
                    if event in ("os.rename", "os.link", "os.remove") and next(steps) == {step}:
                        os.kill(os.getpid(), signal.SIGKILL)
                sys.addaudithook(count)
        """
        with start(folder, code) as process:
            errors = process.stderr.read()
        if process.returncode == 0:
            break
        assert process.returncode == -signal.SIGKILL, errors
        outcomes.append(read(folder))
        write(folder, {"next.txt": "next"})
        assert read(folder) == {"next.txt": "next"}
        assert names(folder) - {"more", "gone"} == {MANIFEST, "next.txt"}
    assert [result for result, _ in itertools.groupby(outcomes)] == [OLD, NEW]


@pytest.mark.parametrize("opening", ["replacing_folder('.')", "replacing_file('rules.pl')"])
def test_a_write_that_runs_out_of_room_leaves_the_earlier_result(tmp_path, opening):
    write(tmp_path, OLD)
    before = sorted(tmp_path.rglob("*"))
    code = f"""
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        with {opening} as path:
            (path / "rules.pl" if path.is_dir() else path).write_text("x" * 5000)
    """
    assert "File too large" in start(tmp_path, code).communicate()[1]
    assert read(tmp_path) == OLD and sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("opening", ["replacing_folder('.')", "replacing_file('rules.pl')"])
def test_a_read_only_folder_is_refused_before_the_work(tmp_path, opening):
    write(tmp_path, OLD)
    tmp_path.chmod(0o555)
    code = f"""
        if os.getuid() == 0:
            os.setuid(65534)
        with {opening}:
            print("work")
    """
    output, errors = start(tmp_path, code).communicate()
    assert output == "" and "AsaresError: cannot write" in errors and "Permission denied" in errors
    assert read(tmp_path) == OLD


def test_a_second_run_waits_for_the_first(tmp_path):
    code = """
        import logging
        logging.basicConfig(level=logging.INFO)
        with replacing_folder(".") as staging:
            print("writing", flush=True)
            name = input()
            (staging / name).write_text(name)
    """
    first = start(tmp_path, code)
    assert first.stdout.readline() == "writing\n"
    second = start(tmp_path, code)
    assert "Waiting for another run" in second.stderr.readline()
    first.communicate("first\n")
    assert read(tmp_path) == {"first": "first"}
    second.communicate("second\n")
    assert read(tmp_path) == {"second": "second"}


def test_a_manifest_cannot_name_files_outside_its_folder(tmp_path):
    write(tmp_path / "out", {"a": "text"})
    (tmp_path / "a").write_text("text")
    manifest = tmp_path / "out" / MANIFEST
    manifest.write_text(manifest.read_text().replace('"a"', '"../a"'))
    write(tmp_path / "out", NEW)
    assert (tmp_path / "a").read_text() == "text"


def test_a_folder_from_a_newer_release_is_refused(tmp_path):
    (tmp_path / MANIFEST).write_text(json.dumps({"format": 2}))
    with pytest.raises(AsaresError, match="format version 2"):
        write(tmp_path, NEW)


def test_a_replaced_file_keeps_its_name_mode_and_links(tmp_path):
    path, link = tmp_path / "deep" / "corpus.conllu.gz", tmp_path / "link"
    with replacing_file(path) as temporary:
        assert temporary.name == path.name
        temporary.write_text("one")
    path.chmod(0o600)
    link.symlink_to(path)
    with replacing_file(link) as temporary:
        temporary.write_text("two")
    assert path.read_text() == "two" and path.stat().st_mode & 0o777 == 0o600
    assert names(path.parent) == {path.name}


@pytest.mark.parametrize(("found", "message"), [(3, "Upgrade"), ("3", "Upgrade"), (None, "no valid"), (0, "no valid")])
def test_only_known_format_versions_open(found, message):
    check_format("run", "1", 2, "run.json")
    with pytest.raises(AsaresError, match=f"run.json: this run .*{message}"):
        check_format("run", found, 2, "run.json")
