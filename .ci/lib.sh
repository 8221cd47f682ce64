# shellcheck shell=bash
# What the steps share. Each step installs and builds what it needs, so it can run alone.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/lib/build.sh

export SEMIELIM_CMAKE_ARGS="-DCMAKE_COMPILE_WARNING_AS_ERROR=ON"
packages+=(libboost-graph-dev libeigen3-dev)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Puts the tools of requirements.txt on the PATH.
use_python() {
  install_packages python3-venv
  quietly python3 -m venv "$deps/python"
  quietly "$deps/python/bin/pip" install --requirement .ci/requirements.txt
  PATH=$deps/python/bin:$PATH
}
