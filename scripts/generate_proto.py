"""Write libs/roundhouse_proto from proto/. With --check, only say whether it is current."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = "roundhouse_proto"
TARGET = ROOT / "libs" / PACKAGE
COMMENTS = Path("api/v1/comments.json")
NAMED_PARTS = {"message_type", "nested_type", "enum_type", "service", "field", "value", "method"}


def generate() -> dict[Path, bytes]:
    """Every generated file, by its path inside the package."""
    sources = sorted(str(path.relative_to(ROOT / "proto")) for path in (ROOT / "proto").rglob("*.proto"))
    served = [name for name in sources if "\nservice " in (ROOT / "proto" / name).read_text()]
    plugins = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory() as out:
        for outputs, files in (("python", "mypy"), sources), (("grpc_python", "mypy_grpc"), served):
            flags = [f"--{kind}_out={'quiet:' if 'mypy' in kind else ''}{out}" for kind in outputs]
            if files:
                command = [sys.executable, "-m", "grpc_tools.protoc", "-I.", *flags, *files]
                subprocess.run(command, cwd=ROOT / "proto", env=plugins, check=True)
        package = Path(out) / PACKAGE
        made = {path.relative_to(package): path.read_bytes() for path in package.rglob("*.py*")}
        made[COMMENTS] = public_comments([name for name in sources if "/api/" in name], Path(out))
    markers = {folder / "__init__.py": b"" for path in made for folder in path.parents}
    return made | markers | {Path("py.typed"): b""}


def public_comments(sources: list[str], scratch: Path) -> bytes:
    """The comment on each part of the public API, by full name. Generated modules leave comments out."""
    described = scratch / "described.binpb"
    flags = ["--include_imports", "--include_source_info", f"--descriptor_set_out={described}"]
    command = [sys.executable, "-m", "grpc_tools.protoc", "-I.", *flags, *sources]
    subprocess.run(command, cwd=ROOT / "proto", check=True)
    comments = {
        name: "\n".join(line.strip() for line in location.leading_comments.strip().splitlines())
        for file in FileDescriptorSet.FromString(described.read_bytes()).file
        if file.package.startswith(PACKAGE)
        for location in file.source_code_info.location
        if location.leading_comments and (name := name_at(file, location.path))
    }
    return json.dumps(comments, indent=0, sort_keys=True).encode() + b"\n"


def name_at(file: FileDescriptorProto, path: Sequence[int]) -> str | None:
    """A path alternates between the number of a descriptor's field and an index into it."""
    part: Any = file
    name = file.package
    for number, index in zip_longest(path[::2], path[1::2]):
        field = part.DESCRIPTOR.fields_by_number[number].name
        if field not in NAMED_PARTS:
            return None
        part = getattr(part, field)[index]
        name += f".{part.name}"
    return name


def main() -> int:
    wanted = generate()
    present = {
        path.relative_to(TARGET): path.read_bytes()
        for path in TARGET.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    stale = sorted(path for path in wanted.keys() | present.keys() if wanted.get(path) != present.get(path))
    if "--check" in sys.argv:
        for path in stale:
            print(f"libs/{PACKAGE}/{path} is not current: run `make proto`", file=sys.stderr)
        return bool(stale)
    for path in stale:
        if path in wanted:
            (TARGET / path).parent.mkdir(parents=True, exist_ok=True)
            (TARGET / path).write_bytes(wanted[path])
        else:
            (TARGET / path).unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main())
