#!/usr/bin/env bash
# Maven runs this in ccm-app/target after Jib, as image-finish.sh VERSION [-native]. It checks that
# the program can run on the base, and gives Jib's archive its name and the index that `docker load` reads.
set -euo pipefail

name=openstack-cloud-controller-manager
version=$1
variant=${2:-}
runtime=$PWD/release/$name-$version/runtime
programs=("$runtime"/{bin/java,lib/server/libjvm.so,lib/lib{net,nio,zip}.so})
[[ -z $variant ]] || programs=("$PWD/native/$name")
rm -rf image/unpacked
mkdir -p image/unpacked
cd image/unpacked
trap 'chmod -R u+w . && rm -rf "$PWD"' EXIT

tar --extract --file ../jib.tar
manifest=blobs/$(tr : / <../../jib-image.digest)
# The manifest names the configuration first, and then the layers.
mapfile -t blobs < <(grep -o 'sha256:[0-9a-f]*' "$manifest" | sed 's|sha256:|blobs/sha256/|')
layers=("${blobs[@]:1}")

refuse() {
  echo "The base image cannot run the controller: $1." \
    "Choose a base with glibc for $(uname -m), /bin/sh, and /bin as a link to /usr/bin." >&2
  exit 1
}

mkdir root
for layer in "${layers[@]}"; do
  tar --extract --directory root --anchored --exclude={,./,/}{dev,opt/occm} --file "$layer" 2>/dev/null ||
    refuse "its layer $layer cannot be unpacked"
done
[[ -L root/bin && (-L root/usr/bin/sh || -f root/usr/bin/sh) ]] || refuse "it has no shell in a merged /usr"
loader=$(find "$PWD"/root/usr/lib* -maxdepth 2 -type f \( -name 'ld-linux*.so.*' -o -name 'ld64.so.*' \) -print -quit)
[[ $loader ]] || refuse "it has no glibc"
# The base's own loader resolves each library. One that it finds on this machine is missing there.
for file in "${programs[@]}"; do
  found=$("$loader" --inhibit-cache --library-path "${loader%/*}:$runtime/lib/server" --list "$file" 2>&1) ||
    refuse "its glibc does not match ${file##*/} ($found)"
  missing=$(awk -v own="$runtime/" -v base="$PWD/root/" \
    '/=>/ && !index($0, own) && !index($0, base) { print $1 }' <<<"$found" | xargs)
  [[ -z $missing ]] || refuse "it lacks $missing, which ${file##*/} needs"
done

# Jib writes an OCI layout or Docker's, and Docker's classic image store loads only the latter.
printf -v list '"%s", ' "${layers[@]}"
echo "[{\"RepoTags\": [\"localhost/$name:$version$variant\"], \"Config\": \"${blobs[0]}\", \"Layers\": [${list%, }]}]" >manifest.json
tar --append --owner=0 --group=0 --numeric-owner --mode=644 --mtime=@0 --file ../jib.tar manifest.json
mv ../jib.tar "../../$name-$version-image$variant.tar"
