import contextlib
import re
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from asares.errors import AsaresError, InputError
from asares.language import relation as values
from asares.language.relation_file import built_in_relations, load_relation

MINE = """# Tools and their uses.
extends: qualia
relation: serves(N,V) :- tool(N),
    verb(V).
class tool < noun: lemma scie, "clé à molette", "#", sem tool
neighbour tests: tool,
    lemma of preposition
noise: 0.25
order: no
evidence: rules 2, association -0.5
"""
PIECES = [
    *':,<"#/.- \n',
    "class",
    "relation",
    "of",
    "noun",
    "extends",
    "0",
    "1e9",
    "nan",
    "é",
    "predicates: a/1",
    "\\+",
]


def meaning(relation):
    return replace(relation, source="")


def test_a_file_changes_what_it_names_and_inherits_the_rest(saved, qualia):
    mine = load_relation(saved("mine.rel", MINE))
    assert (mine.name, mine.order, mine.evidence) == ("serves", False, {"rules": 2, "association": -0.5})
    assert mine.limits == replace(qualia.limits, noise=0.25)
    assert mine.neighbour_tests == (values.Test("tool"), values.Test("lemma", "preposition"))
    assert mine.classes["tool"].values == (
        ("lemma", "scie"),
        ("lemma", "clé à molette"),
        ("lemma", "#"),
        ("sem", "tool"),
    )
    assert list(mine.lineage("tool")) == ["tool", "noun"]


@pytest.mark.parametrize("any_tokens", [False, True])
@pytest.mark.parametrize("name", [*built_in_relations(), "mine"])
def test_the_source_stands_alone_and_means_the_same(name, any_tokens, saved):
    relation = load_relation(saved("mine.rel", MINE) if name == "mine" else name, any_tokens)
    assert "extends" not in re.findall(r"^\w+(?=:)", relation.source, re.MULTILINE)
    assert load_relation(saved("copy.rel", relation.source)) == relation


@pytest.mark.parametrize(
    "text",
    [
        MINE.replace("\n", "\r\n"),
        "\ufeff" + MINE,
        MINE.replace(": ", ":\t").replace("    ", "\t"),
        MINE.replace("\n", "\n\n"),
        MINE.replace("\n", " \n  "),
        MINE.replace("\n", "  # why\n"),
        MINE.rstrip(),
        MINE.replace(":- ", ":-\n    "),
        re.sub(r"^[a-z ]+:|^class|qualia|scie|lemma|\bno\b", lambda word: word[0].upper(), MINE, flags=re.MULTILINE),
        MINE.replace('"clé à molette"', "“cle\u0301 a\u0300 molette”"),
    ],
    ids=["crlf", "bom", "tabs", "blank lines", "spaces", "comments", "no last newline", "neck", "case", "typography"],
)
def test_a_file_as_people_save_it(text, saved):
    theirs = load_relation(saved("theirs.rel", text))
    assert meaning(theirs) == meaning(load_relation(saved("clean.rel", MINE)))
    assert meaning(load_relation(saved("copy.rel", theirs.source))) == meaning(theirs)


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("neighbors: 2", "Did you mean neighbours"),
        ("neighbours 2", "Write a setting as"),
        ("neighbours: 9", "from 0 to 5"),
        ("noise: 0,5", "with a point"),
        ("noise: nan", "from 0 to 1"),
        ("beam: 3", "already set on line 1"),
        ("score: best", "must be one of"),
        ("distances: 1 2", "put commas"),
        ("first tests: lema", "Did you mean lemma"),
        ("nearest: lemma", "ATTRIBUTE of CLASS"),
        ("evidence: luck 2", "a name and a weight"),
        ("class tool < nown: lemma saw", "Did you mean noun"),
        ("class tool: saw", "name an attribute"),
        ("class tool < tool: lemma saw", "Remove one of the parents"),
        ("class suc: lemma saw", "Choose a new name"),
        ("class number: upos NUM", "Choose a new name"),
        ("class compound: role compound", "Choose a new name"),
        ("class table: lemma table", "Choose a new name"),
        ("predicates: length/2", "another name"),
        ("predicates: atom/1", "another name"),
        ("predicates: member/2", "another name"),
        ("predicates: noun/1", "another name"),
        ("predicates: mine/3", "name/1"),
        ("predicates: mine/1", "name the Prolog file"),
        ('background: "lost.pl"', "does not exist"),
        ("relation: r(A,B) :- nown(A).", "Did you mean noun"),
        ("relation: r(A,B) :- suc(A,C).", "two variables of the head"),
        ("relation: r(A,B) :- noun(A) verb(B).", "commas between"),
        ("extends: mine.rel", "extending itself"),
        ("extends: qualio", "built-in relations are"),
    ],
)
def test_a_mistake_is_shown_with_its_place_and_remedy(line, remedy, saved):
    with pytest.raises(InputError, match=rf"(?s)mine\.rel, line 3: .*{remedy}"):
        load_relation(saved("mine.rel", f"beam: 2\n\n{line}\n"))


@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(0, len(MINE)), st.integers(0, 9), st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=3)
)
def test_any_text_gives_a_relation_or_a_message(saved, place, lost, pieces):
    relation = None
    with contextlib.suppress(AsaresError):
        relation = load_relation(saved("any.rel", MINE[:place] + "".join(pieces) + MINE[place + lost :]))
    if relation:
        assert meaning(load_relation(saved("copy.rel", relation.source))) == meaning(relation)


def test_an_empty_file_is_refused(saved):
    with pytest.raises(InputError, match="defines nothing"):
        load_relation(saved("empty.rel", "# to do\n"))
