"""Run npm with this environment first on PATH. Where there is no Node, install the one of conda-forge."""

import logging
import os
import sys
from pathlib import Path

from roundhouse.local.errors import CannotRun
from roundhouse.local.programs import Requirement, find

NODE = Requirement("Node", "nodejs", ("node",), oldest=20, advice="Install Node, with npm.")

logging.basicConfig(level=logging.INFO, format="%(message)s")
try:
    node = find(NODE)
except CannotRun as error:
    sys.exit(str(error))
path = os.pathsep.join([str(Path(sys.executable).parent), str(node.parent), os.environ["PATH"]])
os.execvpe("npm", ["npm", *sys.argv[1:]], os.environ | {"PATH": path})
