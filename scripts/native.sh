#!/usr/bin/env bash
# Maven runs this in ccm-app/target. It compiles the jars of dist/ into native/, unless the binary
# there was made from the same jars by the same builder, since a build takes many minutes.
set -euo pipefail

binary=native/openstack-cloud-controller-manager
inputs=$(native-image --version && sha256sum dist/lib/*.jar)
[[ -x $binary && -f native/inputs && $inputs == "$(<native/inputs)" ]] && exit

rm -rf native
mkdir native
# The binary keeps the builder's encoding for file names and arguments.
LC_ALL=C.UTF-8 native-image -cp "$(printf '%s:' dist/lib/*.jar | sed 's/:$//')" -o $binary occm.app.Main
echo "$inputs" >native/inputs
