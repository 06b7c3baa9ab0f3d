#!/usr/bin/env bash
# Maven runs this in ccm-app/target, as tarball.sh VERSION. It adds a trimmed Java runtime, a
# start-up cache and the SBOM to dist/, in release/, and packs that.
set -euo pipefail
umask 022

name=openstack-cloud-controller-manager
version=$1
root=$PWD/release/$name-$version
modules=java.logging,java.management,java.naming,java.net.http,java.sql,java.xml
modules+=,jdk.httpserver,jdk.management

add_runtime() {
  if [[ -d $JAVA_HOME/jmods || $("$JAVA_HOME/bin/jlink" --help) == *"run-time image enabled"* ]]; then
    "$JAVA_HOME/bin/jlink" --add-modules $modules --no-header-files --no-man-pages --output "$root/runtime"
    return
  fi
  # conda-forge's JDK is built without what jlink needs.
  echo "jlink cannot trim this JDK, so the package is larger. Temurin 25 makes a small one." >&2
  install -D "$JAVA_HOME/bin/java" "$root/runtime/bin/java"
  cp -RL "$JAVA_HOME"/{conf,legal,lib,release} "$root/runtime"
  rm -rf "$root"/runtime/lib/{src.zip,ct.sym,fonts,server/*.jsa,lib{*awt*,fontmanager,javajpeg,jsound,lcms,splashscreen}.so}
}

# Starts the controller once to record the classes for the start-up cache. Its API server and Keystone
# addresses point at its own secure port, so it loads the TLS, HTTP and JSON code with no other server.
train() {
  local url=https://127.0.0.1:$((11000 + RANDOM % 19000)) pid
  cat >training/kubeconfig <<EOF
current-context: c
contexts: [{name: c, context: {cluster: c, user: c}}]
clusters: [{name: c, cluster: {server: "$url", insecure-skip-tls-verify: true}}]
users: [{name: c, user: {}}]
EOF
  printf '%s\n' '[Global]' "auth-url=$url/v3" tls-insecure=true region=none \
    application-credential-id=none application-credential-secret=none >training/cloud.conf
  env -i OCCM_METADATA_URL="$url" OCCM_JAVA_OPTS="-XX:AOTMode=record -XX:AOTConfiguration=training/classes" \
    "$root/bin/$name" --cloud-provider=openstack --cloud-config=training/cloud.conf \
    --kubeconfig=training/kubeconfig --bind-address=127.0.0.1 --secure-port="${url##*:}" \
    >training/log 2>&1 &
  pid=$!
  for _ in {1..300}; do
    if grep -qs Keystone training/log || ! kill -0 $pid 2>/dev/null; then break; fi
    sleep 0.2
  done
  kill $pid 2>/dev/null || true
  wait $pid || true # It may exit with an error, since there is no cloud to log in to.
  # Cached adapters are machine code, which another processor may not be able to run.
  env -i OCCM_JAVA_OPTS="-XX:AOTMode=create -XX:AOTConfiguration=training/classes \
    -XX:AOTCache=training/cache -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching" \
    "$root/bin/$name" >>training/log 2>&1 || { cat training/log >&2; exit 1; }
  mv training/cache "$root/lib/ccm-app.aot"
}

rm -rf release training
mkdir -p "$root" training
cp -R dist/. ../../{LICENSE,NOTICE} "$root"
rm "$root/conf/build-jdk"
add_runtime

java_version=$(sed -n 's/^JAVA_VERSION="\(.*\)"/\1/p' "$root/runtime/release")
runtime='{"type": "platform", "name": "openjdk", "version": "'$java_version'", "purl": "pkg:generic/openjdk@'$java_version'"},'
sed '/^  "components" : \[/a\    '"$runtime" bom.json >"$root/sbom.cdx.json"

# The cache is valid only while the jars keep their times, so fix those first.
find "$root" -exec touch -h -d 2026-01-01T00:00:00Z {} +
train
chmod -R u+w,a+rX "$root"
tar --create --gzip --owner=0 --group=0 --numeric-owner --sort=name --directory release \
  --file "$name-$version-linux-$(uname -m).tar.gz" "$name-$version"
