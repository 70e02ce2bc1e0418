"""One interactive HTML file that needs no Python and may fetch nothing."""

import hashlib
import json
import zlib
from base64 import b64encode
from html import escape
from typing import Any

from gms_core.assets import read_asset
from gms_core.colouring.colouring import Colouring
from gms_core.export.exhibit import exhibit
from gms_core.export.provenance import GENERATOR, NOTICE, provenance_lines
from gms_core.models.model import Model
from gms_core.writing.safe import printable

_STYLE = """
:root { color-scheme: light dark; }
body {
  display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr); height: 100dvh; margin: 0;
  background: light-dark(#ffffff, #0f141b); font: 13px / 1.4 system-ui, sans-serif;
}
header { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 16px; padding: 12px 16px 0; }
h1 { margin: 0; font-size: 17px; overflow-wrap: anywhere; }
p, details { margin: 0; color: light-dark(#566373, #a3afbf); }
p { flex: 1 1 auto; }
summary { cursor: pointer; }
details[open] { flex-basis: 100%; }
pre { max-height: 40dvh; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; }
@media (max-width: 600px), (max-height: 500px) {
  h1 { font-size: 15px; }
  header { padding-top: 6px; }
}
"""

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="{generator}">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<p>{notice}</p>
<details><summary>How it was made</summary><pre tabindex="0">{provenance}</pre></details>
</header>
<main id="exhibit"><noscript>The shape is drawn by JavaScript, which is off.</noscript></main>
<script type="text/plain" id="content">{content}</script>
<script>{script}</script>
</body>
</html>
"""


def to_html(model: Model, colouring: Colouring) -> bytes:
    """The viewer with the model, its legend and its origin, as UTF-8."""
    script = read_asset("standalone.js")
    content = exhibit(model, colouring)
    policy = (
        f"default-src 'none'; script-src {_allowing(script)}; style-src {_allowing(_STYLE)}; "
        "base-uri 'none'; form-action 'none'"
    )
    return _PAGE.format(
        policy=policy,
        generator=GENERATOR,
        title=escape(printable(content["title"])),
        style=_STYLE,
        notice=NOTICE,
        provenance=escape("\n".join(provenance_lines(model))),
        content=_packed(content),
        script=script,
    ).encode()


def _packed(content: dict[str, Any]) -> str:
    """Deflated JSON in base64, which is small and cannot end the element that holds it."""
    return _base64(zlib.compress(json.dumps(content, default=_base64).encode(), level=1))


def _allowing(inline: str) -> str:
    """The source expression that allows exactly this inline script or style."""
    return f"'sha256-{_base64(hashlib.sha256(inline.encode()).digest())}'"


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
