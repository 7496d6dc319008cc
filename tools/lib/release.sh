# shellcheck shell=bash
# Builds and lays out what is released. Source it after packages.sh.

# Builds .build/static/release/gallerybg, which needs no Swift runtime.
build_static() {
    install_libraries
    swift build -c release --static-swift-stdlib --scratch-path .build/static --product gallerybg >&2
}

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
