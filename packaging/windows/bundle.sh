#!/usr/bin/env bash
# Builds the Windows wheel, and from it a portable bundle as a zip, on Debian. Both go in dist/, or in the folder $1.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/wine.sh"

out=$(realpath --canonicalize-missing "${1:-$root/dist}")
prepare
make_bundle
mkdir -p "$out"
cp "$wheel" "$work"/bundle/*.zip "$out"
