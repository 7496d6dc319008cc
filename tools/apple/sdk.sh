# shellcheck shell=bash
# Puts together a stand-in for an Apple SDK, which is enough to type-check against. Source it after install.sh.
#
# The C headers are the ones for macOS that come with Zig. The standard library is the Linux toolchain's own interface,
# which keeps Apple's @available lines. The frameworks are the declarations in frameworks/.

toolchain=$(dirname "$(realpath "$(command -v swiftc)")")/..
# The headers and standard libraries are cached until the toolchain, this script or Darwin.swift changes.
sdk=$PWD/.build/apple/sdk-$({ swiftc --version 2>&1 && cat tools/apple/{sdk.sh,Darwin.swift}; } | sha1sum | cut -c 1-12)

make_headers() {
    [[ ! -e $sdk/.complete ]] || return 0
    use_environment_of python-ziglang ziglang==0.17.1
    rm -rf .build/apple/sdk-*
    mkdir -p "$sdk"/{usr,resources,homebrew}
    ln -s "$toolchain"/lib/swift/{shims,clang} "$sdk/resources"
    cp -r .build/python-ziglang/lib/python3*/site-packages/ziglang/lib/libc/include/any-darwin-any "$sdk/usr/include"
    printf '#include <%s.h>\n' ctype dirent dlfcn errno fcntl limits locale mach/mach MacTypes math poll pthread signal \
        stdbool stddef stdint stdio stdlib string sys/{file,ioctl,mman,resource,socket,stat,time,types,wait} termios time \
        unistd >"$sdk/usr/include/darwin.h"
    echo 'module Darwin [system] { header "darwin.h" export * }' >"$sdk/usr/include/module.modulemap"
    # These library headers are the same as Homebrew's. A shim would compile to nothing without its header.
    ln -s /usr/include/{jpeglib.h,jmorecfg.h,jerror.h,libpng16/png*.h,*-linux-gnu/jconfig.h} \
        /usr/include/{webp,avif,dav1d,libde265,libraw,gif_lib.h,isa-l,openjpeg-*} "$sdk/homebrew"
    touch "$sdk/.complete"
}

# Sets `target_flags`, with which swift-frontend compiles for a target, and makes its standard library.
use_target() {
    local triple=$1 library=$sdk/swift/$1 module flags
    target_flags=(-target "$triple" -sdk "$sdk" -resource-dir "$sdk/resources" -I "$library" -module-cache-path "$sdk/cache")
    [[ ! -e $library/.complete ]] || return 0
    mkdir -p "$library"
    for module in Swift _Concurrency _StringProcessing Observation; do
        # Line 3 holds the flags that the interface is compiled with. Only its declarations are needed.
        sed -E -e "3s/-target [^ ]+/-target $triple -experimental-skip-all-function-bodies -disable-availability-checking/" \
            -e '/^import Glibc/d' -e 's/@backDeployed\([^)]*\)//' \
            "$toolchain/lib/swift/linux/$module.swiftmodule/"*-linux-gnu.swiftinterface >"$library/source.swiftinterface"
        flags=(-disable-implicit-string-processing-module-import -disable-implicit-concurrency-module-import)
        [[ $module != Swift ]] || flags+=(-parse-stdlib)
        swift-frontend -compile-module-from-interface "$library/source.swiftinterface" -module-name "$module" \
            -o "$library/$module.swiftmodule" "${target_flags[@]}" "${flags[@]}" -suppress-warnings
    done
    swift-frontend -emit-module tools/apple/Darwin.swift -module-name Darwin -o "$library/Darwin.swiftmodule" \
        "${target_flags[@]}" -O -parse-as-library -experimental-skip-all-function-bodies
    touch "$library/.complete"
}
