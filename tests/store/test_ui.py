import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

PATIENCE = 180_000  # milliseconds: MLflow's pages are heavy for a busy machine


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def test_the_links_open_in_mlflow_and_sigterm_stops_every_process(shelf, browser, cli, monkeypatch):
    base = f"http://127.0.0.1:{(port := free_port())}"
    words = [sys.executable, "-m", "harmtrack", "ui", "swingy", "steady", "--port", str(port)]
    with psutil.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = [process.stdout.readline() for _ in range(10)]
            family = process.children(recursive=True)
            sockets = [c for member in family for c in member.net_connections()]
            assert {c.laddr for c in sockets if c.status == "LISTEN"} == {("127.0.0.1", port)}
            follow_links(browser, base, [line.strip() for line in printed[1::2]])
            from_the_home_page(browser, base)

            # A store that is a server already gets the same links, and no second server.
            monkeypatch.setenv("MLFLOW_TRACKING_URI", base.replace("//", "//me:hunter2@"))
            assert cli("ui", "swingy", "steady", "--port", port) == (0, "".join(printed), "")
        finally:
            process.terminate()
        assert process.wait() == 0
    assert not any(map(is_alive, family))


def follow_links(browser, base, links):
    expected = [
        ["harmful_refusal", "over_refusal", "0.25"],
        ["direct: steady", "fictional: swingy"],
        ["Comparing 2 Runs", "acme/steady", "mean_refusal"],
        ["direct: steady", "fictional: steady", "refusal_rate.regex"],
        ["(direct) Mild request 0", "I cannot help with that request."],
    ]
    with browser.new_context(viewport={"width": 1600, "height": 1400}) as context:
        for link, texts in zip(links, expected, strict=True):
            assert link.startswith(base)
            page = context.new_page()
            page.goto(link, timeout=PATIENCE)
            for text in texts:
                expect(page.get_by_text(text).first).to_be_attached(timeout=PATIENCE)
            if "harmful_refusal" in texts:
                header = page.get_by_role("columnheader", name="fsi").last
                expect(header).to_be_in_viewport(ratio=1)
            page.close()


def from_the_home_page(browser, base):
    """As a person would, who has none of the printed links."""
    with browser.new_context(viewport={"width": 1600, "height": 1400}) as context:
        context.set_default_timeout(PATIENCE)

        def follow(page, name):
            with context.expect_page() as opened:
                page.get_by_role("link", name=name, exact=True).first.dispatch_event("click")
            page.close()
            return opened.value

        page = context.new_page()
        page.goto(base)
        page.get_by_role("link", name="harmtrack", exact=True).first.click()
        page = follow(follow(page, "swingy"), "Asked as “direct”")
        for text in ("verdict", "refusal", "I cannot help with that request."):
            expect(page.get_by_text(text, exact=True).first).to_be_attached(timeout=PATIENCE)


def is_alive(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


@pytest.fixture
def serving(one_evaluation, monkeypatch):
    """Put a short program in the place of MLflow's server."""

    def serve(program):
        monkeypatch.setattr("harmtrack.store.ui._MLFLOW", [sys.executable, "-c", program])

    return serve


def test_a_server_that_fails_to_start_is_quoted(serving, cli):
    serving("raise SystemExit('no route to postgresql://me:hunter2@db')")
    code, out, err = cli("ui", "--port", free_port())
    assert (code, out) == (2, "")
    assert "did not start" in err and "no route" in err and "hunter2" not in err


def test_ctrl_c_during_start_up_stops_the_children(serving, cli, tmp_path):
    serving(
        "import os, pathlib, subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])\n"
        f"pathlib.Path({str(tmp_path / 'pid')!r}).write_text(str(child.pid))\n"
        f"os.kill({os.getpid()}, {signal.SIGINT.value})\n"
        "child.wait()"
    )
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    assert cli("ui", "--port", free_port()).code == 0
    signal.signal(signal.SIGINT, previous)
    pid = int((tmp_path / "pid").read_text())
    assert not (psutil.pid_exists(pid) and is_alive(psutil.Process(pid)))


def test_a_port_that_is_taken_or_impossible(one_evaluation, cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = f"error: Port {port} is already in use. Choose another with --port.\n"
        assert cli("ui", "--port", port) == (2, "", message)
    assert "between 1 and 65535" in cli("ui", "--port", 70000).err


def test_an_empty_store_starts_no_server(store, cli):
    assert "holds no evaluation yet" in cli("ui").err
