"""A GTP controller."""
import shutil
import subprocess

from harness import BINARY, PATIENCE, environment

GNUGO = shutil.which("gnugo") or "/usr/games/gnugo"


class Engine:
    def __init__(self, *command):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment()
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == 0

    def send(self, command):
        """The whole response, without the blank line that ends it."""
        print(command, file=self.process.stdin, flush=True)
        lines = []
        while (line := self.process.stdout.readline()) != "\n":
            assert line, "the engine has gone"
            lines.append(line)
        return "".join(lines).rstrip()

    def __call__(self, *commands):
        """The result of the last command. Each must succeed."""
        for command in commands:
            response = self.send(command)
            assert response.startswith("="), (command, response)
        return response[1:].strip()


def referee(*flags):
    return Engine(BINARY, "gtp", *flags)


def gnugo(*flags):
    return Engine(GNUGO, "--mode", "gtp", *flags)
