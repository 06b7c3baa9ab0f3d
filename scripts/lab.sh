# shellcheck shell=bash
# Sourced by ./test and ./benchmark, for --lab.

lab=$PWD/e2e/lab/lab

cannot_run_lab() {
  echo "The lab cannot run here: $1. See docs/lab.md." >&2
  exit 1
}

# Installs and starts Epoxy with traffic, and exports its variables. When the script ends the lab
# is stopped, unless it was running before.
start_lab() {
  local program exports
  grep -qs '^ID=debian$' /etc/os-release || cannot_run_lab "it needs Debian"
  ((EUID == 0)) || cannot_run_lab "it needs root"
  for program in python3 micromamba unshare nsenter; do
    type -P "$program" >/dev/null || cannot_run_lab "$program is not on the PATH"
  done
  unshare --net --mount true || cannot_run_lab "it needs network and mount namespaces"
  [[ -c /dev/net/tun ]] || cannot_run_lab "it needs /dev/net/tun"

  export LAB_RELEASE=epoxy LAB_TRAFFIC=1
  "$lab" install >&2
  "$lab" status &>/dev/null || trap '"$lab" down >&2' EXIT
  "$lab" up >&2
  exports=$("$lab" env)
  eval "$exports"
}

# lab_id KEY: prints the ID of something that the lab was seeded with.
lab_id() {
  python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1" <"$LAB_DIR/ids.json"
}
