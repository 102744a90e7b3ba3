#!/usr/bin/env bash
# Sets Provena Desktop up in this clone, on Debian or Ubuntu, then opens it or tests it.
# Whatever is already in place is left alone, so later runs start at once.
set -euo pipefail

usage="usage: $0 run [FOLDER...]
       $0 test [PYTEST-ARGUMENT...]
       $0 packages"
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
unset PYTHONDONTWRITEBYTECODE # some containers set it, and each worker process would then compile NumPy anew

packages=(
    ca-certificates gcc g++ libc6-dev python3 python3-dev python3-venv
    fontconfig fonts-dejavu-core fonts-wqy-microhei
    # Qt, then Qt on X11 and on Wayland, then Qt's sound
    libdbus-1-3 libegl1 libgl1 libglib2.0-0 libxkbcommon0
    libx11-xcb1 libxcb-{cursor0,icccm4,image0,keysyms1,randr0,render-util0,shape0,xkb1} libxkbcommon-x11-0
    libwayland-{client0,cursor0,egl1}
    libpulse0 libva2 libva-drm2 libxrandr2
)
read -ra extra_packages <<<"${PROVENA_EXTRA_PACKAGES:-}"

fail() {
    echo "$1" >&2
    exit 2
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
    command -v apt-get >/dev/null || fail "This script is for Debian and Ubuntu. Elsewhere, use: pip install $root"
    # A renamed package, such as libglib2.0-0t64, provides its old name.
    local installed missing=()
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed ')
    for package in "$@"; do
        [[ $installed == *" $package "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

# Installs the project with the extras in $1, unless it was last installed from the same C code and dependencies.
install_project() {
    local python=${PYTHON:-python3} stamp=$venv/installed$1 sources
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
            fail "Provena needs Python 3.11 or later. Name one in PYTHON, as in: PYTHON=python3.12 $0 run"
        "$python" -m venv --clear "$venv"
    fi
    sources=$(cd "$root" && pwd && cksum pyproject.toml constraints.txt setup.py native/*.{c,h,py} native/*/*.{c,h})
    [[ -f $stamp && $(<"$stamp") == "$sources" ]] && compgen -G "$root/provena_desktop/index/_native.*" >/dev/null && return
    echo "Installing Provena in $venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
        --constraint "$root/constraints.txt" --editable "$root$1"
    echo "$sources" >"$stamp"
}

case ${1:-} in
run)
    install_packages "${packages[@]}" "${extra_packages[@]}"
    install_project ""
    exec "$venv/bin/provena-desktop" "${@:2}"
    ;;
test)
    install_packages "${packages[@]}" "${extra_packages[@]}"
    install_project "[dev]"
    cd "$root"
    # One worker more than there are cores, since many tests wait for a timer or a disk.
    # Memory that malloc keeps in hand spares each picture its page faults.
    QT_QPA_PLATFORM=offscreen OPENBLAS_NUM_THREADS=1 MALLOC_TOP_PAD_=67108864 \
        exec "$venv/bin/python" -m pytest -n "$(($(getconf _NPROCESSORS_ONLN) + 1))" --dist worksteal "${@:2}"
    ;;
packages)
    install_packages "${packages[@]}" "${extra_packages[@]}"
    ;;
*)
    fail "$usage"
    ;;
esac
