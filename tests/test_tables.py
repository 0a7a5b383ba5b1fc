import csv

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from asares.errors import InputError
from asares.tables import read_list, read_table, write_table

ROWS = [("clé", "serrer", "1"), ("scie, égoïne", "couper", "0")]


def read(path):
    return read_table(path, ["arg1", "arg2"], ["label"])


@pytest.mark.parametrize(
    "text",
    [
        "arg1\targ2\tlabel\nclé\tserrer\t1\nscie, égoïne\tcouper\t0",
        '\ufeffARG1,Arg 2,Label\r\nclé,serrer,1\r\n"scie, égoïne",couper,0\r\n',
        "sep=;\nMy pairs, judged;;\n;;\narg1;arg2;label;\n clé ; serrer;1;\n;;;\nscie, égoïne;couper;0;\n",
        '"label", "arg2", "arg1", "note"\n"1", "serrer", "cle\u0301", "two\nlines"\n"0", "couper", "scie, égoïne"\n',
        "arg1\targ2\tlabel\rclé\tserrer\t1\rarg1\targ2\tlabel\rscie, égoïne\tcouper\t0\r",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "t").write_bytes(text.encode())
    assert read(tmp_path / "t").select("arg1", "arg2", "label").rows() == ROWS


def test_a_workbook_is_searched_for_its_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [["Pairs"], [], ["Arg1", "Arg2", "Label"], *([a, b, float(label)] for a, b, label in ROWS)]:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    assert read(tmp_path / "t.xlsx").rows() == [(*ROWS[0], 4), (*ROWS[1], 5)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("arg1\targ2\nclé\tserrer\n".encode("cp1252"), "line 2: .*CSV UTF-8"),
        ("arg1\targ2\n".encode("utf-16"), "CSV UTF-8"),
        (b"noun\tverb\n", "no header row with the columns arg1, arg2"),
        (b"arg1,arg2\na,b,c\n", "line 2: more cells"),
        (b"arg1,arg2,ARG1\n", "two columns are named arg1"),
        (b'arg1\targ2\n"inch\tmeasure\nsaw\tcut\n', "line 2: .*quotation mark"),
        (b"PK\x03\x04broken", "workbook"),
    ],
)
def test_a_faulty_table_is_explained(tmp_path, data, message):
    (tmp_path / "t").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "t")


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ('# mine\nsaw\n\n"\n,\n"a, b"\nfile;;\n', ["saw", '"', ",", "a, b", "file"]),
        ("Title\n\nnote,Term\nx,saw\n", ["saw"]),
    ],
)
def test_a_list_needs_no_header(tmp_path, text, items):
    (tmp_path / "t").write_text(text)
    assert read_list(tmp_path / "t", "term")["term"].to_list() == items


@given(st.lists(st.tuples(*[st.text('aé\t\n\r",; ', max_size=4)] * 2), max_size=4))
def test_python_s_csv_reads_what_is_written(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "written.tsv"
    write_table(pl.DataFrame(rows, {"arg1": pl.String, "arg2": pl.String}, orient="row"), path)
    with path.open(encoding="utf-8", newline="") as file:
        assert list(map(tuple, csv.reader(file, delimiter="\t"))) == [("arg1", "arg2"), *rows]
    plain = [tuple(cell.replace("\r\n", "\n").replace("\r", "\n").strip() for cell in row) for row in rows]
    assert read(path).drop("line").rows() == [row for row in plain if any(row)]


@given(
    st.lists(st.sampled_from([b"arg1", b"arg2", b"line", b"\t", b",", b";", b'"', b"\n", b"\r", b"\xe9", b"\0", b" "]))
)
def test_any_bytes_give_a_table_or_a_message(tmp_path_factory, parts):
    path = tmp_path_factory.getbasetemp() / "fuzzed.tsv"
    path.write_bytes(b"arg1,arg2" + b"".join(parts))
    try:
        assert {"arg1", "arg2", "line"} <= set(read(path).columns)
    except InputError as error:
        assert "fuzzed.tsv" in str(error)
