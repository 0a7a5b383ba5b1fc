#!/bin/sh
# Install Python, SWI-Prolog and WordNet where they are missing, then asares in .venv. Run by `make setup`.
set -eu
cd "$(dirname "$0")/.."

stamp=.venv/set-up-for

has() { command -v "$1" >/dev/null; }

stop() {
    printf 'Cannot install %s from here. Run this, then make setup again:\n    %s\n' "$1" "$2" >&2
    exit 1
}

state() {
    pwd -P
    cksum pyproject.toml requirements.lock scripts/setup.sh
}

find_python() {
    for name in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11; do
        if "$name" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    return 1
}

has_swipl() { has swipl || [ -x .venv/swi-prolog/bin/swipl ]; }

apt_install() {
    sudo=
    [ "$(id -u)" = 0 ] || { has sudo && sudo=sudo; } || return
    $sudo apt-get update -qq || true  # one unreachable source need not stop the install
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

# A failure here is not final: conda-forge and `asares data get` need no privileges.
install_system_packages() {
    set --
    if has apt-get; then
        find_python >/dev/null || set -- "$@" python3-venv
        has_swipl || set -- "$@" swi-prolog-nox
        [ -f /usr/share/wordnet/data.noun ] || set -- "$@" wordnet-base
        remedy="sudo apt-get update && sudo apt-get install $*"
        [ $# = 0 ] || apt_install "$@" || true
    elif has brew; then
        find_python >/dev/null || set -- "$@" python
        has_swipl || set -- "$@" swi-prolog
        remedy="brew install $*"
        [ $# = 0 ] || brew install "$@" || true
    else
        remedy="conda install -c conda-forge 'python>=3.11' swi-prolog"
    fi
}

find_conda() { command -v micromamba || command -v mamba || command -v conda; }

create_environment() {
    # An environment holds absolute paths, so one made for another folder is of no use.
    if [ -f $stamp ] && [ "$(head -n 1 $stamp)" != "$(pwd -P)" ]; then
        rm -rf .venv
    fi
    .venv/bin/python -m pip --version >/dev/null 2>&1 || "$(find_python)" -m venv --clear .venv
}

install_asares() {
    echo "Installing asares and its dependencies in .venv"
    pip=".venv/bin/python -m pip install --quiet --disable-pip-version-check --no-compile"
    $pip --no-deps --requirement requirements.lock
    $pip --editable '.[dev]'
    for packages in .venv/lib/python*/site-packages; do
        # Python 3.11 reads .pth files in the locale's encoding, and cannot start if a path in one does not decode.
        for path_file in "$packages"/*asares.pth; do echo ../../../.. >"$path_file"; done
        # Compiled now, because PYTHONDONTWRITEBYTECODE would make every run compile them again.
        # Some dependencies ship test files that are not meant to compile.
        .venv/bin/python -m compileall -qq -j 0 -x '/tests/' asares "$packages" >/dev/null 2>&1 || true
    done
}

# Fails with the cause and the remedy.
check_swipl() {
    .venv/bin/python -c 'import sys; from asares.prolog.installation import find_swipl
sys.excepthook = lambda kind, error, trace: print(error, file=sys.stderr); find_swipl()'
}

if [ -x .venv/bin/asares ] && [ -f $stamp ] && [ "$(cat $stamp)" = "$(state)" ] && has_swipl; then
    exit 0
fi

export PYTHONUTF8=1
install_system_packages
find_python >/dev/null || stop "Python 3.11 or later" "$remedy"
has_swipl || find_conda >/dev/null || stop SWI-Prolog "$remedy"
create_environment
install_asares
if ! check_swipl 2>/dev/null && conda=$(find_conda); then
    "$conda" create --yes --quiet --prefix "$PWD/.venv/swi-prolog" --override-channels --channel conda-forge 'swi-prolog>=9'
fi
check_swipl
[ -f /usr/share/wordnet/data.noun ] || .venv/bin/asares data get wordnet >/dev/null ||
    echo "asares works without WordNet, but less well. To add it later, run: .venv/bin/asares data get wordnet" >&2
state >$stamp
echo "Ready: .venv/bin/asares"
