"""Class lists as a spreadsheet exports them."""

import pytest

from nncore.homework.roster import read_roster


@pytest.mark.parametrize(
    "text",
    [
        'name,id\nAna Díaz,0012\n"Lee, Bo",s2',
        'ID;Name;Groups\n0012;Ana Díaz;\n"s2";"Lee, Bo";',
        "0012\tAna\u00a0Díaz\ns2, Lee, Bo",
    ],
)
def test_quoted_names_and_further_columns_change_nothing(text):
    assert [student[:2] for student in read_roster(text)] == [("0012", "Ana Díaz"), ("s2", "Lee Bo")]


def test_a_name_that_is_also_a_heading_stays_on_the_list():
    assert [student.identifier for student in read_roster("Lee, Bo\nNo, Kim")] == ["Lee Bo", "No Kim"]
