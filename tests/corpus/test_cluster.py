"""Real Dask schedulers and worker processes, on loopback."""

import os
import socket
import subprocess
import sys

import pytest

from asares.corpus import cluster, reading
from asares.corpus.cluster import Cluster
from asares.corpus.options import ReadOptions
from asares.corpus.reading import open_corpus, read_corpus
from asares.corpus.terms import _count
from asares.errors import AsaresError

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(reading, "SHARD_WORDS", 500)


@pytest.fixture
def scheduler(tmp_path):
    """The address of a scheduler, and its two worker processes."""
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address, "--no-nanny"]
        command += ["--nthreads=1", "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        workers = [subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            cluster._client(Cluster(scheduler=local.scheduler_address)).wait_for_workers(2, timeout=120)
            yield local.scheduler_address, workers
            cluster._client(Cluster(scheduler=local.scheduler_address)).close()
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_the_output_is_the_same_when_a_worker_is_killed_midway(handbook, scheduler, write, toy_model, monkeypatch):
    address, workers = scheduler
    results = open_corpus(handbook, ReadOptions(scheduler=address)).map(_count)
    first = [next(results) for _ in range(5)]
    workers[0].kill()
    expected = list(open_corpus(handbook).map(_count))
    assert len(expected) > 25
    for found, wanted in zip([*first, *results], expected, strict=True):
        assert sorted(found[0].rows()) == sorted(wanted[0].rows())

    here, there = (read_corpus(handbook, ReadOptions(terms="auto", scheduler=each)) for each in (None, address))
    assert here.words.equals(there.words)

    monkeypatch.setattr("asares.corpus.tagging.documents.load_tagger", None)  # so only a worker can tag
    tagged = read_corpus(write("a.txt", "Glue holds far away."), ReadOptions(model=toy_model, scheduler=address))
    assert tagged.words["lemma"].to_list()[:2] == ["glue", "hold"]


def test_a_local_cluster_listens_on_loopback_only():
    local = Cluster(workers=1)
    assert list(local.map(abs, [-1, -2, -3])) == [1, 2, 3]
    client = cluster._client(local)
    (worker,) = client.run(os.getpid).values()
    sockets = [each for pid in (os.getpid(), worker) for each in psutil.Process(pid).net_connections()]
    assert worker != os.getpid()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    client.shutdown()
    cluster._client.cache_clear()


def test_a_scheduler_that_does_not_answer_is_explained(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(AsaresError, match="No Dask scheduler answers"):
            list(Cluster(scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}").map(abs, [1]))


@pytest.mark.parametrize("options", [ReadOptions(workers=0), ReadOptions(workers=2, scheduler="elsewhere")])
def test_contradictory_options_are_refused(options):
    with pytest.raises(AsaresError, match="--workers"):
        Cluster.of(options)
