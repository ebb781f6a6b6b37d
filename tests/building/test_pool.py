import os
import signal
import sys

import pytest

from workbench.building.pool import local_workers


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signal masks")
def test_a_starting_worker_takes_no_notice_of_ctrl_c():
    with local_workers(1) as pool:
        answer = pool.submit(os.getpid)
        [worker] = pool._processes
        os.kill(worker, signal.SIGINT)
        assert answer.result() == worker
