"""Running commands, and daemons that outlive the command that started them."""

import contextlib
import functools
import os
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import LabError
from .layout import HOST, LOGS, PLUGINS, RUN, STATE, TOOLS, port, write

# Nothing is inherited: a caller's proxy, OS_* or Python settings must not reach the services.
ENVIRONMENT = {
    "PATH": f"/usr/sbin:/usr/bin:/sbin:/bin:{TOOLS}/bin",
    "HOME": str(STATE),
    "LANG": "C.UTF-8",
    "PYTHONPATH": str(PLUGINS),
    "PYTHONWARNINGS": "ignore",
    "PYTHONUNBUFFERED": "1",
    "EVENTLET_NO_GREENDNS": "yes",
    "OPENBLAS_NUM_THREADS": "1",
}
_BEGAN = time.monotonic()


def say(text):
    print(f"[{time.monotonic() - _BEGAN:4.0f} s] {text}\n", end="", flush=True)


def run(*command, env=ENVIRONMENT, cwd="/"):
    """Returns the command's output, or fails with the end of it."""
    words = [str(word) for word in command]
    done = subprocess.run(words, env=env, cwd=cwd, text=True, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise LabError(f"{' '.join(words)[:300]} failed:\n{(done.stdout + done.stderr)[-3000:]}")
    return done.stdout


def wait_for(what, probe, seconds=300, step=0.3):
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        if time.monotonic() > deadline:
            raise LabError(f"not within {seconds} s: {what}")
        time.sleep(step)
    return value


def together(jobs):
    """Runs the jobs side by side, and returns their results in order."""
    with ThreadPoolExecutor(max_workers=32) as pool:
        return [future.result() for future in [pool.submit(job) for job in jobs]]


def once(step):
    """Decorates a set-up step that is skipped once it has succeeded in this lab."""
    marker = STATE / "done" / f"{step.__module__.rsplit('.', 1)[-1]}.{step.__name__}"

    @functools.wraps(step)
    def guarded():
        if not marker.exists():
            step()
            write(marker, "")
            say(f"{marker.name} done")

    return guarded


def listening(name):
    with socket.socket() as probe:
        probe.settimeout(5)
        return probe.connect_ex((HOST, port(name))) == 0


def _identity(pid):
    """Tells a living process from any other that has had, or will have, its pid."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    except (FileNotFoundError, ProcessLookupError):
        return None
    state, start_time = fields[0], fields[19]
    boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return None if state == "Z" else f"{boot}/{start_time}"


class Daemon:
    """A detached process group. It is ready when `probe` says so or, lacking one, once it has logged `banner`."""

    def __init__(self, name, command, *, port_name=None, probe=None, banner=None, env=(), stop_signal=signal.SIGTERM):
        self.name, self.command, self.env = name, [str(word) for word in command], {**ENVIRONMENT, **dict(env)}
        self.port_name, self.probe, self.banner, self.stop_signal = port_name, probe, banner, stop_signal
        self.log, self.record = LOGS / f"{name}.log", RUN / f"{name}.pid"

    def command_line(self):
        return self.command

    def pid(self):
        if not self.record.exists():
            return None
        pid, identity = self.record.read_text().split()
        return int(pid) if _identity(pid) == identity else None

    def healthy(self):
        return bool(self.pid()) and (self.probe is None or self.probe())

    def start(self):
        if self.pid():
            return wait_for(f"{self.name} answers (see {self.log})", self.healthy, 60)
        if self.port_name and listening(self.port_name):
            raise LabError(
                f"{self.name}: port {port(self.port_name)} is taken; a second lab needs its own LAB_PORT_BASE"
            )
        self.log.parent.mkdir(parents=True, exist_ok=True)
        if self.log.exists():
            self.log.replace(self.log.with_suffix(".previous"))
        with self.log.open("ab") as log:
            child = subprocess.Popen(
                self.command_line(),
                env=self.env,
                cwd=STATE,
                start_new_session=True,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        write(self.record, f"{child.pid} {_identity(child.pid)}\n")
        wait_for(f"{self.name} starts (see {self.log})", self._started)
        say(f"{self.name} is up")

    def _started(self):
        text = self.log.read_text(errors="replace")
        if not self.pid():
            raise LabError(f"{self.name} ended; {self.log} closes with:\n{text[-3000:]}")
        return (self.banner is None or self.banner in text) and self.healthy()

    def stop(self):
        if pid := self.pid():
            with contextlib.suppress(ProcessLookupError, LabError):
                os.kill(pid, self.stop_signal)
                wait_for(f"{self.name} stops", lambda: not self.pid(), 20, 0.1)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)  # whatever is left of its own process group
            say(f"{self.name} is down")
        self.record.unlink(missing_ok=True)
