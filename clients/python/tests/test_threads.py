import multiprocessing
import queue
import threading
import time

from windrow import _threads
from windrow._threads import LingeringThreads


def thread_of_a_task(threads):
    ran = queue.SimpleQueue()
    threads.run(lambda: ran.put(threading.current_thread()))
    return ran.get(timeout=20)


def test_tasks_never_wait_for_each_other_and_idle_threads_end():
    threads, all_running, ran = LingeringThreads("test"), threading.Barrier(5, timeout=20), []
    for _ in range(4):
        threads.run(lambda: (ran.append(threading.current_thread()), all_running.wait()))
    all_running.wait()

    for thread in ran:
        thread.join(20)
    assert [thread.is_alive() for thread in ran] == [False] * 4


def test_no_task_is_lost_when_it_comes_as_a_thread_gives_up(monkeypatch):
    monkeypatch.setattr(_threads, "_IDLE_SECONDS", 1e-5)
    threads = LingeringThreads("test")

    assert all(thread_of_a_task(threads).name == "test" for _ in range(3000))


def test_an_idle_thread_is_used_again_but_not_by_a_forked_process(monkeypatch):
    monkeypatch.setattr(_threads, "_IDLE_SECONDS", 2)
    threads = LingeringThreads("test")
    first = thread_of_a_task(threads)
    while not threads._idle:
        time.sleep(0.001)
    monkeypatch.undo()

    child = multiprocessing.get_context("fork").Process(target=thread_of_a_task, args=(threads,))
    child.start()

    assert thread_of_a_task(threads) is first
    child.join()
    assert child.exitcode == 0
