"""Parts the returns of a refrain that an alignment has strung together.

Equal words score so much that one chorus pays for the unrelated verse after it. The path then runs
on to the next chorus, and would report the verses as copies of each other.
"""

import numpy as np

from gms_core.alignment.mending import split_runs
from gms_core.alignment.paths import concatenate
from gms_core.alignment.ragged import changes
from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.trimming import Alignments, gather, trim
from gms_core.stepping import Work

_PHRASE = 3  # symbols; unrelated verses share shorter runs


def part_refrains(found: Alignments, space: SearchSpace) -> Work[Alignments]:
    """Cut each alignment within one record wherever both sides go a verse with no shared phrase."""
    if not len(found.score):
        return found
    extents = found.paths.extents()
    within = space.record(extents.query_start) == space.record(extents.target_start)
    if not within.any():
        return found
    paths, differs = split_runs(concatenate([found.paths.select(within)]), space)
    phrases = np.flatnonzero(~differs & (paths.length >= _PHRASE))
    before, after = paths.rows(phrases[:-1]), paths.rows(phrases[1:])
    apart = np.minimum(after.query - before.query, after.target - before.target) - before.length
    opens = changes(paths.owner)
    opens[phrases[1:][(apart > space.scoring.verse) & (after.owner == before.owner)]] = True
    parted = paths._replace(owner=np.cumsum(opens, dtype=np.int32) - 1).tidy()
    return gather([found.select(~within), (yield from trim(parted, space))])
