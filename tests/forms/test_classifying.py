import pytest

from asares.errors import AsaresError
from asares.forms.classifying import classify
from asares.forms.learners.linear import linear
from asares.forms.notation import parse_form
from asares.forms.spaces import Space
from asares.forms.table import read_forms


@pytest.fixture
def predicted(english, table_file):
    """The labels of some more forms, given with their concepts or with none."""

    def run(more):
        table = read_forms(table_file)
        space = Space("rich", [*table.forms, *map(parse_form, more)], english)
        labels = classify(space, [*table.concepts, *more.values()], linear).labels
        return labels["predicted"].to_list()[len(table.forms) :]

    return run


def test_one_verb_may_have_two_concepts(predicted):
    labelled = {"hold (dirobj,share)": "Owning", "hold (dirobj,meeting)": "Meeting", "hold (dirobj,talk)": "Meeting"}
    asked = ["(subj,bank) hold (dirobj,share)", "(subj,bank) hold (dirobj,talk)", "(subj,bank) say"]
    assert predicted(labelled | dict.fromkeys(asked, ""))[3:] == ["Owning", "Meeting", "Statement"]


def test_a_form_like_those_of_no_concept_stays_unlabelled(predicted):
    assert predicted({"buy (dirobj,time)": "none", "(subj,bank) buy (dirobj,time)": ""}) == ["none", ""]


def test_doubt_between_two_kinds_leaves_their_parent(predicted):
    more = {"trade (dirobj,share)": "Trade > Buy", "trade (dirobj,stock)": "Trade > Sell", "(subj,firm) trade": ""}
    assert predicted(more)[-1] == "Trade"


def test_one_concept_is_too_few():
    with pytest.raises(AsaresError, match="at least two concepts"):
        classify(Space("rich", [parse_form("buy"), parse_form("sell")], None), ["Trade", ""], linear)
