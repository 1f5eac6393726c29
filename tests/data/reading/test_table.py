"""Text files as people save them, each with the values that it must give."""

import gzip
import io

import numpy as np
import pandas as pd
import pytest

import nncore as nn
from nncore.data.lists import cut_lists

GAP = None
CLEAN = "width,height,kind\n1.5,10,oak\n2.25,20,elm\n3,30,oak\n4.5,40,elm\n"
VALUES = {"width": [1.5, 2.25, 3, 4.5], "height": [10, 20, 30, 40], "kind": ["oak", "elm", "oak", "elm"]}
HEAD, *ROWS = CLEAN.splitlines(keepends=True)
BODY = "".join(ROWS)


def read(text, **options):
    return nn.read_table(text.encode(), **options)


def values(table):
    return {name: [GAP if pd.isna(cell) else cell for cell in column] for name, column in table.frame.items()}


def said(table):
    return " ".join(map(str, table.notes))


SAME = {
    "clean": (CLEAN, ""),
    "windows": (CLEAN.replace("\n", "\r\n"), ""),
    "old mac": (CLEAN.replace("\n", "\r"), ""),
    "no last line end": (CLEAN.strip(), ""),
    "byte order mark": ("\ufeff" + CLEAN, ""),
    "semicolons and decimal commas": (CLEAN.replace(",", ";").replace(".", ","), ""),
    "tabs and decimal commas": (CLEAN.replace(",", "\t").replace(".", ","), ""),
    "spaces and decimal commas": (CLEAN.replace(",", " ").replace(".", ","), ""),
    "pipes": (CLEAN.replace(",", "|"), ""),
    "runs of spaces": ("".join("  " + line.replace(",", "    ") for line in [HEAD, *ROWS]), ""),
    "spaces and a tab": ("".join(line.replace(",", "   ", 1).replace(",", "\t") for line in [HEAD, *ROWS]), ""),
    "doubled tabs": (CLEAN.replace(",", "\t").replace("3\t", "3\t\t"), ""),
    "padding": (CLEAN.replace(",", " , ").replace("oak", ' "oak"'), ""),
    "empty rows below": (CLEAN + ",,\n\n  \n", ""),
    "empty row": (CLEAN.replace("3,", "\n3,"), "empty rows. Lines: 4."),
    "empty columns": ("".join("," + line.replace("\n", ",\n") for line in [HEAD, *ROWS]), "columns: 1, 5."),
    "header ends in a comma": (HEAD.replace("\n", ",\n") + BODY, ""),
    "rows end in a comma": (HEAD + BODY.replace("\n", ",\n"), "columns: 4."),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";"), "Line 1"),
    "title": ("Trees of the park\n\n" + CLEAN, "above the data. Lines: 1."),
    "title with a comma": ("Trees, spring 2024\n" + CLEAN, "Lines: 1."),
    "title over semicolons": ("Trees, by hand, in May\n" + CLEAN.replace(",", ";"), "Lines: 1."),
    "export details": ("Site,North,\nRows,4,\nDate,2024-05-01,\n,,\n" + CLEAN, "Lines: 1–3."),
    "comments": ("# one, two, three\n# four\n" + CLEAN, "Lines: 1–2."),
    "group names": ("size,,label\n" + CLEAN, "Lines: 1."),
    "units": (HEAD + "m,cm,\n" + BODY, "Lines: 2."),
    "no units": (HEAD + "-,-,-\n" + BODY, "Lines: 2."),
    "header again": (CLEAN.replace("3,", HEAD + "3,"), "header again. Lines: 4."),
    "second title": (CLEAN.replace("3,", "South side,,\n3,"), "remarks. Lines: 4."),
    "total": (CLEAN + "11.25,100,Total\n", "totals and remarks. Lines: 6."),
    "average": (CLEAN + "2.81,25,Average\n", "totals and remarks. Lines: 6."),
    "footnote": (CLEAN + "Source: the park keeper\n", "Lines: 6."),
    "too many cells": (CLEAN + "5,5,50,oak\n", "too many cells. Lines: 6."),
    "quoted lines": ("".join(f'"{line}"\n' for line in CLEAN.split()), "wrapped in quotes"),
    "code fence": (f"```csv\n{CLEAN}```\n", "Lines: 7."),
    "markdown": ("".join(f"| {r.replace(',', ' | ')} |\n" for r in [HEAD[:-1], "---,---,---", *BODY.split()]), "2."),
    "numpy": ("# " + CLEAN.replace(",", " "), ""),
}


@pytest.mark.parametrize("quirk", SAME)
def test_a_quirk_changes_no_value_and_what_is_skipped_is_said(quirk):
    text, note = SAME[quirk]
    table = read(text)
    assert values(table) == VALUES
    assert note in said(table) if note else table.notes == []


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "12", "1,000"], [1234.5, 12, 1000]),
        (["1.234,5", "12", "1.000"], [1234.5, 12, 1000]),
        (["1\xa0234,5", "1 000", "7"], [1234.5, 1000, 7]),
        (["1'234.5", "1’000", "12,34,567"], [1234.5, 1000, 1234567]),
        (["$1,200.50", "-$3", "($4.00)"], [1200.5, -3, -4]),
        (["12,5 €", "3 €", "1.000 €"], [12.5, 3, 1000]),
        (["12%", "7.5 %", "0"], [12, 7.5, 0]),
        (["39 mm", "40.5 mm", "41 mm"], [39, 40.5, 41]),
        (["−3", "4-", "+5"], [-3, -4, 5]),
        (["1e3", "2,5E-1", "3504."], [1000, 0.25, 3504]),
        (["１２", "3", ".5"], [12, 3, 0.5]),
        (["inf", "-Infinity", "1"], [np.inf, -np.inf, 1]),
        (["?", "None", "2"], [GAP, GAP, 2]),
        (["#DIV/0!", "-", "2"], [GAP, GAP, 2]),
        (["5 kg", "6 kg", "300 g"], [5, 6, GAP]),
    ],
)
def test_numbers_as_people_write_them(cells, numbers):
    assert values(read("x\tkind\n" + "".join(f"{cell}\toak\n" for cell in cells)))["x"] == numbers


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "Some", "None"],
        ["4G", "5G", "4G"],
        ["0", "1", "3+", "0", "1", "3+"],
        ["1st", "2nd", "3rd"],
        ["2024-01-02", "2024-01-03", "2024-01-04"],
        ["12345678901234567890", "12345678901234567891"],
        ["Na", "K", "Na"],
    ],
)
def test_labels_stay_as_written(cells):
    assert values(read("n,label\n" + "".join(f"0.5,{cell}\n" for cell in cells)))["label"] == cells


def test_a_mark_that_could_go_either_way_is_settled_by_other_cells_or_asked_about():
    assert values(read("a\tb\n1,234\t0,5\n950\t2,5\n"))["a"] == [1.234, 950]
    assert values(read("a\tb\n1,234\t0.5\n950\t2.5\n"))["a"] == [1234, 950]
    doubtful = "a\tb\n950\t1\n1,234\t2\n"
    with pytest.raises(nn.InputError, match="1,234 on line 3"):
        read(doubtful)
    assert values(read(doubtful, decimal=","))["a"] == [950, 1.234]
    assert values(read(doubtful, decimal="."))["a"] == [950, 1234]
    for separator, cell in [(";", "$39,266"), ("\t", "$39,266"), (";", "39.266 €")]:
        assert values(read(f"a{separator}b\n{cell}{separator}1\n"))["a"] == [39266]
    assert "1,234 was read as 1234" in said(read('a,b\n"1,234",1\n950,2\n'))


@pytest.mark.parametrize("quote", ["", '"'], ids=["plain", "quoted"])
def test_slips_far_down_a_file_are_reported_by_line(quote):
    lines = ["x,kind", *(f"{i / 2},{quote}oak{quote}" for i in range(3000))]
    lines[2500], lines[2000] = "12..5,oak", ""
    table = read("\n".join(lines))
    assert table.frame["x"].isna().sum() == 1
    assert table.lines[table.frame["x"].isna()].tolist() == [2501]
    assert "12..5. Lines: 2501." in said(table)
    assert "empty rows. Lines: 2001." in said(table)


def test_a_long_list_of_lines_says_how_many_more_there_are():
    assert "Lines: 3, 5, 7, 9, 11, 13, 15, 17, … (11 in all)." in said(read("x,y\n" + "1.5,2\n\n" * 12))


def test_a_long_list_can_be_had_in_full():
    [note] = read("x,y\n" + "1.5,2\n\n" * 12).notes
    assert [list(listing.items()) for listing in cut_lists(note)] == [[str(line) for line in range(3, 24, 2)]]
    assert cut_lists(read("x,y\n1,2\n\n3,4\n").notes[0]) == []


def test_a_last_row_that_is_graded_average_is_no_total():
    assert values(read(CLEAN + "7,12,Average\n"))["kind"][-1] == "Average"


def test_words_are_split_at_spaces_when_they_are_many_or_lined_up():
    assert read("sky air wind play\n" + "sunny hot weak no\nrainy mild strong yes\n" * 3).frame.shape == (6, 4)
    assert read("sky    play\n" + "sunny  no\nrainy  yes\n" * 3).frame.shape == (6, 2)


def test_line_numbers_count_the_lines_inside_quotes():
    table = read('x,note\n1,"two\nlines"\n2,"say ""hi"", then go"\n3,6" pipe\n')
    assert values(table)["note"] == ["two\nlines", 'say "hi", then go', '6" pipe']
    assert table.lines.tolist() == [2, 4, 5]


def test_a_short_row_is_kept_with_gaps():
    table = read(CLEAN + "5,50\n")
    assert values(table)["kind"][-1] is GAP
    assert "too few cells were filled up with gaps. Lines: 6." in said(table)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, ["column 1", "column 2", "column 3"], 4),
        ("A title\n" + BODY, ["column 1", "column 2", "column 3"], 4),
        ("?,?,oak\n" + BODY, ["column 1", "column 2", "column 3"], 5),
        ("7,70,ash\n" + BODY, ["column 1", "column 2", "column 3"], 5),
        ("a,x\nb,y\na,y\nb,x\na,x\n", ["column 1", "column 2"], 5),
        ("cap,smell\nb,y\na,y\nb,x\na,x\n", ["cap", "smell"], 4),
        ("0,1,2\n0.5,1.5,2.5\n3.5,4.5,0.5\n", ["0", "1", "2"], 2),
        ("land,2019,2020,2021\nPeru,3,4,6\nChad,5,1,2\n", ["land", "2019", "2020", "2021"], 2),
        ("x,1st,2nd\n1,2,3\n4,5,7\n", ["x", "1st", "2nd"], 2),
        ("0,1\n0.5,0\n2,1\n1.5,0\n", ["column 1", "column 2"], 4),
        ("1,2,3\n4,9,6\n7,8,1\n", ["column 1", "column 2", "column 3"], 3),
        ("a,a,,a (2)\n1,2,3,4\n", ["a", "a (3)", "column 3", "a (2)"], 1),
        (",x\n0,1.5\n1,2.5\n", ["column 1", "x"], 2),
        ('"x" "y"\n"1" 1.5 2\n"2" 2.5 3\n', ["column 1", "x", "y"], 2),
        ("x\n1.5\n2.5\n", ["x"], 2),
        ("tree name\nred oak\nred oak\nwhite elm\nash\n", ["tree name"], 4),
        ("a.b,**c**,$d$,<i>e</i>,宽度\n1,2,3,4,5\n", ["a.b", "**c**", "$d$", "<i>e</i>", "宽度"], 1),
    ],
)
def test_the_header_is_told_from_the_data(text, names, rows):
    frame = read(text).frame
    assert (list(frame), len(frame)) == (names, rows)


def test_every_guess_can_be_overridden():
    assert list(read(BODY, header=True).frame) == ["1.5", "10", "oak"]
    assert len(read(CLEAN, header=False).frame) == 5
    assert list(read("a:b\n1:2\n", separator=":").frame) == ["a", "b"]
    assert list(nn.read_table("łódź,b\n1,2\n".encode("cp1250"), encoding="cp1250").frame) == ["łódź", "b"]


@pytest.mark.parametrize(
    ("encoding", "name", "labels"),
    [
        *[(unicode, "größe", ["好", "café"]) for unicode in ("utf-8", "utf-16", "utf-16-le", "utf-16-be")],
        ("gbk", "颜色", ["青绿", "乌黑", "浅白"]),
        ("big5", "顏色", ["青綠", "烏黑", "淺白"]),
        ("cp1252", "año", ["España", "Côte d’Ivoire", "5 €"]),
        ("cp1252", "dessert", ["crème brûlée", "tarte"]),
        ("cp1250", "miejscowość", ["Łódź", "Kraków", "Gdańsk"]),
        ("cp1254", "şehir", ["İstanbul", "Muğla", "Çanakkale"]),
        ("cp950", "地點", ["台北‧士林", "高雄～屏東", "新竹"]),
    ],
)
def test_encodings(encoding, name, labels):
    text = f"x,{name}\n" + "".join(f"{i}.5,{label}\n" for i, label in enumerate(labels * 4))
    table = nn.read_table(text.encode(encoding))
    assert values(table)[name] == labels * 4
    assert (f"read as {table.encoding}" in said(table)) == (not encoding.startswith("utf"))


def test_the_only_accent_may_be_on_the_last_line():
    text = "x,kind\n" + "1.5,oak\n" * 40_000 + "2.5,chêne\n"
    assert nn.read_table(text.encode("cp1252")).frame["kind"].iloc[-1] == "chêne"


def test_a_path_a_stream_and_gzip_give_the_same(tmp_path):
    path = tmp_path / "trees.xlsx"  # the name does not matter
    path.write_bytes(gzip.compress(CLEAN.encode()))
    with path.open("rb") as file:
        for source in (path, str(path), file, io.BytesIO(CLEAN.encode())):
            assert values(nn.read_table(source)) == VALUES


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n,,\n", "empty"),
        (HEAD.encode(), "no rows"),
        (b'[{"a": 1}, {"a": 2}]', "JSON"),
        (b"% trees\n@RELATION park\n@attribute a real\n", "no @data"),
        (b"@relation park\n@attribute a real\n@data\n{0 1}\n", "sparse"),
        (b'<?xml version="1.0"?>\n<!-- drawn -->\n<svg width="9">\n<g/>\n</svg>', r"a picture \(SVG\)"),
        (b'<svg width="9" height="9"><g/></svg>', r"a picture \(SVG\)"),
        (b"Full name\nAda Moss\nBen Reed\nAda Reed\nCy Moss\nBen Moss\n", "only one column"),
        (b"Name\nAda B. Moss\nBen C. Reed\nAda D. Reed\nCy E. Moss\nBen F. Moss\n", "only one column"),
        (b"<!DOCTYPE html>\n<html>", "HTML"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), r"a picture \(PNG\)"),
        (b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\n", "This is PDF"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "damaged"),
        (gzip.compress(CLEAN.encode())[:-12], "cut short"),
        (CLEAN.replace("2.25,20,", '2.25,20,"').encode(), "Line 3 has a quote"),
        (CLEAN.replace(".", ",").encode(), "Line 2 has 4 cells"),
        (
            b"Dear all, here is the data\nthat I promised you at the end of last week.\nLate, as ever.\nBye\n",
            "table",
        ),
    ],
)
def test_a_refusal_names_the_cause(content, cause):
    with pytest.raises(nn.InputError, match=cause):
        nn.Dataset.from_table(nn.read_table(content))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "ascii"}, "not valid ascii"),
        ({"encoding": "rot13"}, "not the name"),
        ({"separator": "ab"}, "one character"),
        ({"decimal": ";"}, "point or a comma"),
    ],
)
def test_impossible_options_are_refused(options, cause):
    with pytest.raises(nn.InputError, match=cause):
        read("é,b\n1,2\n", **options)
