"""A real PostgreSQL of the tests' own. It listens only on a socket in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from uuid import uuid4

import pytest


def _folder_of_programs():
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if found is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("PostgreSQL is not installed. On Debian, run: apt-get install postgresql")
    return Path(found).resolve().parent


@pytest.fixture(scope="session")
def postgres_server():
    """The folder of a running server's socket."""
    programs = _folder_of_programs()
    owner = "postgres" if os.name == "posix" and os.geteuid() == 0 else None  # It refuses root.
    # pytest's own folders are closed to other users, and too long for the name of a socket.
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, owner)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=owner, cwd=folder, stdout=subprocess.DEVNULL)

        run("initdb", "--username=tester", "--auth=trust", "--encoding=UTF8", "--no-locale", "-N")
        options = f"-k {folder} -c listen_addresses= -c fsync=off"
        run("pg_ctl", "start", "--wait", "--log", f"{folder}/log", "--options", options)
        try:
            yield folder
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture
def postgres(postgres_server):
    """The connection string of a new, empty database."""
    import psycopg

    server, name = f"host={postgres_server} user=tester", f"test_{uuid4().hex}"
    with psycopg.connect(f"{server} dbname=postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server} dbname={name}"
