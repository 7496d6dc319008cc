# shellcheck shell=bash
# Builds and lays out what is released. Source it after install.sh.

# Builds .build/static/release/gallerybg, which needs no Swift runtime.
build_static() {
    install_libraries
    # The static runtime links against libstdc++, whose development files come with g++.
    install_packages g++
    [[ -x .build/static/release/gallerybg ]] || echo "Building gallerybg. The first build takes a few minutes." >&2
    quietly swift build -c release --static-swift-stdlib --scratch-path .build/static --product gallerybg
}

# Builds the wheel and the Node package into a folder.
build_bundles() (
    install_packages dpkg-dev cmake make pkg-config patchelf
    node_headers=$(dirname "$(realpath "$(command -v node || echo /usr/bin/node)")")/../include/node
    if [[ ! -e $node_headers/node_api.h ]]; then
        install_packages libnode-dev
        node_headers=/usr/include/node
    fi
    use_python_package auditwheel
    python3 -B tools/packaging/make_bundles.py "$1" "$node_headers"
)

# Installs the C library, its header and its pkg-config file. Usage: lay_out_library PREFIX [FOLDER IN lib/]
lay_out_library() {
    local prefix=$1 folder=lib${2:+/$2} way_up=../..${2:+/..}
    quietly tools/packaging/link-library "$prefix/$folder/libgallerybg.so.1"
    chmod 644 "$prefix/$folder/libgallerybg.so.1"
    ln -sf libgallerybg.so.1 "$prefix/$folder/libgallerybg.so"
    install -D --mode 644 Sources/CGalleryInterface/include/gallerybg.h "$prefix/include/gallerybg.h"
    # The paths are relative to the file, so that the archive can be unpacked anywhere.
    install -D --mode 644 /dev/stdin "$prefix/$folder/pkgconfig/gallerybg.pc" <<DESCRIPTION
prefix=\${pcfiledir}/$way_up
libdir=\${prefix}/$folder
includedir=\${prefix}/include

Name: gallerybg
Description: The colors of images, and gallery backgrounds
Version: $(release_version)
Cflags: -I\${includedir}
Libs: -L\${libdir} -lgallerybg
DESCRIPTION
}

release_version() { .build/static/release/gallerybg --version | cut -d ' ' -f 2; }

# Puts the stripped binary, the man page and the completions under a prefix.
lay_out() {
    local prefix=$1 zsh_folder=${2:-site-functions} binary=.build/static/release/gallerybg
    install -D --strip "$binary" "$prefix/bin/gallerybg"
    write() { "$binary" "${@:2}" | install -D --mode 644 /dev/stdin "$prefix/share/$1"; }
    write man/man1/gallerybg.1 help --man
    write bash-completion/completions/gallerybg completions bash
    write "zsh/$zsh_folder/_gallerybg" completions zsh
    write fish/vendor_completions.d/gallerybg.fish completions fish
}
