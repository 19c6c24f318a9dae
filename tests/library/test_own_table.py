"""``from_table``, on files as spreadsheets save them and pandas reads them."""

import numpy as np
import pandas as pd
import pytest

from nonparam import datasets

ROWS = [("ab"[i % 2], i + 0.5, 100 - i / 4, f"note {i}") for i in range(40)]
CLEAN = "kind,u,v,remark\n" + "".join(",".join(map(str, row)) + "\n" for row in ROWS)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def through_pandas(text, decimal=".", label="kind", leave_out=("remark",)):
        source = tmp_path / "table.csv"
        source.write_bytes(text.encode())
        table = pd.read_csv(
            source,
            sep=None,
            engine="python",
            skipinitialspace=True,
            dtype=str,
            encoding="utf-8-sig",
            keep_default_na=False,
            na_values=["", "NA"],
        )
        return datasets.from_table(table, label, leave_out, decimal)

    return through_pandas


@pytest.mark.parametrize(
    ("text", "decimal"),
    [
        (CLEAN, "."),
        (EUROPEAN, ","),
        ("\ufeff" + EUROPEAN.replace("\n", "\r\n") + ";;;\r\n\r\n", ","),
        (CLEAN.replace(",", "\t"), "."),
        (CLEAN.replace(",", ", ").replace("kind", "Kind"), "."),
        (CLEAN.replace("\n", ",\n"), "."),
        (CLEAN.replace("\na,2.5", "\nA ,2.5"), "."),
        (EUROPEAN + "a;;3,5;gap\n;1;2;no label\nb; ;1;blank\n", ","),
        (CLEAN + "a,NA ,1,x\nb,n/a,1,x\na,#N/A,1,x\nb,1,NaN,x\na,1,NULL,x\n", "."),
        ((CLEAN + "a,NA,1,x\n").replace(",", ", ") + 'b, , 1, "gap, quoted"\n', "."),
    ],
)
def test_saved_forms_read_as_the_clean_one(read, text, decimal):
    data = read(text, decimal)
    assert np.array_equal(data.X, [row[1:3] for row in ROWS])
    assert data.y.tolist() == [row[0] for row in ROWS]


@pytest.mark.parametrize("name", ["None", "null", "Na"])
def test_a_class_named_like_a_gap_is_a_class(read, name):
    assert set(read(CLEAN.replace("\na,", f"\n{name},")).y) == {name, "b"}


def test_a_filtered_table_is_welcome():
    table = pd.read_csv(datasets.PENGUINS_CSV).dropna().sample(frac=1, random_state=0)
    assert datasets.from_table(table, "species", ["island", "sex", "year"]).X.shape == (333, 4)


@pytest.mark.parametrize(
    ("text", "settings", "said"),
    [
        (EUROPEAN, {}, "column 'u'.*'0,5'.*decimal=\",\""),
        (CLEAN.replace(",", ";"), {"decimal": ","}, "column 'u'.*'0.5'.*decimal=\".\""),
        (EUROPEAN.replace(";100,0", ";1.000"), {"decimal": ","}, "column 'v'.*'1.000'.*thousands"),
        (CLEAN, {"leave_out": []}, "column 'remark'.*'note 0'.*leave_out"),
        (CLEAN.replace("7.5", "?", 1), {}, r"column 'u'.*'\?'.*na_values"),
        (CLEAN, {"label": "species"}, "label names the column 'species'.*'kind'"),
        (CLEAN, {"label": "u", "leave_out": ["kind", "remark"]}, "label='u' has"),
        (CLEAN[: CLEAN.index("b,27.5")], {}, "needs 30 rows, and has 27"),
        ("kind,u,v,remark\n", {}, "no rows"),
        (CLEAN.replace(".", ","), {}, "more cells than"),
        (pd.DataFrame(ROWS, columns=["kind", "u", "v", "remark"]).to_csv(), {}, "row numbers"),
    ],
)
def test_a_misreading_stops_and_names_the_setting(read, text, settings, said):
    with pytest.raises(ValueError, match=said):
        read(text, **settings)
