"""Write Redoc's bundle into the gateway, from its npm package. With --check, only say whether it is current.

`npm pack` fetches the one package. A dependency in gateway/web would install React and much else for nothing.
"""

import gzip
import hashlib
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

VERSION = "2.5.4"
SHA256 = "44922df4d0eb45c1b066c09ec251e6bd9bd7ded16bc69e87613337b9d911a56e"
TARGET = Path(__file__).resolve().parents[1] / "gateway/roundhouse_gateway/http/reference"
LOGO = b"https://cdn.redoc.ly/redoc/logo-mini.svg"
"""Redoc has no option to turn this request off. It hides a logo that fails to load."""
SOURCE_MAP = b"//# sourceMappingURL=redoc.standalone.js.map"


def fetch() -> tuple[bytes, bytes]:
    """The script and its licences."""
    with tempfile.TemporaryDirectory() as folder:
        npm = [sys.executable, Path(__file__).resolve().with_name("npm.py")]
        subprocess.run(
            [*npm, "pack", "--silent", f"redoc@{VERSION}"], cwd=folder, check=True, stdout=subprocess.PIPE
        )
        [package] = Path(folder).iterdir()
        if hashlib.sha256(package.read_bytes()).hexdigest() != SHA256:
            sys.exit(f"redoc@{VERSION} does not have the pinned hash.")
        with tarfile.open(package) as archive:
            names = "bundles/redoc.standalone.js", "LICENSE", "bundles/redoc.standalone.js.LICENSE.txt"
            script, *licences = (archive.extractfile(f"package/{name}").read() for name in names)
    return script.replace(LOGO, b"data:,").removesuffix(SOURCE_MAP), b"\n".join(licences)


def main() -> None:
    script, licences = fetch()
    script_file, licence_file = TARGET / "redoc.js.gz", TARGET / "redoc.LICENSE.txt"
    if "--check" not in sys.argv:
        script_file.write_bytes(gzip.compress(script, mtime=0))
        licence_file.write_bytes(licences)
    # Versions of zlib compress differently, so the check compares the content.
    elif (gzip.decompress(script_file.read_bytes()), licence_file.read_bytes()) != (script, licences):
        sys.exit("The API reference's bundle is not current. Run scripts/fetch_redoc.py.")


if __name__ == "__main__":
    main()
