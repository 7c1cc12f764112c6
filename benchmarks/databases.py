"""Running a benchmark on each kind of database."""

from collections.abc import Iterator
from contextlib import closing

from tests.postgres import Cluster


class Databases:
    def __init__(self, name: str, cluster: Cluster | None = None) -> None:
        self.name, self._cluster = name, cluster

    def new(self) -> dict[str, str]:
        """The setting for an empty library."""
        cluster = self._cluster
        return {"STET_DATABASE_URL": cluster.url(cluster.create()) if cluster else ""}


def both() -> Iterator[Databases]:
    yield Databases("SQLite")
    with closing(Cluster()) as cluster:
        yield Databases("PostgreSQL", cluster)
