"""The files that the web build puts inside the package."""

from pathlib import Path

from gms_core.errors import InputError

STATIC = Path(__file__).parent / "static"


def read_asset(name: str) -> str:
    """Return the text of `gms.html`, `standalone.js` or `widget.js`."""
    try:
        return (STATIC / name).read_text(encoding="utf-8")
    except FileNotFoundError:
        raise InputError(
            f"This copy of GMS lacks its built web file {name}. In a clone, run scripts/build. "
            "Otherwise install Node.js 20.19 or newer, then install GMS again."
        ) from None
