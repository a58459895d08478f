"""A real Ray cluster on the hosts of `hosts.sh`: a head without CPUs, and two workers."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from firesteel.sql import SparkSession

HOSTS = os.environ.get("FIRESTEEL_HOSTS")
collect_ignore_glob = [] if HOSTS else ["*.py"]


class Cluster:
    """The workers are hosts 2 and 3."""

    def __init__(self, home):
        self.nodes = {}
        # No usage reports, and with this file no question to a cloud's metadata service.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        self.environment = os.environ | {
            "HOME": home,
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_TMPDIR": home,
            "RAY_health_check_period_ms": "1000",
            "RAY_health_check_timeout_ms": "3000",
        }

    def start(self, host):
        role = ["--head", "--num-cpus=0"] if host == 1 else ["--address=10.77.0.1:6379", "--num-cpus=2"]
        sizes = [
            "--num-gpus=0",
            f"--memory={4 << 30}",
            f"--object-store-memory={80 << 20}",
            f"--min-worker-port={10000 * host + 2}",
            f"--max-worker-port={10000 * host + 999}",
        ]
        ray = [
            sys.executable,
            "-m",
            "ray.scripts.scripts",
            "start",
            "--block",
            "--disable-usage-stats",
            f"--node-ip-address=10.77.0.{host}",
        ]
        self.nodes[host] = subprocess.Popen(
            ["ip", "netns", "exec", f"{HOSTS}-{host}", *ray, *role, *sizes],
            # The head would look for a route to a public address, although it is told its own.
            env=self.environment | {"PYTHONUNBUFFERED": "1", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": str(int(host > 1))},
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        assert any("block forever" in line for line in self.nodes[host].stdout), "Ray did not start"

    def stop(self, host):
        node = self.nodes.pop(host)
        node.terminate()
        node.communicate()

    def plug(self, host, state):
        subprocess.run(["ip", "link", "set", f"port{host}", state], check=True)

    def renew(self, host):
        """Brings a host that was cut off back as a new node."""
        self.plug(host, "up")
        self.stop(host)
        self.start(host)

    def session(self, **settings):
        sizes = {
            "spark.executor.instances": 2,
            "spark.executor.cores": 1,
            "spark.executor.memory": "1g",
            "spark.network.timeout": "5s",
        }
        return SparkSession.builder.master("ray").config(map=sizes | settings).getOrCreate()

    def executors(self, spark, count=2):
        """The process of each, by its host and its id, once there are so many."""
        for _ in range(600):
            found = spark.sparkContext._jsc.executorProcesses()
            del found["localhost:driver"]
            if len(found) >= count:
                return found
            time.sleep(0.1)
        raise AssertionError("an executor was not replaced")

    def kill(self, process):
        os.kill(process, signal.SIGKILL)


@pytest.fixture(scope="module")
def cluster():
    home = tempfile.mkdtemp()  # short, for the sake of Ray's sockets
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_AUTH_MODE", "token")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(32))
        cluster = Cluster(home)
        patch.setenv("RAY_ADDRESS", "10.77.0.1:6379")
        patch.setenv("RAY_TMPDIR", home)
        try:
            for host in (1, 2, 3):
                cluster.start(host)
            yield cluster
        finally:
            for host in sorted(cluster.nodes, reverse=True):
                cluster.stop(host)
            shutil.rmtree(home, ignore_errors=True)
