import subprocess
import sys
from contextlib import ExitStack

from distributed import Client

from workbench.building.request import Progress, Report, Request
from workbench.project import Project


def test_a_cluster_that_loses_a_worker_builds_the_same(
    tmp_path, speeches, built_folder, fingerprint, wait_until
):
    found_at = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def start(*arguments):
            common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *common, "--scheduler-file", found_at],
                stderr=subprocess.DEVNULL,
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = {n: start("worker", "--no-nanny", "--nthreads", "1", "--name", n) for n in "ab"}
        client = stack.enter_context(Client(scheduler_file=str(found_at), timeout=60))
        client.wait_for_workers(2, timeout=60)
        names = {at: worker["name"] for at, worker in client.scheduler_info()["workers"].items()}
        project = stack.enter_context(Project.create(tmp_path / "new"))
        build = project.start_build(Request([speeches], scheduler=client.scheduler.address))
        stack.callback(build.cancel)
        busy = wait_until(lambda: [at for at, tasks in client.processing().items() if tasks])
        workers[names[busy[0]]].kill()
        [outcome] = wait_until(lambda: [n for n in build.poll() if not isinstance(n, Progress)])
    assert isinstance(outcome, Report), outcome
    assert fingerprint(tmp_path / "new") == fingerprint(built_folder)
