# Shortens the output of `swift test` to its failures, its skipped tests and its totals.

# The build's progress.
/^\[[0-9]+\/[0-9]+\]/ { next }

# Each event starts with a symbol, which differs by platform. Its details follow on lines of their own.
/^[^ ]+ +(Test|Suite) / {
    is_case = $3 == "case"
    is_failure = !is_case && / recorded an issue/
    is_total = $3 == "run" && $4 == "with"
    has_finished = has_finished || is_total
    if (is_failure || is_total || (!is_case && / skipped[.:]/)) print
    next
}

is_failure || /warning: / { print; next }
{ others = others $0 "\n" }

# With no totals, the build failed or a test crashed. A sanitizer may also report after them. The cause is then
# among the other lines.
END { if (!has_finished || others ~ /Sanitizer/) printf "%s", others }
