#!/usr/bin/env bash
# Maven runs this in ccm-app/target before Jib. Debian's slim image trusts no CA, and this machine's
# bundle may hold private ones, so the image gets the JDK's public roots.
set -euo pipefail

mkdir -p image/certs
"$JAVA_HOME/bin/keytool" -list -rfc -cacerts -storepass changeit | tr -d '\r' |
  sed -n '/BEGIN CERTIFICATE/,/END CERTIFICATE/p' >image/certs/ca-certificates.crt
