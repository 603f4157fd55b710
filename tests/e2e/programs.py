"""Runs the programs that a user of the library or the package has: compilers, make, npm."""
import subprocess

from harness import PATIENCE, environment


def run(*command, env=None, **options):
    """The standard output of a command that must succeed."""
    done = subprocess.run(
        command, capture_output=True, text=True, env=environment(env), timeout=10 * PATIENCE, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
