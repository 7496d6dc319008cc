# shellcheck shell=bash
# Lints and type-checks the code in every language.
install_libraries
install_packages libavcodec-dev shellcheck clang-format
use_python_environment
use_conda_program biome
use_conda_program actionlint
mapfile -t swift_files < <(git ls-files '*.swift')
mapfile -t c_files < <(git ls-files '*.[ch]')
includes=(Sources/C*/include)
mapfile -t shell_files < <(git grep -lE '^(#!/usr/bin/env bash|#!/bin/sh|# shellcheck shell)' -- tools .ci ':!tools/checks')

# The files that a release wrote and the golden records must never be edited. A new version adds files of its own.
if git log --diff-filter=M --format=%h --name-only -- Tests/GalleryTests/Compatibility | grep -E '/(Golden|Released)/'; then
    echo "Those files must never change. Raise the version, and add a file for it." >&2
    exit 1
fi

swift format lint --strict --parallel "${swift_files[@]}"
clang-format --dry-run --Werror "${c_files[@]}"
# The second pass compares the shims' own declarations with the libraries' real headers.
for flag in -UGB_CHECK_DECLARATIONS -DGB_CHECK_DECLARATIONS; do
    "$(dirname "$(realpath "$(command -v swift)")")/clang" -fsyntax-only -Wall -Wextra -Werror "$flag" \
        "${includes[@]/#/-I}" Sources/C*/*.c Sources/C*/*/*.c tools/packaging/*.c
done
ruff check --config tools/pyproject.toml tools Sources Tests
ruff format --check --config tools/pyproject.toml tools Sources Tests
MYPYPATH=Sources/Python mypy --config-file tools/pyproject.toml tools
mypy --config-file tools/pyproject.toml --python-version 3.10 Sources/Python
biome lint --error-on-warnings --config-path tools/biome.json Sources/GalleryPreview/Web Sources/Node Tests/Node
actionlint
# The checks in tools/checks run within tools/check, with its variables and its `set -e`.
shellcheck --external-sources --exclude SC2154,SC2164 tools/checks/*.sh
shellcheck --external-sources "${shell_files[@]}"
