"""The server's limits and its conduct as an HTTP/1.1 peer, seen through plain sockets on loopback."""

import http.client
import signal
import socket
import time
from contextlib import ExitStack

from serving import EXAM, sit, stock


def connect(server, text=""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(text.encode())
    return connection


def head(path, token, *fields):
    return "\r\n".join([f"POST {path} HTTP/1.1", "Host: x", f"Authorization: Bearer {token}", *fields, "", ""])


def status_of(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    response.read()
    return response.status


def status_after(server, text):
    with connect(server, text) as connection:
        return status_of(connection)


def test_large_requests_are_refused_before_their_body_is_sent(serve):
    server = stock(serve("--max-upload", 1))
    owner, learner = server.owner_token, server.link("ada")["token"]
    upload, sessions = f"{EXAM}/imports?kind=questions", f"{EXAM}/learners/ada/sessions"
    for path, token, size, status in [(upload, owner, 2 ** 20 + 1, 413), (upload, learner, 2 ** 20, 403),
                                      (upload, "none", 2 ** 20, 401), (sessions, learner, 2 ** 14 + 1, 413),
                                      (f"{EXAM}/responses", owner, 2 ** 22 + 1, 413)]:
        assert status_after(server, head(path, token, f"Content-Length: {size}")) == status
    server.post(sessions, "{}".ljust(2 ** 14), token=learner)
    server.post(upload, "x" * 2 ** 23, status=413)  # A client that sends it all regardless still gets the reason.
    chunked = head(sessions, learner, "Transfer-Encoding: chunked")
    assert status_after(server, chunked + "1\r\n{\r\n1\r\n}\r\n0\r\n\r\n") == 201
    assert status_after(server, chunked + ("1000\r\n" + " " * 4096 + "\r\n") * 5) == 413
    assert status_after(server, chunked + "1;" + "x" * 40_000) == 431
    assert status_after(server, head(sessions, learner, "X: " + "x" * 17_000)) == 431
    assert status_after(server, head(sessions, learner, *["X: " + "x" * 100] * 170)) == 431


def test_malformed_requests_are_refused(serve):
    server = serve()
    for text in ["hello\r\n\r\n", "GET healthz HTTP/1.1\r\n\r\n", "GET /%00 HTTP/1.1\r\n\r\n",
                 *(head("/v1/tokens", server.owner_token, *fields) for fields in [
                     ["Content-Length: -1"], ["Content-Length: 1", "Content-Length: 2"], ["Transfer-Encoding: gzip"],
                     ["Content-Length: 2", "Transfer-Encoding: chunked"]])]:
        assert status_after(server, text) == 400, text
    assert server.get("/v1/tokens")["total"] == 1


def test_keep_alive_pipelining_head_and_continue(serve):
    server = serve()
    with connect(server, "HEAD /healthz HTTP/1.1\r\n\r\n" + head("/v1/tokens", server.owner_token) +
                 "GET /healthz HTTP/1.0\r\n\r\n") as connection, connection.makefile("rb") as stream:
        first, second, third = stream.read().split(b"HTTP/1.1 ")[1:]
    assert first.endswith(b"\r\n\r\n") and second.startswith(b"201") and third.endswith(b'{"status":"ok"}')
    expecting = head("/v1/tokens", server.owner_token, "Content-Length: 2", "Expect: 100-continue")
    with connect(server, expecting) as waiting:
        assert waiting.recv(99) == b"HTTP/1.1 100 Continue\r\n\r\n"
        waiting.sendall(b"{}")
        assert status_of(waiting) == 201


def test_slow_requests_are_refused_and_idle_connections_closed(serve):
    server = serve("--request-timeout", 0.2, "--idle-timeout", 0.3)
    with connect(server) as idle, connect(server, "GET /healthz HT") as slow_head, connect(
            server, head("/v1/tokens", server.owner_token, "Content-Length: 9999")) as slow_body:
        for _ in range(8):  # A trickle buys no time.
            slow_body.sendall(b" ")
            time.sleep(0.04)
        assert (status_of(slow_head), status_of(slow_body), idle.recv(1)) == (408, 408, b"")
    assert all(float(line.split()[-1][:-2]) >= 200 for line in server.log().splitlines())


def test_idle_and_stalled_connections_hold_up_nobody_and_make_room_when_full(serve):
    server = stock(serve("--max-connections", 300, "--request-timeout", 600))
    with ExitStack() as stack:
        waiting = [stack.enter_context(connect(server, "GET /" * (number % 2))) for number in range(310)]
        assert sit(server, "ada")["done"]
        assert waiting[0].recv(1) == b""
        waiting[-1].sendall(b"healthz HTTP/1.1\r\n\r\n")
        assert status_of(waiting[-1]) == 200


def test_a_flood_from_one_token_is_refused_and_leaves_the_others_alone(serve):
    server = stock(serve("--learner-rate", 1))
    ada, bo = server.link("ada")["token"], server.link("bo")["token"]
    for token, usual in (ada, 200), ("unknown", 401):
        replies = [server.request("GET", "/v1/me", None, token) for _ in range(30)]
        assert [reply.status for reply in replies[:10]] == [usual] * 10
        assert {reply.headers["Retry-After"] for reply in replies if reply.status == 429} == {"1"}
    assert server.get("/v1/me", token=bo)["learner"] == "bo"


def test_sigterm_lets_a_request_under_way_finish(serve, ogive):
    server = serve()
    with connect(server) as idle, connect(
            server, head("/v1/tokens", server.owner_token, "Content-Length: 2", "Expect: 100-continue")) as under_way:
        assert b"100 Continue" in under_way.recv(99)
        server.process.send_signal(signal.SIGTERM)
        assert idle.recv(1) == b""
        under_way.sendall(b"{}")
        assert status_of(under_way) == 201
    assert server.process.wait(60) == 0
    assert [path.name for path in ogive.folder.glob("ogive.db*")] == ["ogive.db"]
    assert len(ogive.json("token", "list")) == 2


def test_a_port_in_use_is_a_clear_error_that_leaves_no_database(serve, ogive):
    server = serve()
    assert server.url == f"http://127.0.0.1:{server.port}"
    assert "cannot listen" in ogive.error("--db", "second.db", "serve", "--port", server.port)
    assert not (ogive.folder / "second.db").exists()
