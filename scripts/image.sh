#!/usr/bin/env bash
# Maven runs this in ccm-app/target after tarball.sh, as image.sh VERSION. It writes an OCI archive
# with no base image: the shell and the C library that the launcher needs are this machine's.
set -euo pipefail
umask 022

name=openstack-cloud-controller-manager
version=$1
reference=localhost/$name:$version
release=$PWD/release/$name-$version
architecture=$(uname -m | sed 's/x86_64/amd64/; s/aarch64/arm64/')

# take FILE [PLACE]: copies one of this machine's files, and tells scanners which package it is from.
take() {
  local package real
  real=$(realpath "$1")
  install -D "$1" "system${2:-$1}"
  if package=$(dpkg-query --search "*${real#/usr}" 2>/dev/null); then
    package=${package%%: *}
    mkdir -p system/var/lib/dpkg/status.d
    dpkg-query --status "$package" >"system/var/lib/dpkg/status.d/${package%:*}"
    install -D -m 644 "/usr/share/doc/${package%:*}/copyright" "system/usr/share/doc/${package%:*}/copyright"
  fi
}

# store FILE MEDIA_TYPE: moves a file among the blobs, and prints the fields of its descriptor.
store() {
  local digest
  digest=$(sha256sum <"$1" | cut -c-64)
  printf '"mediaType": "application/vnd.oci.image.%s", "digest": "sha256:%s", "size": %d' \
    "$2" "$digest" "$(wc -c <"$1")"
  mv "$1" "oci/blobs/sha256/$digest"
}

digest_in() { grep -o 'sha256:[0-9a-f]*' <<<"$1"; }
path_in() { echo "blobs/$(digest_in "$1" | tr : /)"; }
# The time is the one that tarball.sh gave the jars, and that the start-up cache expects.
pack() { tar --create --owner=0 --group=0 --numeric-owner --sort=name --mtime=2026-01-01T00:00:00Z "$@"; }

rm -rf image
mkdir -p image/{system/{bin,etc/ssl/certs,tmp},app/opt,oci/blobs/sha256}
cd image

take /bin/sh
take "$(type -P readlink)" /bin/readlink
LD_LIBRARY_PATH=$release/runtime/lib/server ldd system/bin/* "$release"/runtime/{bin/java,lib/*.so,lib/server/*.so} |
  awk -v own="$release" '/^\t/ && match($0, /\/[^ ]+/) && !index($0, own) { print substr($0, RSTART, RLENGTH) }' |
  sort -u | while read -r library; do take "$library"; done
install -m 644 /etc/os-release system/etc/
echo 'hosts: files dns' >system/etc/nsswitch.conf
# The JDK's public roots, since this machine's bundle may hold private ones.
"$JAVA_HOME/bin/keytool" -list -rfc -cacerts -storepass changeit | tr -d '\r' |
  sed -n '/BEGIN CERTIFICATE/,/END CERTIFICATE/p' >system/etc/ssl/certs/ca-certificates.crt
chmod 1777 system/tmp
ln -s "../opt/occm/bin/$name" "system/bin/$name"
cp -R "$release" app/opt/occm

pack --directory system --file system.tar .
pack --directory app --file app.tar .
# No entry point, so that the binary may come first in either `command` or `args`.
cat >config.json <<EOF
{"os": "linux", "architecture": "$architecture",
 "config": {"User": "1001", "Env": ["PATH=/bin"], "Cmd": ["/bin/$name"], "WorkingDir": "/",
  "Labels": {"org.opencontainers.image.version": "$version", "org.opencontainers.image.licenses": "Apache-2.0"}},
 "rootfs": {"type": "layers",
  "diff_ids": ["sha256:$(sha256sum <system.tar | cut -c-64)", "sha256:$(sha256sum <app.tar | cut -c-64)"]}}
EOF
gzip --no-name system.tar app.tar
config=$(store config.json config.v1+json)
system=$(store system.tar.gz layer.v1.tar+gzip)
app=$(store app.tar.gz layer.v1.tar+gzip)
cat >manifest.json <<EOF
{"schemaVersion": 2, "mediaType": "application/vnd.oci.image.manifest.v1+json",
 "config": {$config}, "layers": [{$system}, {$app}]}
EOF
cat >oci/index.json <<EOF
{"schemaVersion": 2, "manifests": [{$(store manifest.json manifest.v1+json),
 "annotations": {"io.containerd.image.name": "$reference", "org.opencontainers.image.ref.name": "$version"}}]}
EOF
echo '{"imageLayoutVersion": "1.0.0"}' >oci/oci-layout
# For `docker load`.
cat >oci/manifest.json <<EOF
[{"RepoTags": ["$reference"], "Config": "$(path_in "$config")", "Layers": ["$(path_in "$system")", "$(path_in "$app")"]}]
EOF
pack --directory oci --file "../$name-$version-image.tar" oci-layout index.json manifest.json blobs
