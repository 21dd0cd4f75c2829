"""Whether memory levels off: far more games than any cache holds, on a platform with the usual settings.

The baseline is the first waves, in which the caches still fill.
"""

import tempfile
from pathlib import Path

import uvloop

from roundhouse.bench import loads, targets
from roundhouse.bench.scripts import Stretch, one_of_each_family, write_script

WAVES, GAMES, CLIENTS = 10, 2000, 32
SHOWN = "gateway", "lobby", "civilization", "market", "map", "operations", "redis"


async def main(platform: targets.Target) -> None:
    scripts = [write_script(title, 0) for title in one_of_each_family()]
    originals = await loads.upload(platform, scripts)
    openings = [Stretch(script, script.steps[10:12]) for script in scripts] * (GAMES // len(scripts))
    print("Resident MiB after each wave of new games, half of each title")
    print(f"{'games':>7}{'CPU ms a move':>15}" + "".join(f"{name:>14}" for name in SHOWN))
    for wave in range(1, WAVES + 1):
        result = await loads.scripted("wave", platform, originals, CLIENTS, openings)
        memory = "".join(f"{result['processes'][name]['memory_mib']:14.0f}" for name in SHOWN)
        print(f"{wave * GAMES:7}{result['cpu_ms_per_move']:15.2f}{memory}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, targets.platform(Path(folder)) as started:
        uvloop.run(main(started))
