# shellcheck shell=bash
# Sourced by the scripts in the repository's root. Puts the programs they name on
# the PATH: the machine's own if it has them, or else pinned conda-forge builds, kept in .tools/.

KUBERNETES=1.34.3

# package_of PROGRAM: prints the conda-forge package that holds it.
package_of() {
  case $1 in
    java) echo openjdk=25.0.2 ;;
    mvn) echo maven=3.9.16 ;;
    etcd) echo etcd=3.4.16 ;;
    kube-apiserver | kube-controller-manager | kube-scheduler) echo kubernetes-server=$KUBERNETES ;;
    kubeadm) echo kubernetes-node=$KUBERNETES ;;
    kubectl) echo kubernetes-client=$KUBERNETES ;;
    helm) echo kubernetes-helm=4.2.0 ;;
    prometheus) echo prometheus=2.34.0 ;;
    bwrap) echo bubblewrap=0.11.1 ;;
    shellcheck) echo shellcheck=0.11.0 ;;
    actionlint) echo actionlint=1.7.12 ;;
    ruff) echo ruff=0.16.9 ;;
  esac
}

# fetch PROGRAM [INSTALLER OPTION...]: sets $prefix to a folder that holds PROGRAM's package.
fetch() {
  local package installer
  package=$(package_of "$1")
  prefix=$PWD/.tools/${package/=/-}
  [[ -e $prefix/.complete ]] && return
  installer=$(type -P micromamba || type -P mamba || type -P conda) || {
    echo "$1 is missing. Install $package and put it on the PATH," \
      "or install micromamba, mamba or conda, and this script will fetch it." >&2
    exit 1
  }
  echo "Installing $package into .tools/" >&2
  rm -rf "$prefix"
  "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "${@:2}" "$package" >&2
  touch "$prefix/.complete"
}

# need PROGRAM...: makes sure that each is on the PATH.
need() {
  local program
  for program; do
    if ! type -P "$program" >/dev/null; then
      fetch "$program"
      PATH=$PATH:$prefix/bin
    fi
  done
}

# conda-forge's Prometheus lacks promtool. Unpacking Debian's, unlike installing it, starts no service.
need_promtool() {
  local package=prometheus prefix=$PWD/.tools/promtool
  type -P promtool >/dev/null && return
  if [[ ! -x $prefix/usr/bin/promtool ]]; then
    type -P apt-get >/dev/null || {
      echo "promtool is missing. It comes with Prometheus: install that, and put it on the PATH." >&2
      exit 1
    }
    echo "Unpacking promtool into .tools/" >&2
    ((EUID != 0)) || apt-get -qq update
    # Newer releases give it a package of its own.
    [[ $(apt-cache show promtool 2>/dev/null) != *Filename:* ]] || package=promtool
    mkdir -p "$prefix"
    (cd "$prefix" && apt-get -qq download $package && dpkg-deb --extract ./*.deb . && rm ./*.deb)
  fi
  PATH=$PATH:$prefix/usr/bin
}

need_native_image() {
  type -P native-image >/dev/null && return
  echo "native-image is not on the PATH. Install GraalVM 25 or Mandrel 25, with gcc and zlib's headers." >&2
  exit 1
}

is_jdk_25() {
  [[ -x $1/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."]' "$1/release"
}

# Sets JAVA_HOME and the PATH. The formatter runs inside Maven, so Maven itself must be on 25.
need_java_and_maven() {
  local home on_path
  on_path=$(readlink -f "$(type -P javac)" || true)
  for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    is_jdk_25 "$home" && break
  done
  if ! is_jdk_25 "$home"; then
    fetch java
    home=$prefix/lib/jvm
  fi
  export JAVA_HOME=$home PATH=$home/bin:$PATH
  if ! type -P mvn >/dev/null; then
    fetch mvn --no-deps # Maven's package would otherwise install a second JDK.
    PATH=$PATH:$prefix/bin
  fi
}
