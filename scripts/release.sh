#!/usr/bin/env bash
# release.sh TAG: builds the images, the tarball, the native binary, the chart and the SBOM into target/release.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

name=openstack-cloud-controller-manager
version=$(sed -n 's|^  <version>\(.*\)</version>|\1|p' pom.xml)
[[ $* == "v$version" ]] || {
  echo "Usage: scripts/release.sh v$version. The tag must be that of the version in pom.xml, and it is \"$*\"." >&2
  exit 2
}
need helm
need_native_image
export OCCM_IMAGE_BASE=${OCCM_IMAGE_BASE:-pinned}
./build --image
# Missing metadata shows only at run time, so the binary that is kept is the one that was tested.
./test --native

rm -rf target/release
mkdir -p target/release
cp ccm-app/target/"$name-$version"-* target/release
cp "ccm-app/target/release/$name-$version/sbom.cdx.json" "target/release/$name-$version-sbom.cdx.json"
cp "ccm-app/target/native/$name" "target/release/$name-$version-linux-$(uname -m)"
helm package manifests/chart --version "$version" --app-version "$version" --destination target/release
cd target/release
sha256sum "$name"-* | tee SHA256SUMS
