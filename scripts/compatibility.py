"""Fail if the protos or the OpenAPI description break what the last release promised."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from openapi_compatibility import breaks, terms

from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.http.openapi import describe

ROOT = Path(__file__).resolve().parents[1]
BUF = Path(sys.executable).with_name("buf")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="make what stands now the baseline")
    parser.add_argument("--proto", type=Path, default=ROOT / "proto", help="the folder of the protos")
    parser.add_argument("--baseline", type=Path, default=ROOT / "baseline", help="the folder of the baseline")
    given = parser.parse_args()
    image, promised = given.baseline / "proto.binpb.gz", given.baseline / "openapi.jsonl"
    now = terms(describe([call.binding for call in public_calls()]))
    if given.write:
        given.baseline.mkdir(exist_ok=True)
        promised.write_text("".join(json.dumps(entry, separators=(",", ":")) + "\n" for entry in now.items()))
        return subprocess.call([BUF, "build", given.proto, "--exclude-source-info", "--output", image])
    broken = list(breaks(dict(map(json.loads, promised.read_text().splitlines())), now))
    for each in broken:
        print(f"openapi.json: {each}", flush=True)
    if subprocess.call([BUF, "breaking", given.proto, "--against", image]) or broken:
        print("This would break clients or stored games. See docs/api.md.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
