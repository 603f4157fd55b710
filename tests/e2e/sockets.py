"""HTTP written by hand, for tests that decide what is sent and read, and when."""
import contextlib
import json
import resource
import signal

from harness import read_reply


def head(target, *headers, method="POST"):
    return "".join(
        f"{line}\r\n" for line in (f"{method} {target} HTTP/1.1", "Host: localhost", *headers, "")
    ).encode()


def exchange(server, data):
    with server.connect() as connection:
        connection.sendall(data)
        return read_reply(connection)


@contextlib.contextmanager
def paused(server):
    """What is sent meanwhile reaches the server all at once."""
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def post(target, body, *headers):
    data = json.dumps(body).encode()
    return head(target, f"Content-Length: {len(data)}", *headers) + data


def connect_many(stack, server, count):
    return [stack.enter_context(server.connect()) for _ in range(count)]


def read_until(connection, mark):
    received = b""
    while mark not in received:
        more = connection.recv(4096)
        assert more, received
        received += more


def bearer(secret):
    return f"Authorization: Bearer {secret}"


def allow_most_open_files():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
