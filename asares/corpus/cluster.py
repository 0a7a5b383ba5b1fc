"""Running one function over many items on Dask, with the results in order."""

import atexit
import logging
import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeVar

from asares.corpus.options import ReadOptions
from asares.errors import AsaresError, SetupError
from asares.progress import log

Item = TypeVar("Item")
Result = TypeVar("Result")
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 600  # a batch queue may take minutes to start the first one
_SETTINGS = {
    "worker.multiprocessing-method": "spawn",
    "worker.profile.enabled": False,
    "admin.large-graph-warning-threshold": "1GB",
    # Dask's value makes the system clear fresh pages for every array.
    "nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
}


@dataclass(frozen=True)
class Cluster:
    """A scheduler's address, or else a number of local workers. Nothing is started before the first task."""

    workers: int | None = None
    scheduler: str | None = None

    @classmethod
    def of(cls, options: ReadOptions) -> "Cluster | None":
        if options.workers is not None and options.scheduler:
            raise AsaresError("--workers starts a cluster and --scheduler joins one. Give one of the two.")
        if options.workers is not None and options.workers < 1:
            raise AsaresError("--workers must be 1 or more.")
        return cls(options.workers, options.scheduler) if options.workers or options.scheduler else None

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Only a few items are under way at a time. The scheduler keeps them, so a lost worker's tasks run again."""
        client = _client(self)
        from distributed import KilledWorker

        pending: deque[Any] = deque()
        try:
            if not client.nthreads():
                log.info("Waiting for a worker to join %s", self.scheduler)
                client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            # As bytes, Dask neither searches our values for tasks nor pickles the function again for each item.
            packed = pickle.dumps(function)
            for item in items:
                pending.append(client.submit(_run, packed, pickle.dumps(item), pure=False))
                while len(pending) > 3 * max(1, sum(client.nthreads().values())):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except KilledWorker:
            raise AsaresError("One task stopped several workers in a row. Give each worker more memory.") from None
        except ImportError as error:
            raise SetupError(f"A worker lacks {error.name}. Install the same asares on every machine.") from None
        except OSError as error:
            raise AsaresError(f"The work on the cluster failed ({error}). Check its scheduler and workers.") from None


def _run(function: bytes, item: bytes) -> Any:
    return _unpacked(function)(pickle.loads(item))


# A worker keeps the function of a pass, and with it what its lexicon has looked up.
_unpacked = lru_cache(maxsize=1)(pickle.loads)


@cache
def _client(cluster: Cluster) -> Any:
    """One connection serves every pass over the corpus, until the program ends."""
    try:
        import dask
        import distributed
    except ImportError:
        raise SetupError("--workers and --scheduler need Dask. Install it: pip install 'asares[dask]'") from None
    library: Any = distributed
    dask.config.set({f"distributed.{name}": value for name, value in _SETTINGS.items()})
    if cluster.scheduler:
        try:
            client = library.Client(cluster.scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            message = f"No Dask scheduler answers at {cluster.scheduler}. Start one, and give its tcp://HOST:PORT."
            raise AsaresError(message) from None
    else:
        local = library.LocalCluster(
            n_workers=cluster.workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",  # Dask serves a status page even with no dashboard
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
            memory_limit=None,
            env={"POLARS_MAX_THREADS": str(max(1, (os.cpu_count() or 1) // (cluster.workers or 1)))},
        )
        atexit.register(local.close)
        client = library.Client(local, set_as_default=False)
    atexit.register(client.close)
    return client
