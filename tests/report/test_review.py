"""`asares review` and `asares report`, without a browser."""

import re
import subprocess
import sys
from pathlib import Path

from asares.learning.judgements import read_judgements


def questions(result):
    return re.findall(r"^(\S.*) – (.*)$", result.stdout, re.MULTILINE)


def test_a_review_resumes_and_outlasts_a_rerun(asares, tiny, tiny_inputs):
    asked = questions(asares("review", tiny, input="y\nwhat\nN\r\ns\ny\nu\nq\n"))
    assert asked[3] == asked[5] and len(set(asked)) == 5
    answers = read_judgements(tiny / "judgements.tsv")
    assert answers["label"].to_list() == ["1", "0"]
    assert answers["arg2"].to_list() == [verb for _, verb in asked[:2]]

    assert asares("apply", *tiny_inputs, "--language", "en", "--out", tiny).returncode == 0
    rest = asares("review", tiny, input="n\n" * 20)
    assert len(questions(rest)) == 7 and not set(questions(rest)) & set(asked[:2])
    assert "No pair is left" in rest.stdout
    assert read_judgements(tiny / "judgements.tsv").head(2).equals(answers)


def test_questions_show_their_sentences_and_no_terminal_codes(asares, tiny):
    shown = asares("review", tiny, input="s\n" * 9).stdout
    assert "    [cut] with the [saw]\n" in shown and "    [saw] that will not [sing]\n" in shown
    assert "bell" in shown and "\x1b" not in shown
    assert not (tiny / "judgements.tsv").exists()


def test_an_answer_is_on_disk_before_the_next_question(tiny):
    command = [Path(sys.executable).with_name("asares"), "review", tiny]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        print("y", file=process.stdin, flush=True)
        headings = (line for line in process.stdout if " – " in line)
        next(headings), next(headings)
        process.kill()
    assert len(read_judgements(tiny / "judgements.tsv")) == 1


def test_the_same_run_gives_the_same_page(asares, tiny):
    written = (tiny / "report.html").read_bytes()
    (tiny / "report.html").unlink()
    assert asares("report", tiny).returncode == 0
    assert (tiny / "report.html").read_bytes() == written


def test_a_rerun_replaces_a_rewritten_page(asares, tiny, tiny_inputs):
    (tiny / "judgements.tsv").write_text("arg1\targ2\tlabel\nsaw\tsing\t0\n")
    assert asares("report", tiny).returncode == 0
    (tiny / "judgements.tsv").unlink()
    assert asares("apply", *tiny_inputs, "--language", "en", "--out", tiny).returncode == 0
    assert [path.name for path in tiny.glob("*.html")] == ["report.html"]


def test_a_gold_of_another_corpus_is_refused(asares, tiny, tmp_path):
    (tmp_path / "gold.tsv").write_text("arg1\targ2\tlabel\nfour\tcuire\t1\nfour\tlire\t0\n")
    result = asares("report", tiny, "--gold", tmp_path / "gold.tsv")
    assert result.returncode == 1 and "ranks none of these pairs" in result.stderr
