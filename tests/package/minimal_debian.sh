#!/usr/bin/env bash
# Shows that no install step is missing: runs the README's commands on the last commit, in a new minimal Debian root.
# Needs root, Debian's debootstrap and the network. The root stays in FOLDER, which must not exist yet.
#   tests/package/minimal_debian.sh FOLDER
set -euo pipefail
folder=${1:?usage: tests/package/minimal_debian.sh FOLDER}
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# The mounts are made in a namespace of their own, so they end with this script.
if [[ ${2-} == inside ]]; then
  mount -t proc proc "$folder/proc"
  mount --rbind /dev "$folder/dev"
  exec chroot "$folder" env -i --chdir=/home/sinter HOME=/root PATH=/usr/sbin:/usr/bin bash -exc '
    ./dev run examples/primes.sy
    ./dev run examples/primes.sy --target=aarch64
    ./dev test' </dev/null
fi

mkdir "$folder"
debootstrap --variant=minbase bookworm "$folder"
git clone --quiet "file://$checkout" "$folder/home/sinter"
exec unshare --mount "$0" "$folder" inside
