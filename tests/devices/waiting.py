import time


def eventually(condition, seconds=20.0, pause=0.002):
    """Waits for another thread or process, however busy the machine is."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return outcome
