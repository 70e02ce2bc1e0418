import base64
import hashlib
import json
from html.parser import HTMLParser

import pytest

from tooling.page import Page

HOSTILE = "</script><!-- <script> </body> \\1"
PAGE = Page(
    template='<head><meta charset="utf-8"></head><body>'
    '<script type="module" src="/src/main.tsx"></script></body>',
    launcher="start()",
    worker=f'postMessage("{HOSTILE}")',
    script=f'console.log("{HOSTILE}")',
    style="body{margin:0}",
    data={"opening": json.dumps(HOSTILE)},
    payloads={"wasm": bytes(range(256))},
)


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html.decode())

    def handle_starttag(self, tag, attrs):
        self.found.append({"tag": tag, "text": "", **dict(attrs)})

    def handle_data(self, data):
        self.found[-1]["text"] += data.strip("\n")

    def one(self, key, value):
        [element] = [each for each in self.found if each.get(key) == value]
        return element


@pytest.mark.parametrize("html", [PAGE.offline(), PAGE.site()["index.html"]], ids=["file", "site"])
def test_text_stays_inside_its_element_and_the_policy_names_it(html):
    elements = Elements(html)
    assert json.loads(elements.one("id", "gms-opening")["text"]) == HOSTILE
    policy = elements.one("http-equiv", "Content-Security-Policy")["content"]
    assert policy.startswith("default-src 'none';")
    assert "'unsafe-" not in policy
    for element in (elements.one("type", "module"), elements.one("tag", "style")):
        digest = hashlib.sha256(element["text"].encode()).digest()
        assert base64.b64encode(digest).decode() in policy


def test_both_forms_deliver_the_payload():
    site = PAGE.site()
    hosted = site[Elements(site["index.html"]).one("id", "gms-wasm")["data-url"]]
    inline = base64.b64decode(Elements(PAGE.offline()).one("id", "gms-wasm")["text"])
    assert hosted == inline == PAGE.payloads["wasm"]
