"""Users' text, made harmless for spreadsheets, file systems and terminals."""

import re

_CONTROL = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
# A spreadsheet has nothing to run in a signed number, or in signs without a name or a value.
_NO_FORMULA = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?%?|[-+=@/*.,;:?<>|~ ]+")
_NEEDS_QUOTES = re.compile('[",;#]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_MAX_NAME_BYTES = 100  # leaves room for suffixes within the 255 of most file systems


def printable(text: str) -> str:
    r"""`text` on one line, with control characters spelled out: for terminals, comments and XML.

    >>> print(printable("red\x1b[31m"))
    red\x1b[31m
    """
    if text.isprintable():
        return text
    return re.sub(_CONTROL, lambda found: found[0].encode("unicode_escape").decode(), text)


def safe_cell(text: str, separator: str = "\t") -> str:
    """`text` as one cell of a CSV or TSV file, which no spreadsheet takes for a formula.

    >>> print(safe_cell("=1+1"), safe_cell("-/-"), safe_cell("a,b", ","))
    '=1+1 -/- "a,b"
    """
    text = printable(text)
    if text.lstrip().startswith(_FORMULA_STARTS) and not _NO_FORMULA.fullmatch(text.strip()):
        text = f"'{text}"
    # A spreadsheet may split at a comma or a semicolon whatever the file's separator is, and
    # many readers take a bare # for the start of a comment.
    if separator in text or _NEEDS_QUOTES.search(text):
        return '"{}"'.format(text.replace('"', '""'))
    return text


def safe_file_name(text: str) -> str:
    """`text` as a short file name that is valid on every system and stays in its folder.

    Different texts can give the same name, so number the files where that matters.

    >>> safe_file_name("../sp|P0CG48|UBC_HUMAN")
    'sp_P0CG48_UBC_HUMAN'
    """
    name = re.sub(r"[^\w.-]+|\.\.+", "_", text).strip("._-")
    name = name.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").rstrip(".")
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name or "sequence"
