# shellcheck shell=bash
# Fails if a program written against a revision's public API would break, or if a golden record was changed.
# Usage: tools/check api [REV], where the default is the released commit.
install_libraries
released=e97fd79a6a69457c77b41affc507e906ad5221a0
[[ ! -f ../shared/released ]] || released=$(<../shared/released)
revision=$(git rev-parse "${1:-$released}^{commit}")

if git log --diff-filter=M --format=%h --name-only -- Tests/GalleryTests/Compatibility | grep -E '/(Golden|Released)/'; then
    echo "Those files must never change. Raise the version, and add a file for it." >&2
    exit 1
fi

baselines=$PWD/.build/api/baselines
compare() {
    swift package "${strict[@]}" diagnose-api-breaking-changes "$revision" --baseline-dir "$baselines" \
        --products GalleryColor GalleryImaging GalleryMotion GalleryPreview
}
# The first run writes the baseline. It also holds `package` declarations, which users cannot see.
[[ -f $baselines/$revision/GalleryPreview.json ]] || compare >/dev/null 2>&1 || true
python3 tools/checks/keep_public_api.py "$baselines/$revision"/*.json
compare
