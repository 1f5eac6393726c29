"""What one cell means: a label, a number or a date. The exported script carries this file, so it imports little."""

import math
import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime

SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!")
GAPS = ("", "?", "NA", "N/A", "n/a", "NaN", "nan", "<NA>", "NULL", "null", "\\N", *SPREADSHEET_ERRORS)
GAPS_AMONG_NUMBERS = ("None", "none", "na", "Na", "NAN", "Nan", "Null", "-", "--", "–", "—", ".", "..", "missing")

# Arrow matches these patterns too, on whole columns.
MONEY = "$¢£¤¥฿₡₦₩₪₫€₱₴₸₹₺₽₿"
CURRENCY = rf"(?:[A-Z]{{0,2}}[{MONEY}]|USD|EUR|GBP|CHF|CNY|RMB|Rs\.?)"
UNIT_SIGN = r"[^\x00-#&-@\[-`{-~]"  # anything but a digit or ASCII's punctuation; $ and % count
QUANTITY = (
    rf"^(?P<sign>[+-]?) ?(?P<before>{CURRENCY}?) ?(?P<number>[+-]?[.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eE][+-]?\d+)?)"
    rf"(?P<after> ?{UNIT_SIGN}(?:{UNIT_SIGN}|[/23]){{0,7}})?$"
)
SPELLINGS = [("[−–]", "-"), ("’", "'"), (r"^\((.*\d.*)\)$", r"-\1"), (r"^([\d.,]+)-$", r"-\1"), ("∞", "inf")]
NUMERAL = {
    mark: rf"^[+-]?((([1-9]\d{{0,2}}([{group} ']\d{{3}})+|[1-9]\d?([{group}]\d\d)+[{group}]\d{{3}}|\d+)"
    rf"([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?|inf)$"
    for mark, group in (".,", ",.")
}
FORMULA = r"^([\t\r]|[\s\xa0　]*[-+=@＝＋－＠])"
SIGNED_NUMBER = rf"^ *[-+]([{MONEY}]?[\d.,][\d.,' ]*([eE][-+]?\d+)? ?[%°{MONEY}a-zA-Z]*|-?|inf) *$"

SUMMARY = re.compile(r"((grand )?totals?|sum|summe|gesamt|[合总總][计計]|(?P<mean>average|mean|平均值?)):?")
TIME = re.compile(r"[T ]?\b(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([AP]M)?(?:Z|[-+]\d\d:?\d\d)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Style:
    """How a column wrote its numbers, so that later files can be read the same way."""

    decimal: str | None = None  # settles 1,234 and 1.234; None if no cell showed it
    unit: str | None = ""  # None if it is not known
    fractions: float = 0  # bare numbers up to this size are shares of 1, so that 0.12 and 12% are the same
    codes: tuple[float, ...] = ()  # numbers that stand for a gap
    date: str | None = None  # for dates, the order of their parts, as strptime takes it


def key(value: object) -> str:
    """What is left of a label without its letter case, padding and final full stop. 1, 1.0 and "1" are the same."""
    text = " ".join(unicodedata.normalize("NFKC", str(value)).casefold().split())
    whole, point, fraction = text.partition(".")
    if point and whole.lstrip("-").isdecimal() and (fraction.isdecimal() or not fraction):
        return f"{whole}.{fraction}".rstrip("0").rstrip(".")
    return text.removesuffix(".") or text


def quantity(cell: str, marks: str) -> tuple[float, str]:
    """The number, read with the first of the decimal `marks` that fits, and its unit. NaN if there is none."""
    text = unicodedata.normalize("NFKC", cell).strip()
    for pattern, replacement in SPELLINGS:
        text = re.sub(pattern, replacement, text)
    if found := re.match(QUANTITY, text):
        digits = found["sign"] + found["number"]
        for mark in marks:
            if re.match(NUMERAL[mark], digits):
                bare = re.sub("[, ']" if mark == "." else "[. ']", "", digits).replace(",", ".")
                return float(bare), (found["before"] + (found["after"] or "")).strip()
    return math.nan, ""


def number(cell: str, column: str, style: Style, decimal: str | None = None) -> float | None:
    """A cell on the scale of a column that was written in `style`. NaN for a gap, and None for another unit."""
    if style.date is not None:
        return days(cell, style.date)
    value, unit = quantity(cell, ",." if (decimal or style.decimal) == "," else ".,")
    if not math.isfinite(value) or value in style.codes:
        return math.nan
    if not unit:
        return 100 * value if style.unit == "%" and abs(value) <= style.fractions else value
    if style.unit is None or (key(unit) == key(style.unit) and {unit[0], style.unit[0]} != {"m", "M"}):  # mW, MW
        return value
    if style.unit:
        return None
    if unit == "%":
        return value / 100 if style.fractions else value
    named = re.search(rf"(?<![^\W_]){re.escape(key(unit))}(?![^\W_])", key(column))  # 5 kg under "weight (kg)"
    return value if named or re.fullmatch(CURRENCY, unit) else None


def days(cell: str, order: str) -> float:
    """A date as days since 1970, or NaN. A date that starts with its year is understood whatever the `order`."""
    text, fraction = re.sub(r"(?<=\d)T(?=\d)", " ", cell.strip()), 0.0
    if time := TIME.search(text):
        hour = int(time[1]) % 12 + 12 * (time[4].upper() == "PM") if time[4] else int(time[1])
        text, fraction = text[: time.start()], (hour + int(time[2]) / 60 + float(time[3] or 0) / 3600) / 24
    words = re.findall(r"\d+|[a-z]{3,}", text.lower())
    parts = [
        word if word.isdecimal() else word[:3] for word in words if not re.match("mon|tue|wed|thu|fri|s[au]", word)
    ]
    if time and not parts and not order:
        return fraction
    for pattern in (order or "%Y %m %d", "%Y %m %d"):
        year, year_code = ("", "") if "%y" in pattern.lower() else (" 1900", " %Y")  # strptime needs one
        try:
            date = datetime.strptime(" ".join(parts) + year, pattern + year_code)
            return (date - datetime(1970, 1, 1)).days + fraction
        except ValueError:
            continue
    return math.nan


def inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front. Numbers stay as they are."""
    risky = isinstance(cell, str) and re.match(FORMULA, cell) and not re.fullmatch(SIGNED_NUMBER, cell)
    return f"'{cell}" if risky else cell
