"""Fail if a public or stored proto, or the OpenAPI description, is incompatible with the last release."""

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
    parser.add_argument("--write", action="store_true", help="make the current API the baseline")
    parser.add_argument("--proto", type=Path, default=ROOT / "proto", help="the folder of the protos")
    parser.add_argument("--baseline", type=Path, default=ROOT / "baseline", help="the folder of the baseline")
    arguments = parser.parse_args()
    image, openapi_baseline = arguments.baseline / "proto.binpb.gz", arguments.baseline / "openapi.jsonl"
    now = terms(describe([call.binding for call in public_calls()]))
    if arguments.write:
        arguments.baseline.mkdir(exist_ok=True)
        openapi_baseline.write_text(
            "".join(json.dumps(entry, separators=(",", ":")) + "\n" for entry in now.items())
        )
        return subprocess.call([BUF, "build", arguments.proto, "--exclude-source-info", "--output", image])
    broken = list(breaks(dict(map(json.loads, openapi_baseline.read_text().splitlines())), now))
    for each in broken:
        print(f"openapi.json: {each}", flush=True)
    if subprocess.call([BUF, "breaking", arguments.proto, "--against", image]) or broken:
        print("This would break clients or stored games. See docs/api.md.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
