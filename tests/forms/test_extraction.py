import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from asares.corpus.reading import open_corpus
from asares.errors import AsaresError
from asares.forms.extraction import extract_forms
from asares.forms.marking import mark_sentences
from asares.forms.notation import parse_form

BUYS = "(subj,bank) buy (dirobj,mine)"
SELLS = "(subj,bank) sell (dirobj,mine)"
CASES = {
    "spaCy's passive": (
        "mine/NOUN/3/nsubjpass be/AUX/3/auxpass buy/VBN/0/root by/ADP/3/agent bank/NOUN/4/pobj",
        {BUYS},
    ),
    "UD's passive": (
        "mine/NOUN/3/nsubj:pass be/AUX/3/aux:pass buy/VBN/0/root by/ADP/5/case bank/NOUN/3/obl",
        {BUYS},
    ),
    "coordinated passives": (
        "mine/NOUN/3/nsubj:pass be/AUX/3/aux:pass buy/VBN/0/root and/CCONJ/5/cc sell/VBN/3/conj",
        {"buy (dirobj,mine)", "sell (dirobj,mine)"},
    ),
    "an amount is no agent": (
        "rate/NOUN/3/nsubj:pass be/AUX/3/aux:pass cut/VBN/0/root by/ADP/6/case 5/NUM/6/nummod %/SYM/3/obl",
        {"cut (dirobj,rate) (by,percent_ne)"},
    ),
    "a participle": ("mine/NOUN/0/root buy/VBN/1/acl by/ADP/2/agent bank/NOUN/3/pobj", {BUYS}),
    "a relative clause": ("bank/NOUN/0/root which/PRON/3/nsubj buy/VBD/1/acl:relcl mine/NOUN/3/obj", {BUYS}),
    "spaCy's particle": ("bank/NOUN/2/nsubj give/VBD/0/root up/ADP/2/prt", {"(subj,bank) give_up"}),
    "UD's particle": ("bank/NOUN/2/nsubj give/VBD/0/root up/ADP/2/compound:prt", {"(subj,bank) give_up"}),
    "spaCy's shared object": (
        "bank/NOUN/2/nsubj buy/VBZ/0/root and/CCONJ/2/cc sell/VBZ/2/conj mine/NOUN/4/dobj",
        {BUYS, SELLS},
    ),
    "UD's shared object": (
        "bank/NOUN/2/nsubj buy/VBZ/0/root and/CCONJ/4/cc sell/VBZ/2/conj mine/NOUN/2/obj",
        {BUYS, SELLS},
    ),
    "coordinated objects": (
        "bank/NOUN/2/nsubj buy/VBZ/0/root mine/NOUN/2/obj and/CCONJ/5/cc farm/NOUN/3/conj",
        {BUYS, "(subj,bank) buy (dirobj,farm)"},
    ),
    "subject control": (
        "bank/NOUN/2/nsubj agree/VBD/0/root to/PART/4/mark buy/VB/2/xcomp mine/NOUN/4/obj",
        {"(subj,bank) agree", BUYS},
    ),
    "object control": (
        "court/NOUN/2/nsubj force/VBD/0/root bank/NOUN/2/obj to/PART/5/mark sell/VB/2/xcomp mine/NOUN/5/obj",
        {"(subj,court) force (dirobj,bank)", SELLS},
    ),
    "names and amounts": (
        "Acme/PROPN/2/nsubj pay/VBD/0/root $/SYM/4/nmod 5/NUM/2/dobj in/ADP/2/prep Peru/PROPN/5/pobj/GPE "
        "on/ADP/2/prep Monday/PROPN/7/pobj/DATE",
        {"(subj,entity_ne) pay (dirobj,currency_ne) (in,location_ne) (on,date_ne)"},
    ),
    "a bare amount": (
        "price/NOUN/2/nsubj rise/VBD/0/root 3/NUM/4/nummod percent/NOUN/2/npadvmod",
        {"(subj,price) rise (dirobj,percent_ne)"},
    ),
    "a pronoun is open": ("it/PRON/2/nsubj buy/VBD/0/root mine/NOUN/2/obj", {"(subj,ANY) buy (dirobj,mine)"}),
    "a compound": ("cut/VB/0/root interest/NOUN/3/compound rate/NOUN/1/obj", {"cut (dirobj,interest_rate)"}),
    "spaCy's complement": (
        "buy/VB/0/root share/NOUN/1/dobj of/ADP/2/prep Acme/PROPN/3/pobj",
        {"buy (dirobj,share_of_entity_ne)"},
    ),
    "UD's complement": (
        "buy/VB/0/root share/NOUN/1/obj of/ADP/4/case Acme/PROPN/2/nmod",
        {"buy (dirobj,share_of_entity_ne)"},
    ),
    "a formula is text": ("type/VB/0/root =sum(a1)/NOUN/1/obj", {"type (dirobj,sum_a1)"}),
}


def forms_of(path, least=1, classes=None):
    return dict(extract_forms(open_corpus([path]), classes, least).select("form", "freq").rows())


@pytest.mark.parametrize(("sentence", "expected"), CASES.values(), ids=CASES)
def test_constructions(conllu, sentence, expected):
    assert set(forms_of(conllu(sentence))) == expected


def test_the_users_terms_add_classes(conllu):
    path = conllu(
        "rise/VB/0/root 3/NUM/3/nummod pct/NOUN/1/npadvmod to/ADP/1/prep pound/NOUN/6/compound sterling/NOUN/4/pobj"
    )
    classes = {"pct": "percent_ne", "pound sterling": "currency_ne", "sterling": "metal"}
    assert forms_of(path, classes=classes) == {"rise (dirobj,percent_ne) (to,currency_ne)": 1}


def test_rare_arguments_are_left_open_or_dropped(conllu):
    buying = [f"bank/NOUN/2/nsubj buy/VBD/0/root thing{n}/NOUN/2/obj" for n in range(5)]
    buying.append("bank/NOUN/2/nsubj buy/VBD/0/root mine/NOUN/2/obj in/ADP/5/case haste/NOUN/2/obl")
    selling = ["bank/NOUN/2/nsubj sell/VBD/0/root"] * 5
    found = extract_forms(open_corpus([conllu(*buying, *selling)]))
    assert found.select("concept", "form", "freq").rows() == [("", "(subj,bank) buy (dirobj,ANY)", 6)]
    assert found["examples"][0].startswith("[6] bank buy mine in haste | [1] ")


def test_a_corpus_without_a_parse(conllu):
    with pytest.raises(AsaresError, match=r"dependency parse.*asares tag"):
        forms_of(conllu("bank/NOUN/_/_ buy/VBD/_/_"))


def test_the_most_specific_form_marks_a_sentence(conllu):
    path = conllu(*(f"bank/NOUN/2/nsubj hold/VBD/0/root {thing}/NOUN/2/obj" for thing in ("share", "talk", "breath")))
    forms = [parse_form(f"hold (dirobj,{value})") for value in ("ANY", "talk", "breath")]
    labels = pl.DataFrame({"predicted": ["Owning", "Meeting", "none"], "confidence": [None] * 3})
    marks = mark_sentences(open_corpus([path]), forms, labels)
    assert marks.select("sent_id", "word", "concept", "text").rows() == [
        ("1", 2, "Owning", "bank hold share"),
        ("2", 2, "Meeting", "bank hold talk"),
    ]
    assert mark_sentences(open_corpus([path]), [], labels.clear()).is_empty()


RELATIONS = "nsubj nsubjpass obj conj cc xcomp acl acl:relcl advcl prep pobj obl case nmod compound prt pcomp iobj"
WORD = st.tuples(
    st.sampled_from(["of", "by", "which", "cut", "verb", "none", "%", "(", "a=b"]),
    st.sampled_from(["VB", "VBN", "NOUN", "ADP", "PRON"]),
    st.integers(0, 6),
    st.sampled_from(RELATIONS.split()),
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(WORD, min_size=6, max_size=6))
def test_any_parse_gives_forms_that_read_back_and_match(conllu, words):
    """Cycles and nonsense included."""
    path = conllu(" ".join("/".join(map(str, word)) for word in words))
    try:
        found = forms_of(path)
    except AsaresError:
        return
    for text, frequency in list(found.items())[:1]:
        labels = pl.DataFrame({"predicted": ["X"], "confidence": [None]})
        assert mark_sentences(open_corpus([path]), [parse_form(text)], labels).height == frequency
