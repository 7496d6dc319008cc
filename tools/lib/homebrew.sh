# shellcheck shell=sh
# How install.sh gets packages where there is no apt. Without Homebrew either, it leaves them to the user.

has_homebrew() { command -v brew >/dev/null; }

# Prints the formula that holds a Debian package, or nothing if none is needed.
formula_of() {
    case $1 in
    libjpeg-dev) echo jpeg-turbo ;;
    pkg-config) echo pkgconf ;;
    libgif-dev | giflib-tools) echo giflib ;;
    libisal-dev) echo isa-l ;;
    libdav1d-dev) echo dav1d ;;
    libjxl-*) echo jpeg-xl ;;
    liblcms2-dev) echo little-cms2 ;;
    libopenjp2-*) echo openjpeg ;;
    librsvg2-bin) echo librsvg ;;
    libwebp-dev | webp) echo webp ;;
    libimage-exiftool-perl) echo exiftool ;;
    # The system has these.
    g++ | libexpat1-dev | libsqlite3-dev | python3-venv | time) ;;
    # A formula holds a library with its headers and its tools.
    *) echo "${1%-*}" ;;
    esac
}

# Prints formulae, which is what add_packages takes here.
missing_packages() (
    has_homebrew || exit 0
    installed=$(brew list --formula -1)
    for package in "$@"; do formula_of "$package"; done | sort -u | while read -r formula; do
        echo "$installed" | grep -qxF "$formula" || echo "$formula"
    done
)

prepare_to_install() { true; }

add_packages() { quietly brew install "$@"; }

# Runs `swift build` or `swift test`. The compiler does not look in Homebrew's folders by itself.
swift_with_packages() (
    if has_homebrew; then
        prefix=$(brew --prefix)
        exec swift "$@" -Xcc -I"$prefix/include" -Xlinker -L"$prefix/lib"
    fi
    swift "$@" && exit
    echo "It needs libjpeg, libpng and pkg-config. With apt or Homebrew (https://brew.sh), this installs them." >&2
    exit 1
)
