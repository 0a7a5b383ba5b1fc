"""The reports, in a real browser."""

import json
import shutil
from dataclasses import replace

import polars as pl
import pytest
from playwright.sync_api import expect

from asares.corpus.examples import read_pairs
from asares.learning.run import Round
from asares.report import sketch
from asares.report.forms import write_forms_report
from asares.report.page import write_report
from asares.runs import load_run


def cells(page, name):
    rows = page.locator(f'.scroll[aria-label="{name}"] tbody tr').all()
    return [row.locator("th, td").all_inner_texts() for row in rows]


def downloaded(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(path)
    return read_pairs(path).select("arg1", "arg2", "label").rows()


def test_a_rule_is_shown_three_ways_with_its_figures_and_sentences(visit, tiny):
    rule = visit(tiny / "report.html").locator("article").first
    expect(rule.locator("h2")).to_contain_text('V + "with"')
    expect(rule.locator(".sentence")).to_contain_text("“with”")
    expect(rule.locator("pre")).to_contain_text("suc(V,P), lemma(P,with), precedes(V,N).")
    assert rule.locator("dd").all_inner_texts() == ["3", "in 2 pairs", "2", "and 1 whole pair"]
    assert rule.locator(".match").all_inner_texts() == ["cut with the saw", "cut with saw", "turn with the écrou"]
    assert rule.locator("mark.first").all_inner_texts() == ["saw", "saw", "écrou"]
    assert rule.locator("mark.second").all_inner_texts() == ["cut", "cut", "turn"]


def test_the_sketch_works_by_keyboard_and_shows_sentences_that_no_rule_matches(visit, tiny):
    page = visit(tiny / "report.html")
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type(" SAW")
    ranked = load_run(tiny).pairs.filter(arg1="saw")
    expect(page.locator("summary .second")).to_have_text(ranked["arg2"].to_list())
    expect(page.locator("summary .score")).to_have_text([f"{score:.2f}".replace("-", "−") for score in ranked["score"]])
    page.locator("details:not([open]) summary").press("Enter")
    expect(page.locator("details", has_text="sing").locator("li")).to_have_text("saw that will not sing no rule")
    page.get_by_role("searchbox").fill("ecr")
    expect(page.locator("h2")).to_have_text("Verbs of écrou")
    expect(page.reload() and page.locator("h2")).to_have_text("Verbs of écrou")
    page.get_by_role("searchbox").fill("zebra")
    expect(page.locator("main")).to_contain_text("No noun here is like “zebra”")


def test_corpus_text_stays_text(visit, tiny, hostile, tmp_path):
    page = visit(tiny / "report.html", "sketch")
    for text in hostile:
        page.get_by_role("searchbox").fill(text)
        expect(page.locator("mark.first").first).to_have_text(text)
        page.get_by_role("button", name=f"Accept {text} hide", exact=True).click()
    assert page.title() == "is_qualia · asares"
    assert page.locator("img").count() == 0
    expect(page.locator("header")).to_contain_text("<b>corpus.conllu")
    page.get_by_role("link", name="Review").click()
    assert downloaded(page, tmp_path / "judged.tsv") == [(text, "hide", "1") for text in hostile]


def test_answers_outlast_a_reload_and_a_run_elsewhere(visit, tiny, tmp_path):
    page = visit(tiny / "report.html", "review")
    asked = []
    for key in "ynsy":
        asked.append(tuple(page.locator(".question h2 b").all_text_contents()))
        page.keyboard.press(key)
    page.keyboard.press("u")
    expected = [(*asked[0], "1"), (*asked[1], "0")]
    page.reload()
    assert tuple(page.locator(".question h2 b").all_text_contents()) == asked[2]
    assert downloaded(page, tmp_path / "first.tsv") == expected
    elsewhere = shutil.copy(tiny / "report.html", tmp_path / "elsewhere.html")
    assert downloaded(visit(elsewhere, "review"), tmp_path / "second.tsv") == expected


def test_the_page_starts_from_the_answers_given_in_the_terminal(visit, asares, tiny, tmp_path):
    (tiny / "judgements.tsv").write_text("arg1\targ2\tlabel\nsaw\tsing\t0\n")
    asares("report", tiny)
    assert downloaded(visit(tiny / "report.html", "review"), tmp_path / "judged.tsv") == [("saw", "sing", "0")]


def test_a_browser_that_cannot_store_says_so_and_still_downloads(visit, tiny, tmp_path):
    page = visit(tiny / "report.html", "review")
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; null")
    page.keyboard.type("yn")
    expect(page.locator("main")).to_contain_text("cannot keep your answers")
    assert [label for *_, label in downloaded(page, tmp_path / "judged.tsv")] == ["1", "0"]


def test_a_run_that_found_nothing_has_a_page(visit, tiny):
    run = load_run(tiny)
    write_report(replace(run, pairs=run.pairs.clear(), matches=run.matches.clear()), tiny / "empty.html")
    for view, text in {"rules": "decides no match", "sketch/50%": "No noun", "review": "No question"}.items():
        expect(visit(tiny / "empty.html", view).locator("main")).to_contain_text(text)


def test_a_cut_list_says_so(visit, tiny, monkeypatch):
    for name, value in {"BEST_PAIRS": 1, "SHARED_PAIRS": 1, "QUESTIONS": 0, "MOST_WORDS": 0}.items():
        monkeypatch.setattr(sketch, name, value)
    write_report(load_run(tiny), tiny / "cut.html")
    page = visit(tiny / "cut.html", "sketch")
    expect(page.locator("main")).to_contain_text("Showing 1 of 9 pairs. pairs.tsv has the others.")
    page.get_by_role("searchbox").fill("saw")
    expect(page.locator("main")).to_contain_text("of 3 verbs. pairs.tsv has the others.")
    page.get_by_role("searchbox").fill("zebra")
    expect(page.locator("main")).to_contain_text("of the 7 nouns")


def test_rounds_show_which_rules_came_and_went(visit, tiny):
    run = load_run(tiny)
    write_report(replace(run, rounds=[Round(5, 6, run.rules[:2]), Round(7, 8, run.rules[1:])]), tiny / "rounds.html")
    page = visit(tiny / "rounds.html", "rounds")
    assert cells(page, "Rounds") == [list("156220"), list("278211")]
    assert [row[1:] for row in cells(page, "Rules by round")] == [["+", "−"], ["+", "●"], ["", "+"]]


def test_scores_agree_with_eval(visit, asares, tiny, tmp_path):
    (gold := tmp_path / "gold.tsv").write_text("arg1\targ2\tlabel\nsaw\tcut\t1\nsaw\tsing\t1\nsaw\tsharpen\t0\n")
    asares("report", tiny, "--gold", gold)
    (scores,) = json.loads(asares("eval", tiny, "--gold", gold, "--json").stdout)
    page = visit(tiny / "report.html", "scores")
    assert cells(page, "Scores")[0][1:] == [f"{scores[name]:.3f}" for name in ("precision", "recall", "f", "map")]
    assert page.locator("svg .curve").count() == 3

    gold.write_text("sent_id\targ1\targ2\tlabel\n1\t4\t1\tis_qualia\n4\t3\t1\tnone\n")
    asares("report", tiny, "--gold", gold)
    assert cells(visit(tiny / "report.html", "scores"), "Scores")[0] == ["is_qualia", "0.500", "1.000", "0.667"]


@pytest.mark.parametrize("view", ["rules", "sketch/saw", "review", "settings"])
def test_a_narrow_screen_does_not_scroll_sideways(visit, tiny, view):
    page = visit(tiny / "report.html", view)
    page.set_viewport_size({"width": 320, "height": 600})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_forms_are_grouped_by_concept_with_a_confusion_matrix(visit, tmp_path, hostile):
    forms = pl.DataFrame(
        {
            "form": ["buy (dirobj,firm)", "acquire (dirobj,firm)", "(subj,share) fall", "say"],
            "concept": ["takeover", "takeover", hostile[0], ""],
            "freq": ["7", "9", "6", ""],
            "examples": ["[1] We buy a firm. | [2] They buy firms.", "", hostile[2], None],
        }
    )
    predictions = forms.head(3).with_columns(predicted=pl.Series(["takeover", hostile[0], hostile[0]]))
    write_forms_report(forms, tmp_path / "forms.html", predictions)
    page = visit(tmp_path / "forms.html")
    expect(page.locator("h2")).to_contain_text(["takeover 2 forms · 16 occurrences", hostile[0], "No concept"])
    page.get_by_role("searchbox").fill("buy")
    page.locator("summary").click()
    assert page.locator(".examples li").all_inner_texts() == ["[1] We buy a firm.", "[2] They buy firms."]
    page.get_by_role("link", name="Confusion matrix").click()
    page.get_by_role("button", name=f"takeover predicted as {hostile[0]}").click()
    assert [row[1:] for row in cells(page, "Confusion matrix")] == [["1", "1", "50%", "100%"], ["", "1", "100%", "50%"]]
    expect(page.locator(".concept li")).to_have_text("acquire (dirobj,firm)")
