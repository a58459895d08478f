"""`firesteel submit --deploy-mode cluster`: the driver runs on the cluster too, as a Ray job."""

from __future__ import annotations

import asyncio
import shlex
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from firesteel._cluster import NO_RAY


def submit(arguments: list[str], files: list[str]) -> int:
    """Runs `firesteel submit` with `arguments` in a folder that has `files`. Prints its output; gives its status."""
    try:
        from ray.job_submission import JobSubmissionClient
    except ImportError:
        sys.exit(NO_RAY)
    try:
        client = JobSubmissionClient()
    except (ConnectionError, ValueError) as error:
        sys.exit(
            f"Cluster mode needs Ray's dashboard. Run on a node, or set RAY_API_SERVER_ADDRESS to its URL. {error}"
        )
    with tempfile.TemporaryDirectory() as folder:
        for file in map(Path, files):
            (shutil.copytree if file.is_dir() else shutil.copy)(file, Path(folder, file.name))
        command = shlex.join(["python", "-m", "firesteel", "submit", *arguments])
        job = client.submit_job(entrypoint=command, runtime_env={"working_dir": folder})
    try:
        asyncio.run(_print_output(client, job))
    except KeyboardInterrupt:
        client.stop_job(job)
        raise
    status = client.get_job_info(job).driver_exit_code
    return 1 if status is None else int(status)


async def _print_output(client: Any, job: str) -> None:
    async for text in client.tail_job_logs(job):
        print(text, end="", flush=True)
