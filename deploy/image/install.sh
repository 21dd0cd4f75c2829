#!/bin/sh
# Usage: install.sh SOURCE PREFIX. Installs everything that the image adds to its Python base.
set -eu
source=$1 prefix=$2

python -m venv "$prefix"
"$prefix/bin/pip" install --quiet --no-cache-dir --disable-pip-version-check \
  --constraint "$source/constraints.txt" "$source"
"$prefix/bin/pip" uninstall --quiet --yes pip
install -m 755 "$source/deploy/image/enter" "$source/deploy/image/ready" "$prefix/bin"
NUMBA_CACHE_DIR="$prefix/compiled" "$prefix/bin/python" -P -c \
  'from roundhouse_rail.routes.solving import warm_up; warm_up()'
chmod -R a+rX "$prefix/compiled"
