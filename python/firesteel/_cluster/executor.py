"""The Ray actor under which an executor's JVM lives. `ExecutorMain.java` is the other side."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Mapping
from typing import Any

import ray

import firesteel
from firesteel._cluster.sizing import Size, Unavailable
from firesteel._gateway.process import java_command


class Executor:
    def run(
        self, identity: Mapping[str, Any], size: Size, java_options: str, version: str, environment: Mapping[str, str]
    ) -> int:
        """Returns the JVM's exit status. The JVM ends when its input does, so it cannot outlive this process."""
        host = ray.util.get_node_ip_address()
        if version != firesteel.__version__:
            raise Unavailable(
                f"The node {host} has Firesteel {firesteel.__version__}, but "
                f"the driver has {version}. Install the same on all."
            )
        os.environ.update(environment)
        options = f"-XX:ActiveProcessorCount={max(2, size.cores)} {java_options}"
        settings = {"spark.driver.memory": f"{size.heap}b", "spark.driver.extraJavaOptions": options}
        with subprocess.Popen(
            java_command(settings, "dev.firesteel.cluster.ExecutorMain"), stdin=subprocess.PIPE
        ) as jvm:
            assert jvm.stdin
            jvm.stdin.write(json.dumps({**identity, "host": host, "cores": size.cores}).encode() + b"\n")
            jvm.stdin.flush()
            return jvm.wait()
