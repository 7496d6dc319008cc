# shellcheck shell=bash
# Tests a wheel in a bare Debian system that has only Python, runs the manual's recipes there, and has pip build the
# package from its source. With --spark, it also runs the PySpark recipe, which needs Java.
# Usage: tools/check python WHEEL [--spark]
wheel=$(realpath -- "${1:?Usage: tools/check python WHEEL [--spark]}")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -r "$wheel" Tests/Python/*.py "$work"
lay_out_samples "$work"
{
    blocks_of README.md python
    for recipe in 1 2 3 4; do blocks_of docs/python.md python "$recipe"; done
} >"$work/recipes.py"


pinned() { grep "^$1==" tools/requirements.txt; }
# shellcheck source=/dev/null
root=$(bare_root "$(source /etc/os-release && echo "$VERSION_CODENAME")" python3-venv)
in_root "$root" "
    ldconfig -p | { ! grep -E 'jpeg|png|webp|heif|avif|lcms|swift'; }
    rm -rf /tmp/check && cp -r /mnt/check /tmp/check && cd /tmp/check
    python3 -m venv environment && PATH=\$PWD/environment/bin:\$PATH
    pip install --quiet *.whl $(pinned pytest)
    pytest --quiet test_gallerybg.py
    python recipes.py
    pip install --quiet $(pinned pillow) $(pinned pillow-heif)
    pytest --quiet test_beside_pillow.py" "$work:/mnt/check"

python3 -m venv "$work/built"
"$work/built/bin/pip" install --quiet ./Sources/Python
(cd "$work" && built/bin/python recipes.py >/dev/null)

if [[ ${2:-} == --spark ]]; then
    python3 -m venv "$work/spark"
    "$work/spark/bin/pip" install --quiet "$wheel" pyspark
    blocks_of docs/python.md python 5 >"$work/spark.py"
    (cd "$work" && PATH=$work/spark/bin:$PATH SPARK_LOCAL_IP=127.0.0.1 python spark.py)
fi
echo "The wheel works with only Python, and pip builds the package from its source."
