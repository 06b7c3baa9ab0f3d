#!/usr/bin/env bash
# debian-base.sh ARCHIVE: makes a base image, in the format of `docker save`, from the packages that
# apt offers on this machine. It needs no container registry, no engine and no root.
set -euo pipefail
umask 022

archive=$(realpath --canonicalize-missing "$1")
# libstdc++6 and zlib1g are for JDKs that do not bring their own, such as conda-forge's.
packages=(base-files dash libc6 libgcc-s1 libstdc++6 zlib1g)

type -P apt-get >/dev/null || {
  echo "A base is made from Debian's packages, and this machine has no apt." \
    "Set OCCM_IMAGE_BASE to an archive from \`docker save\`; see docs/install.md." >&2
  exit 1
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"
((EUID != 0)) || { apt-get -qq update && chown _apt .; }
apt-get -qq download "${packages[@]}" || {
  echo "Debian's packages could not be downloaded. Run \`sudo apt-get update\`, or set OCCM_IMAGE_BASE." >&2
  exit 1
}

mkdir -p root/var/lib/dpkg
for folder in bin sbin lib lib64; do
  mkdir -p root/usr/$folder
  ln -s usr/$folder root/$folder
done
for package in ./*.deb; do
  dpkg-deb --fsys-tarfile "$package" | tar --extract --preserve-permissions --keep-directory-symlink --directory root
  # Scanners read the installed packages from this file.
  printf 'Status: install ok installed\n%s\n\n' "$(dpkg-deb --field "$package")" >>root/var/lib/dpkg/status
done
ln -sf dash root/usr/bin/sh
echo 'hosts: files dns' >root/etc/nsswitch.conf

pack() { tar --create --owner=0 --group=0 --numeric-owner --sort=name --mtime=@0 "$@"; }
pack --directory root --file layer.tar .
cat >config.json <<JSON
{"os": "linux", "architecture": "$(dpkg --print-architecture | sed s/ppc64el/ppc64le/)", "config": {},
 "rootfs": {"type": "layers", "diff_ids": ["sha256:$(sha256sum <layer.tar | cut -c-64)"]}}
JSON
echo '[{"Config": "config.json", "Layers": ["layer.tar"]}]' >manifest.json
pack --file base.tar manifest.json config.json layer.tar
install -D -m 644 base.tar "$archive"
