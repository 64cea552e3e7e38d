"""Whatever else happens, a call gets its own answer or an error, and no process is left behind."""

import multiprocessing
import os
import shutil
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import joblib
import numpy as np
import podium_bench as podium
import pytest

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

# Minutes of work for Node, in one piece.
SLOW = """
import numpy as np
def slow():
    labels = np.zeros(3_000_000, bool)
    labels[::200_000] = True
    scores = np.random.rand(len(labels))
    print("ready", flush=True)
    podium.get_metrics(scores, labels, slidingWindow=100_000, thre=60_000)
"""


def echo(number):
    """A call whose answer is its number, and which needs several writes to the pipe."""
    ones = np.ones(150_000)
    return podium.score_imputation(ones, ones + number, ones)["mae"]


def stat(pid):
    """A process's state and its parent's id."""
    try:
        state, parent, *_ = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return state, int(parent)
    except OSError:
        return "Z", 0


def below(pid):
    own = [int(each) for each in os.listdir("/proc") if each.isdigit() and stat(each)[1] == pid]
    return [each for child in own if stat(child)[0] != "Z" for each in [child, *below(child)]]


def command_of(pid):
    try:
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:
        return b""


def nodes(pid):
    return [each for each in below(pid) if b"bridge/main.js" in command_of(each)]


def until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def all_end(pids):
    assert pids
    until(lambda: all(stat(pid)[0] == "Z" for pid in pids))


def busy_node(process):
    assert process.stdout.readline() == "ready\n"
    until(lambda: nodes(process.pid))
    time.sleep(0.5)
    return nodes(process.pid)


def test_threads_share_one_process():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(echo, range(60))) == list(range(60))
    assert len(nodes(os.getpid())) == 1


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_children_have_their_own_even_when_forked_in_mid_call(method):
    stop, wrong = threading.Event(), []

    def hammer():
        while not stop.is_set():
            wrong.extend({echo(99)} - {99})

    with ThreadPoolExecutor(1) as thread:
        hammering = thread.submit(hammer)
        try:
            with multiprocessing.get_context(method).Pool(2) as pool:
                assert pool.map_async(echo, range(20), 1).get(60) == list(range(20))
                theirs = [node for worker in multiprocessing.active_children() for node in nodes(worker.pid)]
        finally:
            stop.set()
        hammering.result()
    assert not wrong
    all_end(theirs)


def test_arrays_cross_the_pipe_where_there_is_no_file_in_memory(start):
    process = start("""
        import os, numpy
        del os.memfd_create
        ones = numpy.ones(150_001)
        print(podium.score_imputation(ones, ones + 3, ones > 0)["mae"])
    """)
    assert process.communicate() == ("3.0\n", "")


def test_joblib():
    assert joblib.Parallel(2)(joblib.delayed(echo)(number) for number in range(10)) == list(range(10))
    joblib.externals.loky.get_reusable_executor().shutdown()


def test_a_killed_node_is_replaced():
    echo(0)
    for pid in nodes(os.getpid()):
        os.kill(pid, signal.SIGKILL)
    assert echo(1) == 1

    def killing(train, test):
        for pid in nodes(os.getpid()):
            os.kill(pid, signal.SIGKILL)
        return test[:, 0]

    with pytest.raises(RuntimeError, match="ended with status -9"):
        podium.run("anomaly-demo", killing)
    assert echo(2) == 2


def test_ctrl_c_in_a_function_ends_the_run():
    def interrupted(train, test):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        podium.run("anomaly-demo", interrupted)
    assert echo(3) == 3


def test_ctrl_c_in_mid_call_leaves_no_answer_behind(start):
    process = start(
        SLOW
        + """
try:
    slow()
except KeyboardInterrupt:
    print(podium.score_imputation([1], [8], [1], metrics="mae"))
"""
    )
    pids = busy_node(process)
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate(timeout=30) == ("{'mae': 7.0}\n", "")
    all_end(pids)


def test_a_busy_node_ends_with_a_killed_python(start):
    process = start(SLOW + "slow()")
    pids = busy_node(process)
    process.kill()
    all_end(pids)


def test_node_ends_even_if_python_ended_before_it_had_started(start, tmp_path):
    Path("node").write_text(f'#!/bin/sh\n[ "$1" = --version ] || sleep 2\nexec {shutil.which("node")} "$@"\n')
    Path("node").chmod(0o755)
    process = start(SLOW + "slow()", PATH=f"{tmp_path}:{os.environ['PATH']}")
    pids = busy_node(process)
    process.kill()
    all_end(pids)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_running_program_ends_with_python(start, ending):
    Path("sleeper.py").write_text("import time\ndef detect(train, test):\n    time.sleep(600)\n")
    process = start("podium.run('anomaly-demo', 'sleeper.py', jobs=1)")
    # Node, bubblewrap, the host and the case's own process.
    until(lambda: len(below(process.pid)) >= 4)
    pids = below(process.pid)
    process.send_signal(ending)
    all_end(pids)


def test_no_program_inherits_the_file_that_carries_arrays(start):
    Path("lister.py").write_text(
        "import os\ndef detect(train, test):\n"
        "    assert not any(os.path.exists(f'/proc/self/fd/{n}') for n in range(40, 60))\n    return test[:, 0]\n"
    )
    process = start("""
        files = [open(__file__) for _ in range(40)]
        podium.get_metrics([1, 2], [0, 1])
        print(podium.run("anomaly-demo", "lister.py", case="periodic-mean-1").cases["status"][0])
    """)
    assert process.communicate() == ("ok\n", "")


def test_without_a_recent_node_the_message_says_how_to_get_one(start, tmp_path):
    _, error = start("podium.get_metrics([1, 2], [0, 1])", PATH=str(tmp_path)).communicate()
    assert "no node on PATH" in error and "conda install -c conda-forge nodejs" in error and "apt install" in error
    Path("node").write_text("#!/bin/sh\necho v18.20.4\n")
    Path("node").chmod(0o755)
    _, error = start("podium.get_metrics([1, 2], [0, 1])", PATH=str(tmp_path)).communicate()
    assert "needs Node 20.19 or later" in error and "is v18.20.4" in error
