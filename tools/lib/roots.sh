# shellcheck shell=bash
# Bare Debian systems in folders, for checks that must not see this machine's packages. Needs root.
# Source it after install.sh.

# Prints the folder of a minimal Debian system with the given packages, which is made once and kept.
# Usage: bare_root SUITE PACKAGE...
bare_root() {
    local suite=$1 root mirror
    root=$PWD/.build/roots/$(IFS=-; echo "$*")
    if [[ ! -e $root/.complete ]]; then
        install_packages debootstrap
        # shellcheck disable=SC2016
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
        mkdir -p "$root"
        [[ -x $root/usr/bin/apt-get ]] ||
            debootstrap --variant=minbase "$suite" "$root" ${mirror:+"$mirror"} >"$root.log" ||
            { tail "$root.log" >&2 && return 1; }
        # Waiting for the disk after each file would be most of the time that installing takes.
        echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"
        in_root "$root" "apt-get -qq update && apt-get -qq install -y --no-install-recommends ${*:2}" >"$root.log" ||
            { tail "$root.log" >&2 && return 1; }
        touch "$root/.complete"
    fi
    echo "$root"
}

# Runs a shell command in a root, with a clean environment. The mounts are private, and end with the command.
# Each further argument is a folder to show there, read-only. Usage: in_root ROOT COMMAND [FOLDER:PLACE...]
in_root() {
    local root=$1
    # The root reaches the package mirrors as this machine does, with its host names and its certificates.
    cp --remove-destination /etc/hosts /etc/resolv.conf "$root/etc"
    cp /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
    # shellcheck disable=SC2016
    unshare --mount bash -ec '
        mount -t proc proc "$0/proc"
        mount --rbind /dev "$0/dev"
        for shared in "${@:2}"; do
            mkdir -p "$0${shared##*:}"
            mount --bind -o ro "${shared%:*}" "$0${shared##*:}"
        done
        exec chroot "$0" env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 \
            DEBIAN_FRONTEND=noninteractive PIP_CERT=/etc/host-certificates.crt bash -euo pipefail -c "$1"' "$@" </dev/null
}
