# shellcheck shell=bash
# Takes examples out of the manual, so that checks run the very text that users read.

# Prints a page's code blocks in one language, or only the Nth of them. Usage: blocks_of PAGE LANGUAGE [N]
blocks_of() {
    awk -v opening="\`\`\`$2" -v wanted="${3:-0}" '
        /^```/ { is_inside = $0 == opening; count += is_inside; next }
        is_inside && (wanted == 0 || wanted == count)' "$1"
}
