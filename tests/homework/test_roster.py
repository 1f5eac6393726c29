"""Class lists as a spreadsheet exports them."""

import pytest

from nncore.homework.roster import read_roster
from nncore.messages import InputError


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


@pytest.mark.parametrize("text", ["s1, Ann\nCy Lee\ns2, Bo", "Ann;s1\nCy Lee;\nBo;s2", "Ann\ts1\nBo\ts2\nCy Lee"])
def test_a_line_that_lacks_its_identifier_is_named(text):
    with pytest.raises(InputError, match="“Cy Lee” has no identifier"):
        read_roster(text)


@pytest.mark.parametrize("text", ["al1, Ann\nclee, Cy\nbo2, Bo", "Ann;al1\nCy;clee\nBo;bo2", "al1\nclee\nbo2"])
def test_a_user_name_needs_no_digit(text):
    assert [student.identifier for student in read_roster(text)] == ["al1", "clee", "bo2"]
