# Minimal Debian roots, for scripts that run as root. MIRROR, if set, replaces debootstrap's mirror.
# shellcheck shell=bash

# make_root SUITE PATH. A root takes its name only once it is whole.
make_root() {
  ./do need debootstrap debian-archive-keyring
  rm -rf --one-file-system "$2" "$2.part"
  debootstrap --variant=minbase "$1" "$2.part" ${MIRROR:+"$MIRROR"} >/dev/null
  # An archive's snapshot is only usable with the settings that this machine reads it with.
  apt-config dump Acquire::Check-Valid-Until Acquire::Check-Date >"$2.part/etc/apt/apt.conf.d/dates"
  mv "$2.part" "$2"
}

# run_in_root PATH COMMANDS [ARGUMENT...], with none of this machine's settings but for its way to
# the mirror. What is mounted there is seen by those commands alone.
run_in_root() {
  # shellcheck disable=SC2016
  unshare --mount bash -ec 'for top in proc dev; do mount --rbind "/$top" "$0/$top"; done
    exec chroot "$0" "$@"' "$1" env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    DEBIAN_FRONTEND=noninteractive ${http_proxy:+"http_proxy=$http_proxy"} bash -ec "$2" bash "${@:3}"
}
