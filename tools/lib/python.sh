# shellcheck shell=bash
# Python environments for the scripts in tools/. Source it after packages.sh.

# Puts an environment with tools/requirements.txt first on the path.
use_python_environment() { use_environment_of python "$(<tools/requirements.txt)"; }

# The same with only one of those packages, for work that must not wait on the others.
use_python_package() { use_environment_of "python-$1" "$(grep "^$1==" tools/requirements.txt)"; }

use_environment_of() {
    local folder=$PWD/.build/$1 requirements=$2
    if ! cmp -s - "$folder/requirements.txt" <<<"$requirements"; then
        echo "Installing Python packages into .build/$1" >&2
        python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
        python3 -m venv "$folder" || return
        # Where it has no wheel, building fast-thumbhash would download a Rust toolchain.
        "$folder/bin/pip" install --quiet --disable-pip-version-check --only-binary fast-thumbhash \
            -r /dev/stdin <<<"$requirements" || return
        echo "$requirements" >"$folder/requirements.txt"
    fi
    PATH=$folder/bin:$PATH
}
