"""SnapGene files: packets, of which some hold XML."""

import html
import re
import struct
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from gms_core.reading.entry import Dropped, Entries, Entry, damaged
from gms_core.sequence.record import Alphabet, Feature, Span

_SEQUENCE_PACKETS: dict[int, Alphabet] = {0: "dna", 21: "protein", 32: "rna"}
_PRIMERS, _NOTES, _FEATURES = 5, 6, 10


def snapgene_entries(data: bytes, name: str, dropped: Dropped) -> Entries:
    packets, at = {}, 0
    while at < len(data):
        kind, size = struct.unpack(">BI", data[at : at + 5].ljust(5, b"\xff"))
        at += 5 + size
        if at > len(data):
            raise damaged("SnapGene", "its end is missing")
        packets[kind] = data[at - size : at]
    kind = next((kind for kind in _SEQUENCE_PACKETS if packets.get(kind)), -1)
    if kind < 0:
        raise damaged("SnapGene", "it holds no sequence")
    letters, circular = packets[kind][1:].decode("latin-1"), bool(packets[kind][0] & 1)
    notes, primers, annotated = (_xml(packets.get(k)) for k in (_NOTES, _PRIMERS, _FEATURES))
    features = [_feature(item, len(letters)) for item in annotated.iter("Feature")]
    for primer in primers.iter("Primer"):
        features += _binding_sites(primer, primers.find("HybridizationParams"), len(letters))
    placed = tuple(feature for feature in features if feature.spans)
    dropped["feature| with no place in the sequence"] += len(features) - len(placed)
    description = _plain(notes.findtext("Description") or notes.findtext("Comments") or "")
    yield Entry([letters], name, description, 1, _SEQUENCE_PACKETS[kind], circular, placed)


def _xml(packet: bytes | None) -> Element:
    if packet and b"<!ENTITY" in packet.replace(b"\0", b""):  # they can expand without bound
        raise damaged("SnapGene", "its annotation defines entities")
    try:
        return ElementTree.fromstring(packet or b"<none/>")
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise damaged("SnapGene", "its annotation is not XML") from error


def _feature(item: Element, length: int) -> Feature:
    strand = -1 if item.get("directionality") == "2" else 1
    segments = (part for part in item.iter("Segment") if part.get("type") != "gap")
    spans = [span for part in segments for span in _spans(part.get("range", ""), 1, strand, length)]
    qualifiers = {
        q.get("name", ""): "; ".join(
            _plain(v.get("text") or v.get("predef") or v.get("int", "")) for v in q.iter("V")
        )
        for q in item.iter("Q")
    }
    kind = item.get("type", "misc_feature")
    return Feature(kind, item.get("name") or kind, tuple(spans[::strand]), qualifiers)


def _binding_sites(primer: Element, least: Element | None, length: int) -> list[Feature]:
    """SnapGene lists a site twice, and also those that are too weak for it to show."""

    def number(item: Element | None, key: str, default: int) -> int:
        value = "" if item is None else item.get(key, "")
        return int(value) if re.fullmatch("[0-9]{1,6}", value) else default

    sites = {}
    for site in primer.iter("BindingSite"):
        strand = -1 if site.get("boundStrand") == "1" else 1
        spans = tuple(_spans(site.get("location", ""), 0, strand, length)[::strand])
        warm = number(site, "meltingTemperature", 100) >= number(least, "minMeltingTemperature", 0)
        bound = site.get("annealedBases")
        if warm and (bound is None or len(bound) >= number(least, "minContinuousMatchLen", 0)):
            sites[spans] = Feature("primer_bind", primer.get("name") or "primer", spans)
    return list(sites.values())


def _spans(text: str, origin: int, strand: int, length: int) -> list[Span]:
    """A range with both its ends, counted from `origin`. A backward one crosses the origin."""
    if not (found := re.fullmatch(r"([0-9]{1,12})-([0-9]{1,12})", text)):
        return []
    start, end = int(found[1]) - origin, int(found[2]) - origin + 1
    if not (0 <= start < length and 0 < end <= length):
        return []
    return (
        [Span(start, end, strand)]
        if start < end
        else [Span(start, length, strand), Span(0, end, strand)]
    )


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", markup.replace("<br>", " "))).split())
