# shellcheck shell=bash
# Installs Debian and Ubuntu packages for the scripts in tools/, which source this file from the root.

required_packages=(libjpeg-dev libpng-dev pkg-config)
optional_packages=(liblcms2-dev libwebp-dev libheif-dev libavif-dev libgif-dev libtiff-dev libisal-dev libsqlite3-dev libde265-dev libjxl-dev)

missing_packages() {
    local package
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || echo "$package"
    done
}

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@")
    ((EUID == 0)) || command=(sudo "${command[@]}")
    "${command[@]}" </dev/null >&2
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
    touch Sources/CGalleryShims/codecs/*.c
    echo "$missing" >"$stamp"
}

# Puts a program from conda-forge last on the path, and installs it under .build/conda first if need be.
use_conda_program() {
    local prefix=$PWD/.build/conda/$1
    command -v "$1" >/dev/null && return
    [[ -x $prefix/bin/$1 ]] || micromamba create --quiet --yes --prefix "$prefix" -c conda-forge "$1" >&2
    PATH=$PATH:$prefix/bin
}
