import contextlib

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from asares.errors import AsaresError
from asares.forms.evaluation import without_trivial
from asares.forms.form import Form
from asares.forms.notation import form_cells, form_from_cells, parse_form
from asares.forms.table import read_forms, write_forms

WORDS = st.text('abé(),"_', min_size=1, max_size=4)
FORMS = st.builds(Form.of, WORDS, st.dictionaries(st.sampled_from(["subj", "dirobj"]) | WORDS, WORDS | st.just("ANY")))


def test_the_papers_notation():
    form = parse_form(" (in, ANY) ( Subj , entity_ne ) Own (dirobj,percent_ne)(to,none)")
    assert str(form) == "(subj,entity_ne) own (dirobj,percent_ne) (in,ANY)"


@given(FORMS)
def test_a_form_reads_back(form):
    assert parse_form(str(form)) == form
    assert form_from_cells(**form_cells(form)) == form


@given(st.text('(),"a ', max_size=14))
def test_any_text_gives_a_form_or_a_message(text):
    with contextlib.suppress(AsaresError):
        assert parse_form(text).verb


def test_trivial_forms():
    texts = [
        "own (dirobj,ANY)",
        "(subj,bank) own (dirobj,mine)",
        "own (dirobj,fault)",
        "(subj,bank) own",
        "buy (dirobj,x)",
    ]
    concepts = ["Owning", "Owning", "Admitting", "Owning", "Owning"]
    assert without_trivial(list(map(parse_form, texts)), concepts) == ["Owning", "", "Admitting", "Owning", "Owning"]


def test_a_table_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "forms.csv"
    path.write_text(
        "\ufeffMy forms;\r\nForm;Concept\r\n(subj,a) buy;Trade>Buy\r\n;\r\nsell; trade.  > Sell\r\ngo;None\r\n"
    )
    table = read_forms(path)
    assert list(map(str, table.forms)) == ["(subj,a) buy", "sell", "go"]
    assert table.concepts == ["Trade > Buy", "Trade > Sell", "none"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("(subj,a own\t\t\t", "cannot read this form"),
        ("own\tbuy\t\t", "Make them agree"),
        ("\tbuy\tfrom\t", "preposition=value"),
        ("\tbuy\tin=a in=b\t", "filled twice"),
        ("\t\tin=a\t", "verb is missing"),
        ("\tbuy\t\tA > B > C", "Parent > Name"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, row, message):
    (tmp_path / "forms.tsv").write_text(f"form\tverb\targs\tconcept\n{row}\n")
    with pytest.raises(AsaresError, match=f"line 2: .*{message}"):
        read_forms(tmp_path / "forms.tsv")


def test_a_table_is_written_as_its_name_says_and_never_over_a_workbook(tmp_path):
    workbook, path = openpyxl.Workbook(), tmp_path / "forms.xlsx"
    for row in (["form", "concept"], ["serrer (dirobj,écrou)", "Fix"]):
        workbook.active.append(row)
    workbook.save(path)
    before, cells = path.read_bytes(), read_forms(path).cells
    with pytest.raises(AsaresError, match=r"End its name in \.tsv"):
        write_forms(cells, path)
    assert path.read_bytes() == before
    write_forms(cells, tmp_path / "forms.csv")
    assert (tmp_path / "forms.csv").read_text("utf-8-sig") == 'form,concept\n"serrer (dirobj,écrou)",Fix\n'
