import contextlib
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asares.errors import AsaresError, InputError
from asares.language.clause import Clause, Literal, Variable
from asares.language.syntax import clause_text, read_clauses
from asares.prolog import engine
from asares.prolog.terms import quote
from asares.rules.files import read_rules

N, V = Variable("N"), Variable("V")
RULES = "is_qualia(N,V) :-\n    suc(V,P), lemma(P,'à'), \\+ colon(N).\nis_qualia(N,V) :- within(N,V,2).\n"
PIECES = [*"(),.'\\%_ \n", ":-", "\\+", "N", "V", "is_qualia(N,V)", "suc", "none_between", "3", "/*", "*/", "É", "true"]


def test_a_written_clause_reads_back(wild_clauses, cover):
    for clause in wild_clauses(100):
        [(_, read)] = read_clauses(text := clause_text(clause, width=40), "f")
        assert (read.label, cover(read), clause_text(read, width=40)) == (clause.label, cover(clause), text)


@given(st.text(st.characters(codec="utf-8"), max_size=8))
def test_any_text_stays_text(text):
    clause = Clause("r", (N, V), (Literal("lemma", (N, text)), Literal("suc", (N, V))))
    [(_, read)] = read_clauses(clause_text(clause), "f")
    assert read.body[0].constants == (unicodedata.normalize("NFC", text),)
    assert engine.ask(f"forall(atom_codes({quote(text)},Codes),print(Codes))") == str([*map(ord, text)]).replace(
        " ", ""
    )


def test_each_blank_is_a_variable_of_its_own():
    [(_, clause)] = read_clauses("r(N,V) :- suc(N,_), suc(V,_), suc(X1,_Same), pred(_Same,N).", "f")
    assert len(clause.variables) == 6


@pytest.mark.parametrize(
    "text",
    [
        RULES.replace("\n", "\r\n"),
        "\ufeff" + RULES,
        RULES.replace(" ", "\t"),
        RULES.replace("\n", "  % why\n\n"),
        "/* mine */" + RULES.rstrip(),
        RULES.replace("à", "a\u0300"),
        RULES.replace("\\+ colon(N)", "\\+(colon(N)), true"),
    ],
    ids=["crlf", "bom", "tabs", "comments", "no last newline", "decomposed", "brackets"],
)
def test_rules_as_people_save_them(text, saved, qualia):
    assert read_rules(saved("theirs.pl", text), qualia) == read_rules(saved("clean.pl", RULES), qualia)


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("r(N,V) :- suc(N,V) noun(N).", "commas between its literals"),
        ("r(N,V) :- suc(N,V); noun(N).", "one clause for each alternative"),
        ("r(N,V) :- suc(N,V)", "full stop"),
        (":- halt.", "Directives"),
        ("r(N,N).", "two different variables"),
        ("r(N,V) :- preceeds(N,V).", "Did you mean precedes"),
        ("r(N,V) :- lemma(N,With).", r"lemma\(token, text\)"),
        ("r(N,V) :- none_between(N,V,halt).", r"none_between\(token, token, class\)"),
        ("r(N,V) :- \\+ suc(N,X).", "Bind it in another literal"),
        ("r(N,V) :- noun(X).", "nothing links X"),
    ],
)
def test_a_mistake_is_shown_with_its_place_and_remedy(line, remedy, saved, qualia):
    with pytest.raises(InputError, match=rf"(?s)mine\.pl, line 3: .*{remedy}"):
        read_rules(saved("mine.pl", f"r(N,V).\n\n{line}\n"), qualia)


def test_a_file_that_is_not_utf8_is_refused(tmp_path, qualia):
    (tmp_path / "mine.pl").write_bytes(RULES.encode("latin-1"))
    with pytest.raises(InputError, match=r"line 2: .*Save the file as UTF-8"):
        read_rules(tmp_path / "mine.pl", qualia)


@settings(max_examples=400)
@given(
    st.integers(0, len(RULES)), st.integers(0, 6), st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=5)
)
def test_any_text_gives_clauses_or_a_message(qualia, place, lost, pieces):
    with contextlib.suppress(AsaresError):
        for _, clause in read_clauses(RULES[:place] + "".join(pieces) + RULES[place + lost :], "f"):
            qualia.fault_in(clause)
            assert len(read_clauses(clause_text(clause), "f")) == 1
