"""read_table decides what each column is, says so, and can be overruled."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from tables import as_text, read, undone

from nonparam.datasets import from_table

NAN = np.nan
N = 120
RNG = np.random.default_rng(0)
KIND = np.repeat(["a", "b", "c"], N // 3)
LENGTH = RNG.normal(10, 2, N).round(2)
RUN = np.arange(N)


def distinct(low, high, n=N):
    return RNG.choice(np.arange(low, high), n, replace=False)


IDENTIFIERS = [
    *[("Id", RUN + 1), ("", RUN), ("v", RUN), ("v", RUN + 1000), ("v", RUN[::-1] + 1)],
    *[("v", np.sort(distinct(1, 200))), ("v", RNG.permutation(N) + 1), ("v", distinct(1, 180))],
    *[("v", RUN % 40 + 1), ("v", RUN % 40 + RUN // 40 * 1000), ("v", distinct(140_000, 165_000))],
    *[("N. Matricola", distinct(10_000, 900_000)), ("customerID", distinct(1, 10**6))],
    *[
        ("userid", distinct(1, 10**6)),
        ("patient", RUN // 4),
        ("Codice cliente", distinct(1, 10**5)),
    ],
    *[("No.", distinct(1, 10**5)), ("CAP", distinct(10_000, 98_000))],
    ("v", [f"{i:06}" for i in distinct(1, 200_000)]),
    ("v", (pd.Timestamp(2024, 1, 1) + pd.to_timedelta(RUN // 5, "D")).strftime("%Y%m%d")),
]
TEXT_IDENTIFIERS = [
    *[("v", [f"P{i:03}" for i in RUN]), ("v", [f"Anna Rossi {chr(65 + i % 26)}{i}" for i in RUN])],
    *[("v", [f"{i // 40 + 1:02}/03/2024" for i in RUN]), ("v", [f"2024-03-0{i % 5}" for i in RUN])],
    *[("v", [f"{i % 3 + 1} mag 2024" for i in RUN]), ("subject", [f"s{i // 10}" for i in RUN])],
]
MEASUREMENTS = [
    *[("v", distinct(18_000, 90_000)), ("v", np.sort(distinct(18_000, 90_000)))],
    *[("reddito", distinct(100_000, 120_000)), ("weight_g", np.sort(distinct(3000, 3300)))],
    *[("v", np.sort(LENGTH)), ("v", np.sort(RNG.integers(150, 200, N))), ("v", RUN / 2)],
    *[("v", RUN // 40 * 100 + RNG.integers(0, 9, N)), ("v", RUN // 80), ("v", RUN * 0)],
    *[("year", RUN + 1900), ("v", RUN + 1900), ("v", RNG.integers(2007, 2010, N)), ("age", RUN)],
    *[(name, distinct(100, 90_000)) for name in ("acid", "lipid", "number of words", "market cap")],
    *[("body mass index", RNG.integers(15, 40, N)), ("sex_code", RUN % 2), ("ID", LENGTH)],
    *[("ticket price", distinct(10, 900)), ("phone calls", RNG.integers(0, 50, N))],
]


@pytest.mark.parametrize(("name", "cells"), IDENTIFIERS + TEXT_IDENTIFIERS)
def test_an_identifier_is_left_out_and_can_be_kept(name, cells):
    text = as_text({name: cells, "len": LENGTH, "kind": KIND})
    data, account = read(text, "kind")
    assert data.features == ("len",)
    kept, _ = read(text, "kind", **undone(account, "Left out"))
    assert kept.features[0].startswith(name or "column 0")


@pytest.mark.parametrize(("name", "values"), MEASUREMENTS)
def test_a_measurement_stays(name, values):
    data, _ = read(as_text({name: values, "len": LENGTH, "kind": KIND}), "kind")
    assert_array_equal(data[name], values)
    table = pd.DataFrame({name: values, "len": LENGTH, "kind": KIND})
    assert_array_equal(from_table(table, "kind")[name], values)


@pytest.mark.parametrize(("name", "cells"), [c for c in IDENTIFIERS if c[0]])
def test_from_table_leaves_out_an_identifier(name, cells, capsys):
    table = pd.DataFrame({name: cells, "len": LENGTH, "kind": KIND}).astype(str)
    assert from_table(table, "kind").features == ("len",)
    assert f"Left out {name!r}" in capsys.readouterr().out


def test_from_table_names_every_problem():
    table = pd.DataFrame({"p": KIND, "q": KIND, "len": LENGTH, "kind": KIND})[:20]
    with pytest.raises(ValueError, match=r"(?s)'nope'.*'p'.*'q'.*30 rows.*two or more classes"):
        from_table(table, "kind", ["nope"])


@pytest.mark.parametrize("n", [10, 20, 50, 200])
@pytest.mark.parametrize("spread", [3, 15, 100, 5000])
def test_rounded_measurements_are_not_taken_for_identifiers(n, spread):
    rng = np.random.default_rng(n + spread)
    values = rng.normal(500, spread, (n, 100)).round().astype(int)
    values[:, 50:] = np.sort(values[:, 50:], axis=0)
    data, _ = read(as_text({f"v{j}": column for j, column in enumerate(values.T)}))
    assert_array_equal(data.X, values)


def test_a_doubtful_column_stays_with_a_warning():
    nearly = np.append(1, RUN[1:] // 40)
    table = {"u": LENGTH, "v": np.sort(distinct(1, 50_000)), "w": nearly, "kind": KIND}
    data, account = read(as_text(table), "kind")
    assert data.features == ("u", "v", "w")
    assert "'v', whose whole numbers never repeat" in account
    assert "'w', which nearly repeats the class" in account


def test_finer_classes_stay_with_a_warning():
    grades = np.char.add(KIND, np.where(RUN % 2, "+", "="))
    data, account = read(as_text({"grade": grades, "kind": KIND}), "kind")
    assert len(data.features) == 6
    assert "one class only" in account
    assert "one class only" not in read(as_text({"v": RNG.permuted(grades), "k": KIND}), "k")[1]


@pytest.mark.parametrize(("label", "copy"), [("passed", "result"), ("result", "passed")])
def test_the_class_in_disguise(label, copy):
    text = "x,passed,result / 1.5,0,no / 2.5,1,yes / 3.5,1,yes / 4.5,0,no / 5.5,1,yes"
    data, account = read(text, label)
    assert data.features == ("x",)
    assert undone(account, "the class under another name") == {"keep": [copy]}


def test_a_passenger_list():
    survived, age = RNG.integers(0, 2, N), np.where(RUN % 5, RNG.integers(1, 80, N), NAN)
    sex = RNG.choice(["male", "female"], N)
    table = pd.DataFrame({"PassengerId": RUN + 1, "Survived": survived, "Sex": sex, "Age": age})
    table["Name"] = [f'Rossi, Mr. "No" {i}' for i in RUN]
    table["Ticket"] = [f"PC {i}" if i % 4 == 0 else 3000 + i // 2 for i in RUN]
    table["Cabin"] = ["" if i % 5 else f"C{i}" for i in RUN]
    table["alive"] = np.where(survived, "yes", "no")
    data, account = read(table.to_csv(index=False), "survived")
    assert data.features == ("Sex=male", "Age")
    assert_array_equal(data.X.T, [sex == "male", age])
    repeats = table.duplicated(["Survived", "Sex", "Age"]).sum()
    for part in "120 rows", f"1 ({survived.sum()})", "Age (24)", f"all kept: {repeats} equal":
        assert part in account


@pytest.mark.parametrize(
    ("text", "settings", "rows"),
    [
        ("peso;altezza;classe / 1.250;1,5;a / 980;1,75;b", {}, [[1250, 1.5], [980, 1.75]]),
        ("u;v;c / 1.250;1.5;a / 980;1.75;b", {}, [[1.25, 1.5], [980, 1.75]]),
        ("u;c / 1.250;a / 980;b", {"decimal": ","}, [[1250], [980]]),
        ("u;c / 1.250;a / 980;b", {"decimal": "."}, [[1.25], [980]]),
        ("u,c / 1.250,a / 980,b", {}, [[1.25], [980]]),
        ("u;c / 1.250.000;a / 1.250;b", {}, [[1250000], [1250]]),
        ("u;c / 1 250,5;a / 1\u00a0000;b / 1'500;a", {}, [[1250.5], [1000], [1500]]),
        ("u;v;c / € 1.250,00;12,5%;a / -€ 3,50;−4%;b", {}, [[1250, 12.5], [-3.5, -4]]),
        ('u,v,c / "$1,250",3 kPa,a / ($40),4.5 kPa,b', {}, [[1250, 3], [-40, 4.5]]),
        ("u,c / 1.5,a / ,b / NA,a / ?,b / -,a / #N/A,b", {}, [[1.5], *[[NAN]] * 5]),
        ("u,v,c" + " / 1,,a" * 300 + " / 2,7,b", {}, [*[[1, NAN]] * 300, [2, 7]]),
        ("u,c / 5,a / lost,b / -999.0,a", {"gaps": ["lost", -999]}, [[5], [NAN], [NAN]]),
        ("u,c / TRUE,a / false,a / ,b / True,b", {}, [[1], [0], [NAN], [1]]),
        ("u,c / sì,a / No,a / si,b / no,b", {}, [[1], [0], [1], [0]]),
        ("u,c / red,a / green,a / ?,b / blue,b", {}, [[0, 0, 1], [0, 1, 0], [NAN] * 3, [1, 0, 0]]),
        ("u,c / 1,a / 2,a / 3+,b", {}, np.eye(3)),
        ("u,c / 1,a / 2,a / 7,b", {"categories": "u"}, np.eye(3)),
    ],
)
def test_cells(text, settings, rows):
    assert_array_equal(read(text, -1, **settings)[0].X, rows)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("u;c / 1.250;a / 980;b", r"nothing in the file settles what 1\.250 means.*decimal="),
        ("u\tc / 1.250\ta / 980\tb", "nothing in the file settles"),
        ('u,c / "1,250",a / "2,500",b', "nothing in the file settles"),
        ("u;c / 1.5;a / 2,5;b", r"'1\.5' on line 2, '2,5' on line 3"),
        ("u,c / 5 kg,a / 700 g,b", "one unit"),
        ("u,c / 1.5,a / 2.5,a / 3.o,b / 4,b", r"'3\.o', first on line 4.*gaps="),
        ("u,c / 1.5,a / 2.5,a / inf,b / 4,b", "'inf'"),
    ],
)
def test_an_open_question_is_asked(text, said):
    with pytest.raises(ValueError, match=said):
        read(text, -1)


def test_several_faults_come_in_one_message():
    text = "u;v;w / 1.250;1;5 / 980;2;6 / 700;x;7 / 1;2;3;4 / 600;3;8"
    with pytest.raises(ValueError, match=r"(?s)5 problems.*line 5.*'kind'.*'z'.*1\.250.*'x'"):
        read(text, "kind", ["z"])


@pytest.mark.parametrize(
    ("cells", "labels", "line", "otherwise"),
    [
        ("A,a,A", "A,a,A", "different classes", "A,A,A"),
        ("AaBb,aabb,aabb", "AaBb,aabb,aabb", "different classes", "aabb,aabb,aabb"),
        ("Yes,yes ,Yes,No", "Yes,Yes,Yes,No", "Merged", "Yes,yes ,Yes,No"),
        ("1,1.0,1,2", "1,1,1,2", "Merged", "1,1.0,1,2"),
        ("EU,NA,AS", "EU,NA,AS", "as a class", "EU,AS"),
        ("+,-,+", "+,-,+", "as a class", "+,+"),
        ("male,NA,female", "male,female", "Dropped 1 row ", "male,NA,female"),
        ("a,?,,b", "a,b", "Dropped 2 rows", "a,?,b"),
    ],
)
def test_no_class_changes_without_a_line_that_undoes_it(cells, labels, line, otherwise):
    text = as_text({"x": LENGTH[: cells.count(",") + 1], "kind": cells.split(",")})
    data, account = read(text, "kind")
    assert ",".join(data.y) == labels
    assert ",".join(read(text, "kind", **undone(account, line))[0].y) == otherwise


def test_a_number_that_may_mark_a_gap_is_pointed_out():
    text = "x / 1.5 / -999 / 2.5"
    data, account = read(text)
    assert data.X[1, 0] == -999
    assert_array_equal(read(text, **undone(account, "-999"))[0]["x"], [1.5, NAN, 2.5])


def test_a_column_of_ticks_is_yes_or_no():
    text = "peso;fuma / 60,5;x / 71,2; / 80,1;X / 55,9; / 62,3;"
    assert read(text)[0]["fuma=x"].tolist() == [1, 0, 1, 0, 0]
    assert read(text, gaps=[""])[0].features == ("peso",)


def test_dates_with_an_italian_weekday_are_left_out():
    days = ["lunedì 4", "martedì 5", "mercoledì 6"]
    rows = [f"{days[i // 6]} marzo 2024;{i % 5},5" for i in range(18)]
    assert read(" / ".join(["quando;peso", *rows]))[0].features == ("peso",)


def test_a_mark_between_thousands_is_mentioned():
    assert "between thousands" in read("lat;peso / 45.204;73,5 / 44.101;60,25")[1]
