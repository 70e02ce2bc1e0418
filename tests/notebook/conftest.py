import pytest

import gms_core as gms

HOSTILE_ID = r"_$\frac$</script><img/src=x>"


@pytest.fixture(scope="session")
def pair():
    """Two records in one model: a line with an awkward name, and a circle."""
    line = gms.Record("GATTACACCGTA" * 6, "dna", HOSTILE_ID)
    ring = gms.Record("AACCGGTTAGCT" * 5, "dna", "ring", circular=True)
    return gms.model([line, ring], match="phase", scan_size=4, samples=800)
