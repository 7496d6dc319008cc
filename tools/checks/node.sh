# shellcheck shell=bash
# Installs the Node package offline with Node 18, in a bare Debian system that has no codec and no compiler, and tests
# it there. Then it does so with this machine's Node. Usage: tools/check node TARBALL
tarball=$(realpath -- "${1:?Usage: tools/check node TARBALL}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$tarball" Tests/Node/* "$work"
lay_out_samples "$work"
(cd "$work" && "$binary" analyze images/5-snow.png --thumbnails 300w,64x64 --thumbnail-format png,jpeg:85 --focus 0,1 \
    --thumbnail-folder expected -o thumbnails.jsonl)
for number in 1 2; do blocks_of docs/node.md js "$number" >"$work/recipe$number.mjs"; done
blocks_of README.md js >"$work/recipe3.mjs"
echo '{}' >"$work/package.json"

# shellcheck disable=SC2016
steps='
    npm install --offline --no-audit --no-fund --cache npm-cache ./*.tgz
    node --expose-gc gallerybg.test.mjs
    for recipe in recipe*.mjs; do
        node "$recipe" | diff - <(sed -n "s|^console.log(.*// ||p" "$recipe")
    done'
# shellcheck source=/dev/null
root=$(bare_root "$(source /etc/os-release && echo "$VERSION_CODENAME")" python3-venv)
in_root "$root" "
    if command -v cc; then exit 1; fi
    rm -rf /tmp/node && cp -r /mnt/check /tmp/node && cd /tmp/node
    PATH=/mnt/node/bin:\$PATH
    $steps" "$work:/mnt/check" "$(conda_prefix nodejs=18):/mnt/node"

use_conda_program node nodejs
typescript=$(conda_prefix typescript=5)/lib/node_modules/typescript
cd "$work"
bash -euo pipefail -c "$steps"
node "$typescript/bin/tsc" --noEmit --strict --target es2022 --module nodenext types.mts
grep -q 'HEIC is covered by patents' node_modules/gallerybg/licenses/NOTICE.txt
echo "The Node package works with only Node, and its types hold."
