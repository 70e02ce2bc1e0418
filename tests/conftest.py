import pytest
from hypothesis import HealthCheck, settings

import gms_core as gms
from gms_core.examples.catalogue import EXAMPLES

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def example():
    """The records of the example with a given key."""
    return lambda key: gms.parse(next(e for e in EXAMPLES if e.key == key).text())


@pytest.fixture(scope="session")
def cd8a(example):
    return example("cd8a")[0].sequence
