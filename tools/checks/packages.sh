# shellcheck shell=bash
# Builds the packages, and uses what is in them away from the checkout with an empty environment.
install_packages zsh fish man-db valgrind gcc libjxl-tools
use_python_environment
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "The check of the packages failed at line $LINENO: $BASH_COMMAND" >&2' ERR
tools/package "$work"
tools/install "$work/installed"
tools/check python "$work"/*.whl
tools/check node "$work"/*.tgz
tools/check glibc "$work"/*.whl "$work"/*.tgz
python3 tools/checks/make_fixtures.py "$work/fixtures"
cp -r SampleImages "$work/images"
blocks_of docs/c.md c >"$work/colors.c"
cd "$work"
tar -xf ./*.tar.gz
dpkg -x ./*.deb unpacked

for prefix in . unpacked/usr installed; do
    gallerybg() { env -i "$prefix/bin/gallerybg" "$@"; }
    [[ $(ldd "$prefix/bin/gallerybg") != *swift* && $(readelf --sections "$prefix/bin/gallerybg") != *.symtab* ]]
    [[ $(gallerybg analyze images --format jsonl | grep -c '"status": "ok"') == 6 ]]
    [[ $(gallerybg at --colors '#000,#f00,#00f' --offset 540 --width 390) == '#9d0062' ]]
    [[ $(gallerybg preview images -o - | grep -c 'src="data:image') == 6 ]]
    [[ -z $(man --warnings --local-file "$prefix"/share/man/man1/gallerybg.1* 2>&1 >manual.txt) ]]
    grep -q -- --files-from manual.txt
    zsh -n "$prefix"/share/zsh/*/_gallerybg
    fish_script="source $prefix/share/fish/vendor_completions.d/gallerybg.fish; complete -C 'gallerybg at --space lin'"
    [[ $(fish -c "$fish_script") == linear* ]]
    bash_script="source $prefix/share/bash-completion/completions/gallerybg
        COMP_WORDS=(gallerybg at --space ok) COMP_CWORD=3; _gallerybg; echo \${COMPREPLY[*]}"
    [[ $(bash -c "$bash_script") == 'oklab oklch' ]]

    libraries=$(realpath "$(dirname "$(find "$prefix/lib" -name libgallerybg.so.1)")")
    [[ $(ldd "$libraries/libgallerybg.so") != *swift* && $(readelf -d "$libraries/libgallerybg.so") == *.so.1]* ]]
    [[ $(nm -D --defined-only "$libraries/libgallerybg.so" | grep -cvi ' gallerybg_') == 0 ]]
    read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs gallerybg)
    cc -std=c99 -pedantic -Wall -Wextra -Werror colors.c "${flags[@]}" -Wl,-rpath,"$libraries" -o colors
    [[ $(env -i ./colors images/*) == "$(gallerybg analyze images/* --include thumbhash --format jsonl)" ]]
done

# The second run also checks every decoder for leaks, on whole and on damaged files.
cc -g -Wall -Wextra -Werror -pthread "$root/Tests/C/guest.c" "${flags[@]}" -Wl,-rpath,"$libraries" -lm -o guest
leak_check=(valgrind --quiet --error-exitcode=1 --leak-check=full --undef-value-errors=no --child-silent-after-fork=yes
    --fair-sched=yes --run-libc-freeres=no --show-leak-kinds=definite --errors-for-leak-kinds=definite)
toolchain=$(dirname "$(realpath "$(command -v swift)")")/..
SWIFT_ROOT=$toolchain SWIFT_BACKTRACE=enable=yes ./guest images/5-snow.png fixtures/* >printed.txt 2>&1 ||
    echo "guest failed" >>printed.txt
diff /dev/null printed.txt
cjxl images/6-emblem.png emblem.jxl 2>/dev/null
"${leak_check[@]}" ./colors images/* fixtures/* emblem.jxl >/dev/null
"${leak_check[@]}" ./guest images/5-snow.png fixtures/*

[[ $(dpkg-deb --field ./*.deb Depends) == *libjpeg*libpng* && $(dpkg-deb --field ./*.deb Recommends) == *liblcms2* ]]
echo "The archive, the Debian package, the wheel, the Node package and the installed copy all work."
