"""Extra time for Octavia's work. It is kept in a file, which the plugins read at each write."""

import json

from . import LabError
from .layout import STATE, write

FILE = STATE / "delays.json"


def slow(writes, boots):
    """makes each of Octavia's writes, and each boot of an amphora, take longer; 0 ends that"""
    delays = {"write": writes, "boot": writes if boots is None else boots}
    if min(delays.values()) < 0:
        raise LabError("a delay cannot be negative")
    write(FILE, json.dumps(delays))


def seconds(kind):
    return json.loads(FILE.read_text())[kind] if FILE.exists() else 0


def clear():
    FILE.unlink(missing_ok=True)
