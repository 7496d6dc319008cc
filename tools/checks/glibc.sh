# shellcheck shell=bash
# Installs and runs the wheel and the Node package on glibc 2.34 and GCC 11's libstdc++, as RHEL 9 and AWS Lambda
# have them. conda-forge supplies both. Usage: tools/check glibc WHEEL TARBALL
wheel=$(realpath -- "${1:?Usage: tools/check glibc WHEEL TARBALL}")
tarball=$(realpath -- "${2:?Usage: tools/check glibc WHEEL TARBALL}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
lay_out_samples "$work"
cp Tests/Python/old_system.py "$work"
blocks_of README.md js >"$work/example.mjs"

system=$(echo "$(conda_prefix sysroot_linux-64=2.34)"/*/sysroot/lib64)
runtime=$(conda_prefix libstdcxx-ng=11)/lib
python=$(conda_prefix python=3.10)
node=$(conda_prefix nodejs=18)
# The loader then finds none of this machine's libraries. Python's folder supplies zlib.
on_old_system() { "$system/ld-linux-x86-64.so.2" --inhibit-cache --library-path "$system:$runtime:$python/lib" "$@"; }

cd "$work"
on_old_system "$python/bin/python3" -m pip install --quiet --root-user-action ignore --no-index --target . "$wheel"
on_old_system --preload "$runtime/libstdc++.so.6" "$python/bin/python3" old_system.py

mkdir -p node_modules/gallerybg
tar --extract --file "$tarball" --directory node_modules/gallerybg --strip-components 1
# The loader checks every symbol version of a library and of all that it needs, even of one that no test loads.
for library in gallerybg/lib/* node_modules/gallerybg/lib/*; do
    LD_TRACE_LOADED_OBJECTS=1 LD_WARN=1 LD_BIND_NOW=1 on_old_system "./$library" 2>&1
done | { ! grep -E 'not found|undefined symbol' | grep -v ' napi_'; }
on_old_system "$node/bin/node" example.mjs | diff - <(sed -n 's|^console.log(.*// ||p' example.mjs)
echo "The wheel and the Node package work with glibc 2.34."
