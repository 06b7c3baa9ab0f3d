# shellcheck shell=bash
# Sourced by ./build and ./test, to tell Jib which base image to use.

DEBIAN_BASE=$PWD/.tools/debian-base.tar

# choose_base pinned|debian|ARCHIVE|REFERENCE: sets the array $base to Maven's options for it.
# shellcheck disable=SC2034 # The caller reads it.
choose_base() {
  case $1 in
    pinned) base=() ;;
    debian)
      scripts/debian-base.sh "$DEBIAN_BASE"
      base=("-Dimage.base=tar://$DEBIAN_BASE")
      ;;
    /* | ./* | ../* | *.tar)
      [[ -f $1 ]] || {
        echo "OCCM_IMAGE_BASE names $1, which is not a file. A relative path starts at $PWD." >&2
        exit 1
      }
      base=("-Dimage.base=tar://$(realpath "$1")")
      ;;
    *) base=("-Dimage.base=$1") ;;
  esac
}

# Tests pull no image unless told to, and make their base only once.
choose_base_for_tests() {
  local made=debian
  [[ ! $DEBIAN_BASE -nt scripts/debian-base.sh ]] || made=$DEBIAN_BASE
  choose_base "${OCCM_IMAGE_BASE:-$made}"
}
