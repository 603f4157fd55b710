"""A PostgreSQL server of one's own, on a Unix socket in a temporary folder.

As a program it runs a command with $SHINPAN_TEST_DATABASE set to such a server:
postgresql.py [--fsync] COMMAND...
"""
import glob
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

AS_OWNER = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}


def program(name):
    """Debian keeps the server's programs off the PATH. None if it is not installed."""
    return shutil.which(name) or max(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"), default=None)


class Postgresql:
    """A context manager. `fsync` matters only to benchmarks, since no test cuts the power."""

    def __init__(self, fsync=False):
        self.folder = Path(tempfile.mkdtemp(prefix="shinpan-pg-"))
        self.url = f"postgresql:///postgres?host={self.folder}&user=shinpan"
        self._options = f"-k {self.folder} -c listen_addresses='' -c fsync={fsync} -c max_connections=300"

    def _run(self, name, *words, check=True):
        subprocess.run(
            [program(name), "-D", self.folder / "data", *words],
            check=check,
            cwd="/",
            stdout=subprocess.DEVNULL,
            **AS_OWNER,
        )

    def start(self):
        self._run("pg_ctl", "-l", self.folder / "log", "-w", "-o", self._options, "start")

    def crash(self):
        """Stops it with no checkpoint, so that the next start must recover."""
        self._run("pg_ctl", "-m", "immediate", "-w", "stop")

    def __enter__(self):
        if AS_OWNER:
            shutil.chown(self.folder, "postgres")
        self._run("initdb", "-A", "trust", "-U", "shinpan", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *failure):
        self._run("pg_ctl", "-m", "immediate", "-w", "stop", check=False)
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    is_durable = sys.argv[1] == "--fsync"
    with Postgresql(is_durable) as server:
        settings = {**os.environ, "SHINPAN_TEST_DATABASE": server.url}
        status = subprocess.run(sys.argv[1 + is_durable :], env=settings, close_fds=False).returncode
    sys.exit(status)
