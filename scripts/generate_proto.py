"""Write libs/roundhouse_proto from proto/. With --check, only say whether it is current."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from proto_notes import notes
from typed_calls import typed_calls

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = "roundhouse_proto"
TARGET = ROOT / "libs" / PACKAGE
COMMENTS = Path("api/v1/comments.json")
CALLS = Path("api/v1/calls.py")
EXAMPLES = Path("api/v1/examples.json")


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
        public = describe([name for name in sources if "/api/" in name], Path(out))
        made |= public_notes(public)
        made[CALLS] = typed_calls(file for file in public if "/api/" in file.name)
    markers = {folder / "__init__.py": b"" for path in made for folder in path.parents}
    return made | markers | {Path("py.typed"): b""}


def describe(sources: list[str], scratch: Path) -> Sequence[FileDescriptorProto]:
    """These files and all that they import, with their comments."""
    described = scratch / "described.binpb"
    flags = ["--include_imports", "--include_source_info", f"--descriptor_set_out={described}"]
    command = [sys.executable, "-m", "grpc_tools.protoc", "-I.", *flags, *sources]
    subprocess.run(command, cwd=ROOT / "proto", check=True)
    return FileDescriptorSet.FromString(described.read_bytes()).file


def public_notes(files: Sequence[FileDescriptorProto]) -> dict[Path, bytes]:
    """The description and the example of each part of the public API."""
    comments, examples = notes([file for file in files if file.package.startswith(PACKAGE)])
    return {
        path: json.dumps(dict(sorted(content.items())), indent=0).encode() + b"\n"
        for path, content in ((COMMENTS, comments), (EXAMPLES, examples))
    }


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
