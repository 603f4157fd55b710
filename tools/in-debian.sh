#!/bin/sh
# Runs a command on a copy of the checkout, in a bare Debian: in-debian.sh 13 make test
# Needs root. The system stays in /var/cache/shinpan, with its packages and its build, for the next run.
set -eu
cd "$(dirname "$0")/.."
case ${1-} in
12) suite=bookworm ;;
13) suite=trixie ;;
*) echo "Usage: $0 12|13 COMMAND..." >&2 && exit 2 ;;
esac
root=/var/cache/shinpan/debian-$1
shift
[ "$(id -u)" = 0 ] || exec sudo "$PWD/tools/in-debian.sh" "${root##*-}" "$@"
tools/setup.sh debootstrap debian-archive-keyring rsync

# Empty where this system is not Debian, and debootstrap then has its own default.
host_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | grep -m 1 '^http' || true
}

if [ ! -d "$root" ]; then
    echo "Installing Debian $suite in $root" >&2
    [ -n "$(host_mirror)" ] || apt-get update -qq
    eval "$(apt-config shell http_proxy Acquire::http::Proxy)"
    export http_proxy
    rm -rf "$root.new" && mkdir -p "$root.new"
    # shellcheck disable=SC2046 # no word at all if there is no mirror
    unshare --mount debootstrap --variant=minbase --include=make "$suite" "$root.new" $(host_mirror) >/dev/null
    apt-config dump | grep -i '^Acquire::https\?::Proxy' >"$root.new/etc/apt/apt.conf.d/proxy" || true
    echo force-unsafe-io >"$root.new/etc/dpkg/dpkg.cfg.d/unsafe-io"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root.new/usr/sbin/policy-rc.d" # start no services
    mv "$root.new" "$root"
fi

# The guest finds and trusts the same hosts as this system.
cp -L /etc/hosts /etc/resolv.conf "$root/etc"
authorities=${NODE_EXTRA_CA_CERTS:-/etc/ssl/certs/ca-certificates.crt}
[ ! -f "$authorities" ] || cp "$authorities" "$root/etc/host-authorities.crt"

# By content and not by time, so that make there sees what has changed, whichever checkout came before.
rsync -rlp --checksum --delete --exclude=/.git --exclude=/build --exclude=/data --exclude=node_modules \
    . "$root/shinpan"

# The mounts, and whatever the command leaves running, end with the namespaces. The guest's root is made a mount
# point, without which it could not run this script in turn, as make lint does.
# shellcheck disable=SC2016 # the inner shell expands them
exec unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" sh -c '
    mount --rbind "$0" "$0" && mount --rbind /dev "$0/dev" &&
    chroot "$0" env -i -C /shinpan HOME=/root LANG=C.UTF-8 CI="${CI-}" \
        PATH=/usr/sbin:/usr/bin:/sbin:/bin NODE_EXTRA_CA_CERTS=/etc/host-authorities.crt \
        ${http_proxy:+http_proxy="$http_proxy"} ${https_proxy:+https_proxy="$https_proxy"} "$@"; exit' "$root" "$@"
