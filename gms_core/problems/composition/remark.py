"""What a reader must be told of the view of composition."""

from collections.abc import Sequence

from gms_core.composition.survey import Survey
from gms_core.reading.wording import counted

_MOSTLY_UNKNOWN = 0.1  # of the bins; fewer are too short to be noticed as a straight run


def describe(survey: Survey, names: Sequence[str]) -> str:
    count, is_bent = len(survey.runs), bool(survey.runs or survey.modes.axes.size)
    unknown = float((survey.spectra.sizes == 0).mean())
    more = f" Gaps, {unknown:.0%} of the length, run straight." * (unknown >= _MOSTLY_UNKNOWN)
    first = survey.spectra.records[0]
    if first.alphabet == "text" and first.unit == "character":
        more += " These are single letters: read the text by word to see its themes."
    if not is_bent:
        return f"Nothing bends the curve: its words vary no more than shuffled letters do.{more}"
    if len(names) > 1:
        return f"Records that are made of the same words lie together.{more}"
    course = "The curve turns aside where its words are unusual."
    if not count:
        return f"{course} They drift, but no one stretch stands out.{more}"
    stand = "stands" if count == 1 else "stand"
    return f"{course} {counted(count, 'distinct stretch')} {stand} out.{more}"
