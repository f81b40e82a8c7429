"""Parse a text cell as a number, or explain how to make it one."""

import re

NUMBER_PATTERN = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
AMBIGUOUS_POINT_PATTERN = r"[+-]?[1-9]\d{0,2}\.\d{3}"  # 31.505
# A pattern for the whole cell, and its hint. The first that matches is used.
ERROR_HINTS = {
    NUMBER_PATTERN: (
        "It is a number stored as text; convert the column with .astype(float), or read the file "
        "with the decimal mark that it uses"
    ),
    r".*\t.*": "The file's separator seems to be a tab: read it with sep='\\t'",
    r".*;.*": "The file's separator seems to be a semicolon: read it with sep=';'",
    # 35,017
    r"[+-]?[1-9]\d{0,2},\d{3}": (
        "Read the file with thousands=',', or with decimal=',' for decimal commas"
    ),
    # 1,035,017 or 10,35,017 or 35,017.5
    r"[+-]?\d+(,\d{2,3})+,\d{3}(\.\d*)?|[+-]?\d+,\d{3}\.\d*": "Read the file with thousands=','",
    # 1.035.017,5
    r"[+-]?\d+(\.\d{3})+(,\d*)?": "Read the file with thousands='.', decimal=','",
    # 35 017,5 or 35'017.5
    r"[+-]?\d{1,3}(\s\d{3})+([.,]\d*)?": "Read the file with thousands=' '",
    r"[+-]?\d{1,3}('\d{3})+([.,]\d*)?": 'Read the file with thousands="\'"',
    # 2,5
    r"[+-]?\d*,\d+": "For decimal commas, read the file with decimal=','",
    # ? or #DIV/0! or n/a
    r"\W*|#\S+|(?i:n\.?/?a\.?|nan|null|none|missing|unknown)": (
        "If that marks a missing value, read the file with na_values=[{cell!r}] and drop that row. "
        "If the row holds units, delete it"
    ),
    r"(?i:[+-]?inf(inity)?)": "An infinite value has no distance; remove that row",
    # (1.5) or 1.5- or a typographic minus sign
    r"\([\d.,]+\)|[\d.,]+-|[−–][\d.,]+": "Write a negative number with a plain '-' in front",
    r".*[０-９].*": "It has full-width digits; type the number again with the digits 0 to 9",
    # $12 or 12 kg
    r"\D{0,4}\d[\d\s.,']*\D{0,8}": "Remove the unit or other marks, and leave a plain number",
}
DEFAULT_HINT = "Correct that cell, leave its column out, or delete a row of units, titles or totals"


def is_numeric_text(cell: str) -> bool:
    return re.fullmatch(NUMBER_PATTERN, cell.strip()) is not None


def parse_cell(cell: str, decimal: str, thousands: str | None) -> float | str:
    """Return `cell` as a float, or unchanged if it is not a number with these marks."""
    text = re.sub(r"\s", " ", cell)  # spreadsheets group digits with no-break spaces
    if thousands and thousands in text:
        mark = re.escape(thousands)
        grouped_pattern = rf"[+-]?[1-9]\d{{0,2}}({mark}\d{{2,3}})*{mark}\d{{3}}([{decimal}]\d*)?"
        if not re.fullmatch(grouped_pattern, text):
            return cell
        text = text.replace(thousands, "")
    if decimal != "." and "." in text:
        return cell
    text = text.replace(decimal, ".")
    return float(text) if is_numeric_text(text) else cell


def get_error_hint(cell: str) -> str:
    """Return one sentence of advice for a cell that holds text."""
    for pattern, hint in ERROR_HINTS.items():
        if re.fullmatch(pattern, cell.strip(" "), re.DOTALL):
            return hint.format(cell=cell)
    return DEFAULT_HINT
