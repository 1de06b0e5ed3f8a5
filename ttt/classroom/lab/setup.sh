#!/usr/bin/env bash
# Gradescope runs this once, to build its image. ttt-lab needs Python 3.11 or later.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"

python=python3
if ! python3 -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'; then
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
  apt-get update
  apt-get install -y "$python" "$python-venv"
fi
"$python" -m venv "$source/venv"
"$source/venv/bin/pip" install --quiet --requirement "$source/requirements.txt"
