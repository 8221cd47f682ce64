#!/usr/bin/env bash
# scipy.sh PYTHON FOLDER
# Runs the blocks of Python that extract.sh has left in the folder, or exits with 77 if that Python has no SciPy.
set -euo pipefail
"$1" -c 'import scipy' || exit 77
for block in "$2"/*.py; do "$1" "$block"; done
