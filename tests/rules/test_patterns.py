"""Patterns both ways, and plain sentences."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asares.errors import AsaresError
from asares.language.clause import Clause, Literal
from asares.language.relation_file import load_relation
from asares.language.syntax import clause_text, read_clauses
from asares.rules.pattern_reading import read_pattern
from asares.rules.patterns import pattern_text
from asares.rules.sentences import sentence_text

EXAMPLES = [
    (
        "precedes(V,N), singular_common_noun(N), suc(V,C), colon(C), pred(N,D), punctuation(D)",
        'V + ":" + (any token)* + punctuation + singular N',
        "The noun is singular, the verb comes before the noun, a colon comes right after the verb, "
        "and a punctuation mark comes right before the noun.",
    ),
    (
        "infinitive(V), action_verb(V), precedes(V,N), none_between(V,N,verb), artefact(N)",
        "infinitive action V + (anything but a verb)* + artefact N",
        "The noun is an artefact; the verb is an infinitive and an action verb; "
        "and the verb comes before the noun, with no verb between them.",
    ),
    (
        "dep(V,obj,N), none_between(N,V,comma)",
        "V -obj-> N & no comma between",
        "The noun is the object of the verb, with no comma between them.",
    ),
    (
        "dep(V,prep,P), lemma(P,with), dep(P,pobj,N)",
        'V -prep-> "with" -pobj-> N',
        "The noun is the object of “with”, which is a preposition attached to the verb.",
    ),
    (
        "precedes(V,N), in_between(N,V,C), none_between(C,N,preposition), lemma(C,with)",
        'V + (any token)* + "with" + (anything but a preposition)* + N',
        "The verb comes before “with”; and “with” comes before the noun, with no preposition between them.",
    ),
    (
        "within(N,V,3), precedes(N,V), \\+ lemma(V,saw)",
        'N + (any token){0,2} + not "saw" V',
        "The verb is not “saw”; and the noun comes before the verb, with at most 2 words between them.",
    ),
    (
        "within(N,V,5), artefact(N), suc(V,C), preposition(C)",
        "V + preposition & artefact N within 5 of V",
        "The noun is an artefact, a preposition comes right after the verb, "
        "and the noun and the verb have at most 4 words between them.",
    ),
    ("true", "N & V", "The noun and the verb are in the same sentence."),
]


def clause_of(body):
    return read_clauses(f"is_qualia(N,V) :- {body}.", "test")[0][1]


@pytest.mark.parametrize(("body", "pattern", "sentence"), EXAMPLES)
def test_a_clause_reads_as_a_pattern_and_as_a_sentence(qualia, body, pattern, sentence):
    assert pattern_text(clause_of(body), qualia) == pattern
    assert sentence_text(clause_of(body), qualia) == sentence
    assert pattern_text(read_pattern(pattern, qualia), qualia) == pattern


def test_clause_to_pattern_to_clause_keeps_the_matches(relation, cover, wild_clauses, learnable_clauses):
    clauses = [*wild_clauses(500), *learnable_clauses(150)]
    for clause in clauses:
        pattern = pattern_text(clause, relation)
        assert cover(read_pattern(pattern, relation)) == cover(clause), (clause_text(clause), pattern)
        assert pattern.isprintable() and sentence_text(clause, relation).isprintable()
    assert sum(bool(cover(clause)) for clause in clauses) > len(clauses) / 2


@pytest.mark.parametrize(
    ("pattern", "body"),
    [
        ('V + "with" + (any token){1,2} + N', "suc(V,C), lemma(C,with), precedes(C,N), within(C,N,3), \\+ suc(C,N)"),
        ("V + noun + (any token)* + noun + N", "suc(V,C), noun(C), pred(N,D), noun(D), precedes(V,N)"),
        ("V + noun + (any token){0,} + noun + N", "suc(V,C), noun(C), pred(N,D), noun(D), precedes(C,D)"),
        ("V + verb + (anything but a verb)* + N", "suc(V,C), verb(C), precedes(C,N), none_between(C,N,verb)"),
        ("V + (any token)? + N", "precedes(V,N), within(V,N,2)"),
        ("V + any token + N", "suc(V,C), suc(C,N)"),
        ("V + (anything but a verb or a noun) + N", "suc(V,C), suc(C,N), \\+ verb(C), \\+ noun(C)"),
        ("V+“With”+N", "suc(V,C), lemma(C,with), suc(C,N)"),
        ("V\u00a0+ « e\u0301crou »\n+ N", "suc(V,C), lemma(C,'écrou'), suc(C,N)"),
        (
            "V + a function word + upos = noun Number=Sing N",
            "suc(V,C), function_word(C), suc(C,N), feature(N,'Number=Sing')",
        ),
        ("N <-nsubj:pass- V & 'saw'", "dep(V,'nsubj:pass',N), same_sentence(V,C), lemma(C,saw)"),
    ],
)
@pytest.mark.parametrize("relation", ["qualia"], indirect=True)
def test_a_pattern_by_hand_means_what_it_says(relation, cover, pattern, body):
    written, meant = read_pattern(pattern, relation), clause_of(body)
    assert cover(written) == cover(meant)
    assert cover(meant) or pattern_text(written, relation) == pattern_text(meant, relation)


def test_any_text_and_any_class_name_reads_back(tmp_path, hostile):
    names = ["no", "red", "wine", "red_wine", "a_b", "between_noun < noun", "x2"]
    (tmp_path / "odd.rel").write_text("".join(f"class {name}: lemma x\n" for name in names))
    relation = load_relation(tmp_path / "odd.rel")
    first, second = arguments = relation.candidates.arguments
    bodies = [[Literal(name.split()[0], (first,))] for name in names]
    bodies += [[Literal("none_between", (*arguments, name.split()[0]))] for name in names]
    bodies += [[Literal("red", (first,)), Literal("wine", (first,))]]
    for text in [*hostile, "", "With", "e\u0301", " ", "“", "\U000e0001", "a->"]:
        bodies += [[Literal(name, (first, text))] for name in ("lemma", "upos", "feature")]
        bodies += [[Literal("dep", (first, text, second))], [Literal("none_between", (*arguments, "form", text))]]
    for body in bodies:
        read = read_pattern(pattern_text(Clause("x", arguments, tuple(body)), relation), relation)
        assert [each for each in read.body if each.predicate != "same_sentence"] == body


@pytest.mark.parametrize(
    ("pattern", "advice"),
    [
        ("V + with + N", 'write "with".\n\nV + with + N\n    ^'),
        ("V + determinr + N", "Did you mean determiner?"),
        ("V + prep + N", "Did you mean preposition?"),
        ("V + DET + N", "upos=DET"),
        ("V + : + N", "in quotes"),
        ('V + "with + N', "never closed"),
        ("V + ... + N", "Write a gap as"),
        ("V + (any token)+ + N", "{1,}"),
        ("V + [:,;] + N", "no alternatives"),
        ('V + "a" or "the" + N', "no alternatives"),
        ('[lemma="cut"] [] N', "looks like CQL"),
        ("is_qualia(N,V) :- suc(V,N).", "looks like a clause"),
        ("V + adjective* + N", "only a gap"),
        ("V + (adjective)* + N", "cannot repeat one class"),
        ("V + N + (any token)*", "a word on each side"),
        ("V + (any token){3,1} + N", "{1,3}"),
        ("V + pos=DET + N", "not an attribute"),
        ("verb + noun", "which word is N"),
        ("V obj> N", "V -obj-> N"),
        ("V + N & folows(N, V)", "not a known predicate"),
        ("", "Join neighbours"),
        ("V + " * 2000 + "N", "longer than"),
        ("V + " + "noun + " * 200 + "N", "more than 100"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_explained(qualia, pattern, advice):
    with pytest.raises(AsaresError) as error:
        read_pattern(pattern, qualia)
    assert advice in str(error.value)


PIECES = "V N X + + & ( ) , * ? {2} {,} -> <-a- ->> not no or a any token anything but between within 3 noun initial"
PIECES = [*PIECES.split(), '"x"', '"\\ud800"', "lemma=x", "A=b", "suc(", "(any token)", "+ N", "V +", "“", "''"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join) | st.text(max_size=12))
def test_any_text_gives_a_clause_or_an_explanation(qualia, text):
    for pattern in (text, f"V + {text} + N", f"V + N & {text}"):
        try:
            assert qualia.fault_in(read_pattern(pattern, qualia)) is None
        except AsaresError as error:
            assert str(error)
