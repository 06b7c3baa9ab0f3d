"""The Debian 13 tree that holds Epoxy's programs. Zed's are the host's own."""

from .layout import EPOXY, IN_TREE, LOGS, ROOT, RUN, STATE, STOCK, TOOLS

# The mounts are private to the command and end with it. The lab's folders keep their paths inside;
# Octavia also puts files in /tmp and /run/octavia, whatever it is told.
_ENTER = """set -e
root=$1 state=$2 stock=$3 run=$4 logs=$5 tools=$6
shift 6
share() { mkdir -p "$1" "$root$2"; mount --rbind "$1" "$root$2"; }
share "$state/tmp" /tmp
share "$run" /run/octavia
for folder in /dev /proc "$state" "$stock" "$logs" "$tools"; do share "$folder" "$folder"; done
export LAB_DIR="${root%/*}" LAB_IN_TREE=1
exec chroot "$root" "$@"
"""


def inside(*command):
    """The command line that runs one of the release's programs, under the pid that it is started with."""
    entry = ["unshare", "--mount", "sh", "-c", _ENTER, "enter", ROOT, STATE, STOCK, RUN, LOGS, TOOLS]
    return [*(entry if EPOXY and not IN_TREE else []), *command]
