"""The long run. docs/architecture.md has its settings."""

import os

import pytest

from tests.support.chaos.run import judged


@pytest.mark.long
@pytest.mark.timeout(7200)
def test_many_faults(tmp_path):
    faults = int(os.environ.get("CHAOS_FAULTS", 200))
    seed, topology = int(os.environ.get("CHAOS_SEED", 1)), os.environ.get("CHAOS_REDIS", "sentinel")
    outcome, violations = judged(tmp_path, seed=seed, faults=faults, topology=topology, tables=3)
    assert violations == []
    assert outcome.faults.total() >= faults
    figures = outcome.figures()
    assert set(figures["finished"]) == {"1882", "civilization"}
    assert figures["moves by title"]["1882"] >= sum(figures["moves by title"].values()) / 4
