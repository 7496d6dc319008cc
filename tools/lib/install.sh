# shellcheck shell=bash
# Installs Debian, Python and conda-forge packages for the scripts in tools/, which source this file from the root.

required_packages=(libjpeg-dev libpng-dev pkg-config)
# The sources name each optional library once: its package in Swift, and its file in the shim.
mapfile -t optional_packages < <(grep -rhoP 'headers: "\K[^"]+-dev' Sources | sort -u)
optional_libraries() { grep -rhoP 'GB_FILE\("\K[^"]+' Sources/CGalleryShims | sort -u; }

missing_packages() {
    local package
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || echo "$package"
    done
}

# Shows a command's output only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1 </dev/null) || { echo "$log" >&2 && return 1; }
}

# Checks that run side by side take turns, since apt would refuse the second.
apt_get() {
    local command=(flock /var/lib/dpkg env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@")
    ((EUID == 0)) || command=(sudo "${command[@]}")
    quietly "${command[@]}"
}

# Installs those of the named packages that are missing, and says so. Fails if any cannot be installed.
install_packages() {
    local missing package status=0
    command -v dpkg-query >/dev/null || return 0
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    echo "Installing missing packages: ${missing[*]}" >&2
    if ((EUID != 0)) && ! sudo true; then
        echo "That takes root. Run: apt-get install ${missing[*]}" >&2
        return 1
    fi
    apt_get update || true
    apt_get install -y --no-install-recommends "${missing[@]}" && return
    for package in "${missing[@]}"; do
        apt_get install -y --no-install-recommends "$package" || status=1
    done
    return $status
}

# Installs what the product builds and runs with. Only the required packages can make it fail.
install_libraries() {
    command -v swift >/dev/null || {
        echo "Swift 6.0 or later is needed: https://www.swift.org/install/" >&2
        return 1
    }
    local wanted=("${required_packages[@]}" "${optional_packages[@]}")
    if ! install_packages "${wanted[@]}"; then
        [[ -z $(missing_packages "${required_packages[@]}") ]] || return 1
        echo "Going on without some optional packages; 'gallerybg formats' shows what is missing." >&2
    fi
    # shellcheck disable=SC2046
    install_packages $(hevc_decoder_plugin) || true
    rebuild_shims_if_headers_changed
}

# Newer releases ship libheif's HEVC codecs as plug-ins. These print the package's name where that is so.
hevc_decoder_plugin() { if_offered libheif-plugin-libde265; }
hevc_encoder_plugin() { if_offered libheif-plugin-x265; }
if_offered() { if [[ $(apt-cache show "$1" 2>/dev/null) == Package:* ]]; then echo "$1"; fi; }

# The shims look for optional headers as they compile, and the build system cannot see one appear.
rebuild_shims_if_headers_changed() {
    local missing stamp=.build/missing-packages
    missing=$(missing_packages "${optional_packages[@]}")
    [[ -f $stamp && $(<"$stamp") == "$missing" ]] && return
    mkdir -p .build
    touch Sources/CGalleryShims/{codecs,encoders}/*.c
    echo "$missing" >"$stamp"
}

# Puts a program from conda-forge last on the path. Usage: use_conda_program PROGRAM [PACKAGE]
use_conda_program() {
    command -v "$1" >/dev/null || PATH=$PATH:$(conda_prefix "${2:-$1}")/bin
}

# Prints the folder of a package from conda-forge, such as 'libheif<1.17', which is installed once and kept.
conda_prefix() {
    local prefix=$PWD/.build/conda/${1//[^a-z0-9]/}
    [[ -s $prefix/conda-meta/history ]] || quietly micromamba create --yes --prefix "$prefix" -c conda-forge "$1" || return
    echo "$prefix"
}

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
