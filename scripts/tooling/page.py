"""Assembles the HTML. The site and the offline file differ only in where their payloads are."""

import base64
import hashlib
import re
from dataclasses import dataclass

_ENTRY = re.compile(r'\s*<script type="module" src="/src/main.tsx"></script>')


@dataclass(frozen=True)
class Page:
    """`data` holds JSON texts and `payloads` gzipped bytes, for web/src/engine/delivery.ts."""

    template: str
    launcher: str
    worker: str
    script: str
    style: str
    data: dict[str, str]
    payloads: dict[str, bytes]

    def site(self) -> dict[str, bytes]:
        """The files of the hosted page, by name."""
        files, tags = {}, []
        for name, payload in self.payloads.items():
            # Not `.gz`: some hosts would unzip that on the way.
            url = f"{name}-{hashlib.sha256(payload).hexdigest()[:12]}.bin"
            files[url] = payload
            tags.append(_block(name, "", f' data-size="{len(payload)}" data-url="{url}"'))
        return {**files, "index.html": self._html(tags, connect="'self'")}

    def offline(self) -> bytes:
        tags = [
            _block(name, base64.b64encode(payload).decode(), f' data-size="{len(payload)}"')
            for name, payload in self.payloads.items()
        ]
        return self._html(tags, connect="'none'")

    def _html(self, payload_tags: list[str], connect: str) -> bytes:
        launcher, worker, script = map(_inline, (self.launcher, self.worker, self.script))
        policy = (
            f"default-src 'none'; script-src {_hash(launcher)} {_hash(script)} 'wasm-unsafe-eval'; "
            f"style-src {_hash(self.style)}; img-src data: blob:; media-src blob:; "
            f"worker-src blob:; connect-src {connect}; base-uri 'none'; form-action 'none'"
        )
        head = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        data = [_block(name, text.replace("<", r"\u003c")) for name, text in self.data.items()]
        first = [_block("worker", worker), f"<script>{launcher}</script>"]
        body = "\n".join([*first, *data, *payload_tags, f'<script type="module">{script}</script>'])
        html, entries = _ENTRY.subn("", self.template)
        if entries != 1:
            raise ValueError("web/index.html must load /src/main.tsx once.")
        html = re.sub(r"<meta charset[^>]*>", lambda charset: f"{charset[0]}\n{head}", html)
        before, after = html.split("</body>")
        before = before.replace("</head>", f"<style>{self.style}</style>\n</head>")
        return f"{before}{body}\n</body>{after}".encode()


def _inline(code: str) -> str:
    """Escape what would end a script element early, or change how the parser finds its end."""
    return re.sub(r"<(?=/script|!--)", r"\\x3C", code, flags=re.IGNORECASE)


def _block(name: str, text: str, attributes: str = "") -> str:
    return f'<script type="text/plain" id="gms-{name}"{attributes}>{text}</script>'


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
