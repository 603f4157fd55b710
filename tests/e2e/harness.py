"""Runs the program under test, $SHINPAN_BINARY, and talks to it over real HTTP.

If $SHINPAN_TEST_DATABASE is the URL of a PostgreSQL server, each data folder gets its own database there.
"""
import functools
import hashlib
import http.client
import json
import os
import re
import select
import signal
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import openapi

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("SHINPAN_BINARY", str(ROOT / "build" / "shinpan"))
POSTGRESQL = os.environ.get("SHINPAN_TEST_DATABASE")
PATIENCE = 60  # seconds; only a failing test waits this long
SANITIZER_REPORT = re.compile(r"Sanitizer|runtime error:")


def environment(extra=None):
    """The caller's own settings must not reach the program."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SHINPAN_")}
    return {**kept, **(extra or {})}


@functools.cache
def database_flags(data):
    """What a command needs besides `--data` to reach the store of this folder."""
    if not POSTGRESQL:
        return ()
    name = "shinpan_" + hashlib.sha256(f"{os.getpid()} {data}".encode()).hexdigest()[:16]
    subprocess.run(["psql", "-qX", POSTGRESQL, "-c", f"CREATE DATABASE {name}"], check=True)
    return "--database", f"{POSTGRESQL}{'&' if '?' in POSTGRESQL else '?'}dbname={name}"


def shinpan(*words, stdin=None, env=None, cwd=None):
    """Runs one command to its end. Its output is text unless `stdin` is bytes."""
    done = subprocess.run(
        [BINARY, *map(str, words)],
        input="" if stdin is None else stdin,
        capture_output=True,
        text=not isinstance(stdin, bytes),
        env=environment(env),
        cwd=cwd,
        timeout=PATIENCE,
    )
    assert not SANITIZER_REPORT.search(str(done.stderr)), done.stderr
    return done


def wait_until(condition):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


class Reply:
    """`reply["result"]` is a member of its JSON."""

    def __init__(self, response):
        self.status, self.headers, self.body = response.status, response.headers, response.read()
        self.media_type = self.headers.get("Content-Type", "").partition(";")[0]

    @property
    def text(self):
        return self.body.decode()

    @functools.cached_property
    def json(self):
        return json.loads(self.text)

    def __getitem__(self, name):
        assert name in self.json, self
        return self.json[name]

    def __repr__(self):
        return f"<{self.status} {self.body[:600]!r}>"


def read_reply(connection):
    """The next reply on a socket from `Server.connect`."""
    response = http.client.HTTPResponse(connection)
    response.begin()
    return Reply(response)


class Server:
    """`shinpan serve` on a free port. Safe from many threads; each has a connection of its own."""

    def __init__(self, data, *flags, env=None, binary=BINARY, preexec_fn=None, log=None):
        self.data = Path(data)
        flags = [str(flag) for flag in flags]
        if "--database" in flags:  # an empty one asks for SQLite
            url = flags.pop(flags.index("--database") + 1)
            flags.remove("--database")
            database = ("--database", url) if url else ()
        else:
            database = database_flags(self.data)
        self.store_flags = ("--data", str(data), *database)
        self._log = tempfile.TemporaryFile("a+b")
        self._connections = {}
        self.process = subprocess.Popen(
            [binary, "serve", *self.store_flags, *flags],
            stdout=subprocess.PIPE,
            stderr=log or self._log,
            text=True,
            env=environment({"SHINPAN_PORT": "0", **(env or {})}),
            preexec_fn=preexec_fn,
        )
        line = (
            self.process.stdout.readline()
            if select.select([self.process.stdout], [], [], PATIENCE)[0]
            else ""
        )
        found = re.fullmatch(r"listening on (https?)://\S+:(\d+)\n", line)
        if not found:
            self.kill()
            raise AssertionError(f"the server did not start: {line!r}\n{self.log}")
        self.port, self.is_tls = int(found[2]), found[1] == "https"
        self.url = f"{found[1]}://127.0.0.1:{self.port}"
        self._tls = (
            ssl.create_default_context(cafile=flags[flags.index("--tls-cert") + 1]) if self.is_tls else None
        )

    @property
    def admin_key(self):
        return (self.data / "admin.key").read_text().strip()

    @property
    def log(self):
        """All of its standard error so far."""
        return os.pread(self._log.fileno(), os.fstat(self._log.fileno()).st_size, 0).decode(errors="replace")

    def connect(self, source=None):
        """A plain socket, for tests that write HTTP themselves. `source` is another loopback address."""
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE, source and (source, 0))

    def open(self):
        """A new HTTP connection, for tests that stream."""
        if self.is_tls:
            return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=PATIENCE, context=self._tls)
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def forget_connections(self):
        """For a forked process, which must not use its parent's."""
        self._connections = {}

    def _own_connection(self):
        connection = self._connections.setdefault(threading.get_ident(), self.open())
        if connection.sock and readable(connection.sock, 0):  # the server has closed it
            connection.close()
        return connection

    def request(self, method, target, body=None, *, key=None, headers=None, check=True):
        """A dict is sent as JSON. Unless `check` is false, the reply must agree with the OpenAPI file."""
        body = json.dumps(body) if isinstance(body, (dict, list)) else body
        headers = {**({"Authorization": f"Bearer {key}"} if key else {}), **(headers or {})}
        connection = self._own_connection()
        try:
            connection.request(method, target, body.encode() if isinstance(body, str) else body, headers)
            reply = Reply(connection.getresponse())
        except (OSError, http.client.HTTPException):
            connection.close()
            raise
        if check:
            openapi.check_reply(method, target, reply)
        return reply

    get = functools.partialmethod(request, "GET")
    post = functools.partialmethod(request, "POST")
    put = functools.partialmethod(request, "PUT")
    delete = functools.partialmethod(request, "DELETE")

    def metric(self, name):
        """The value of one series, named with its labels; 0 if it is not there yet."""
        found = re.search(rf"^{re.escape(name)} (\S+)$", self.get("/metrics").text, re.MULTILINE)
        return float(found[1]) if found else 0

    def _end(self, signal_number):
        for connection in self._connections.values():
            connection.close()
        self.process.send_signal(signal_number)
        try:
            rest = self.process.communicate(timeout=PATIENCE)[0]
        finally:
            self.process.kill()
        assert not SANITIZER_REPORT.search(self.log), self.log[SANITIZER_REPORT.search(self.log).start() :][
            :8000
        ]
        return rest

    def kill(self):
        """kill -9."""
        self._end(signal.SIGKILL)

    def stop(self):
        """Sends SIGTERM, and fails unless the stop is clean. Does nothing after `stop` or `kill`."""
        if not self.process.stdout.closed:
            assert self._end(signal.SIGTERM) == "", "standard output has only the one line"
            assert self.process.returncode == 0, self.log[-4000:]


def readable(connection, seconds=PATIENCE):
    """Whether the socket has bytes or has been closed, waiting that long for it."""
    watch = select.poll()
    watch.register(connection, select.POLLIN)
    return bool(watch.poll(1000 * seconds))
