# shellcheck shell=sh
# Installs packages for the scripts in tools/, which source this file from the root.
#
# It is POSIX sh, since a Mac has neither a recent bash nor GNU's tools. POSIX sh has no local variables, so a
# function that needs some runs in a subshell. A list of packages is a string of Debian's names, split on purpose.
# shellcheck disable=SC2046,SC2086

if [ "$(uname -s)" != Darwin ] && command -v apt-get >/dev/null; then
    . tools/lib/apt.sh
else
    . tools/lib/homebrew.sh
fi

required_packages='libjpeg-dev libpng-dev pkg-config'
# The sources name each optional library once: its package in Swift, and its file in the shim.
optional_packages() {
    find Sources -name '*.swift' -exec sed -n 's/.*headers: "\([^"]*-dev\)".*/\1/p' {} + | sort -u
    optional_programs
}
optional_programs() { echo librsvg2-bin; }
optional_libraries() { sed -n 's/.*GB_FILE("\([^"]*\)".*/\1/p' Sources/CGalleryShims/*/*.c | sort -u; }

# Shows a command's output only if it fails.
quietly() (
    log=$("$@" 2>&1 </dev/null) || { printf '%s\n' "$log" >&2 && exit 1; }
)

# Installs those of the named packages that are missing, and says so. Fails if any cannot be installed.
install_packages() (
    set -- $(missing_packages "$@")
    [ $# -gt 0 ] || exit 0
    echo "Installing missing packages: $*" >&2
    prepare_to_install "$@" || exit
    add_packages "$@" && exit
    status=0
    for package in "$@"; do add_packages "$package" || status=1; done
    exit $status
)

# Installs what the product builds and runs with. Only the required packages can make it fail.
install_libraries() {
    command -v swift >/dev/null || {
        echo "Swift 6.0 or later is needed: https://www.swift.org/install/" >&2
        return 1
    }
    if ! install_packages $required_packages $(optional_packages); then
        [ -z "$(missing_packages $required_packages)" ] || return 1
        echo "Going on without some optional packages; 'gallerybg formats' shows what is missing." >&2
    fi
    install_packages $(hevc_decoder_plugin) || true
    rebuild_shims_if_headers_changed
}

# Newer Debian releases ship libheif's HEVC codecs as plug-ins. These print the package's name where that is so.
hevc_decoder_plugin() { if_offered libheif-plugin-libde265; }
hevc_encoder_plugin() { if_offered libheif-plugin-x265; }
if_offered() { case $(apt-cache show "$1" 2>/dev/null) in Package:*) echo "$1" ;; esac }

# The shims look for optional headers as they compile, and the build system cannot see one appear.
rebuild_shims_if_headers_changed() (
    stamp=.build/missing-packages
    missing=$(missing_packages $(optional_packages))
    [ -f $stamp ] && [ "$(cat $stamp)" = "$missing" ] && exit
    mkdir -p .build
    touch Sources/CGalleryShims/codecs/*.c Sources/CGalleryShims/encoders/*.c
    echo "$missing" >$stamp
)

# Puts a program from conda-forge last on the path. Usage: use_conda_program PROGRAM [PACKAGE]
use_conda_program() {
    command -v "$1" >/dev/null || PATH=$PATH:$(conda_prefix "${2:-$1}")/bin
}

# Prints the folder of a package from conda-forge, such as 'libheif<1.17', which is installed once and kept.
conda_prefix() (
    prefix=$PWD/.build/conda/$(echo "$1" | tr -cd a-z0-9)
    [ -s "$prefix/conda-meta/history" ] || quietly micromamba create --yes --prefix "$prefix" -c conda-forge "$1" || exit
    echo "$prefix"
)

# Puts an environment with tools/requirements.txt first on the path.
use_python_environment() { use_environment_of python "$(cat tools/requirements.txt)"; }

# Does the same with only one package from that file, for work that needs none of the others.
use_python_package() { use_environment_of "python-$1" "$(grep "^$1==" tools/requirements.txt)"; }

# Usage: use_environment_of NAME REQUIREMENTS
use_environment_of() {
    if ! echo "$2" | cmp -s - ".build/$1/requirements.txt"; then
        echo "Installing Python packages into .build/$1" >&2
        python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
        python3 -m venv "$PWD/.build/$1" || return
        # Where it has no wheel, building fast-thumbhash would download a Rust toolchain.
        echo "$2" | ".build/$1/bin/pip" install --quiet --disable-pip-version-check --only-binary fast-thumbhash \
            -r /dev/stdin || return
        echo "$2" >".build/$1/requirements.txt"
    fi
    PATH=$PWD/.build/$1/bin:$PATH
}
