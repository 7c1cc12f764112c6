"""A real PostgreSQL server of the tests' own, on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from core.storage.postgres import Postgres

from .support import free_port


def programs():
    """The folder that holds `initdb`, which Debian keeps off the PATH; None if there is none."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).resolve().parent if found else None


class Cluster:
    def __init__(self):
        # PostgreSQL refuses to run as root, and nobody else may reach root's temporary folder.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="stet-", dir=self._user and "/tmp"))
        self.port = free_port()
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-U", "stet", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        self.ask("postgres", "CREATE DATABASE migrated")
        Postgres(self.url("migrated"))._pool.close()

    def _run(self, program, *args):
        command = [programs() / program, "-D", self.folder / "data", *args]
        subprocess.run(command, user=self._user, cwd=self.folder, check=True, capture_output=True)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, database):
        return f"postgresql://stet@127.0.0.1:{self.port}/{database}"

    def ask(self, database, sql):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def create(self, template="migrated"):
        """The name of a new database; from `template1`, one that Stet has never seen."""
        name = f"test_{secrets.token_hex(4)}"
        self.ask("postgres", f"CREATE DATABASE {name} TEMPLATE {template}")
        return name

    def drop(self, name):
        self.ask("postgres", f"DROP DATABASE {name} WITH (FORCE)")
