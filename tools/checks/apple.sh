# shellcheck shell=bash
# Type-checks the package and the manual's app for Apple platforms, with no Apple SDK. It links and runs nothing.
# docs/apps.md says what that proves. Usage: tools/check apple [ios|macos|tvos|watchos ...]
source tools/apple/sdk.sh

# The package is checked for the oldest release that Package.swift names, and the app for the oldest that has Observation.
declare -A package_release=([ios]=16.0 [macos]=13.0 [tvos]=16.0 [watchos]=9.0)
declare -A app_release=([ios]=17.0 [macos]=14.0 [tvos]=17.0 [watchos]=10.0)
# The compiler settings that a new project has since Xcode 26.
new_project=(-default-isolation MainActor)
for feature in NonisolatedNonsendingByDefault InferIsolatedConformances MemberImportVisibility; do
    new_project+=(-enable-upcoming-feature "$feature")
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

frontend() {
    swift-frontend "${target_flags[@]}" "$@" -I "$modules" -swift-version 6 -O -disable-objc-interop \
        -Xcc -fmodule-map-file="$work/module.modulemap" -diagnostic-style llvm
}

# Makes a module that others can import. Usage: declare_module NAME FILE...
declare_module() {
    frontend -emit-module -module-name "$@" -o "$modules/$1.swiftmodule" -parse-as-library -package-name gallerybg \
        -experimental-skip-all-function-bodies
}

# Compiles as far as the data race checks, which follow type checking. Usage: compile NAME FILE_OR_FLAG...
compile() {
    frontend -emit-sil -module-name "$@" -o /dev/null -warnings-as-errors -Xllvm -sil-opt-pass-count=0
}

# Usage: check_target NAME [FILE_OR_FLAG...]
check_target() {
    local files
    mapfile -t files < <(find "Sources/$1" -name '*.swift')
    compile "$@" "${files[@]}" -parse-as-library -package-name gallerybg
    declare_module "$@" "${files[@]}"
}

compile_c() {
    "$toolchain/bin/clang" -target "$triple" -isysroot "$sdk" -isystem "$sdk/homebrew" -fsyntax-only -Wall -Werror \
        -I Sources/CGalleryShims/include -I Sources/CGalleryInterface/include "$@"
}

check_libraries() {
    local framework user_interface=UIKit
    [[ $platform != macos ]] || user_interface=AppKit
    for framework in Foundation CoreGraphics ImageIO "$user_interface" SwiftUI; do
        declare_module "$framework" "tools/apple/frameworks/$framework.swift"
    done
    check_target GalleryColor
    check_target GalleryMotion
    check_target GalleryUI -default-isolation MainActor
    check_target GalleryUI
}

check_app() {
    local app=(SampleApp "$work"/app/Sources/SampleApp/*.swift -parse-as-library)
    app+=(-target "arm64-apple-$platform${app_release[$platform]}")
    compile "${app[@]}"
    compile "${app[@]}" "${new_project[@]}"
}

check_command() {
    local name file
    compile_c Sources/CGallery*/*.c Sources/CGallery*/*/*.c
    # SwiftPM writes such a file, with the resources' bytes.
    for file in Sources/GalleryPreview/Web/*; do
        echo "extension PackageResources { static let $(basename "$file" | tr . _): [UInt8] = [] }"
    done | cat <(echo 'struct PackageResources {}') - >"$work/Resources.swift"
    for name in System Codecs Records Manifests Imaging Foundation; do check_target "Gallery$name"; done
    check_target GalleryPreview "$work/Resources.swift"
    for name in Options Interface Commands; do check_target "Gallery$name"; done
    compile gallerybg Sources/gallerybg/*.swift -package-name gallerybg
}

# Usage: expect_refusal MESSAGE COMMAND...
expect_refusal() {
    local output
    if output=$("${@:2}" 2>&1) || ! grep -q "error: .*$1" <<<"$output"; then
        echo "A planted mistake should have given '$1', but gave: $output" >&2
        return 1
    fi
}

# Plants a mistake in a copy of GalleryUI with a sed script, and expects an error. Usage: plant SCRIPT MESSAGE
plant() {
    rm -rf "$work/planted"
    cp -r Sources/GalleryUI "$work/planted"
    sed -i "$1" "$work"/planted/*.swift
    expect_refusal "$2" compile GalleryUI "$work"/planted/*.swift -parse-as-library -package-name gallerybg
}

# Planted mistakes must fail to compile.
# That catches a check that skips the code, as after a false `canImport`.
check_planted_mistakes() {
    plant '/@available(macOS 14/d' 'is only available in'
    plant 's/shouldInterpolate:/interpolates:/' 'argument label'
    plant 's/fileprivate nonisolated func/@MainActor fileprivate func/' 'actor-isolated'
    plant 's/try Task.checkCancellation()/Task.detached { _ = pixels }/' 'data races'
    echo '#include <sys/sendfile.h>' >"$work/linux.c"
    expect_refusal 'file not found' compile_c "$work/linux.c"
}

install_libraries
make_headers
tools/apple/write-example "$work/app"
for name in CGalleryShims CGalleryInterface; do
    echo "module $name { umbrella \"$PWD/Sources/$name/include\" export * }"
done >"$work/module.modulemap"

(($#)) || set -- ios macos tvos watchos
for platform in "$@"; do
    triple=arm64-apple-$platform${package_release[$platform]}
    modules=$work/$platform
    mkdir "$modules"
    use_target "$triple"
    check_libraries
    check_app
    check_planted_mistakes
    [[ $platform != macos ]] || check_command
    echo "It type-checks for $triple, and the planted mistakes do not."
done
