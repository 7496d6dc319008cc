# shellcheck shell=bash
# Puts a Python environment with tools/requirements.txt first on the path. Source it after packages.sh.

use_python_environment() {
    local folder=$PWD/.build/python
    if ! cmp -s tools/requirements.txt "$folder/requirements.txt"; then
        echo "Installing Python packages into .build/python" >&2
        python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
        python3 -m venv "$folder" || return
        # Where it has no wheel, building fast-thumbhash would download a Rust toolchain.
        "$folder/bin/pip" install --quiet --disable-pip-version-check --only-binary fast-thumbhash \
            -r tools/requirements.txt || return
        cp tools/requirements.txt "$folder"
    fi
    PATH=$folder/bin:$PATH
}
