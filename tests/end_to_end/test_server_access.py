"""What a learner is not told, what is kept of tokens, and forgetting a learner. test_guards.py has who reaches what."""

import json
import re
import socket
import sqlite3
from contextlib import closing

import pytest

from serving import EXAM, answer, sit, start, stock


def database_bytes(ogive):
    return b"".join(path.read_bytes() for path in ogive.folder.glob("ogive.db*"))


@pytest.mark.parametrize("by_command", [False, True])
def test_a_token_that_is_revoked_while_its_request_arrives_writes_nothing(ogive, serve, by_command):
    server = stock(serve())
    link = server.link("ada")
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"POST {EXAM}/learners/ada/sessions HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
                           f"Authorization: Bearer {link['token']}\r\nContent-Length: 2\r\n\r\n".encode())
        assert connection.recv(4096).startswith(b"HTTP/1.1 100")
        if by_command:
            ogive.run("token", "revoke", link["id"])
        else:
            server.delete(f"/v1/tokens/{link['id']}")
        connection.sendall(b"{}")
        assert connection.recv(4096).startswith(b"HTTP/1.1 401")
    assert ogive.sql("SELECT count(*) FROM sessions") == [(0,)]


def test_nothing_gives_an_answer_away_before_its_time(serve):
    server = stock(serve())
    token = server.link("ada")["token"]

    def explained(session):
        """The items whose explanation the learner can reach anywhere."""
        path = f"{EXAM}/sessions/{session['session']}"
        texts = [server.request("GET", route, None, token).text for route in (
            path, f"{path}/review", f"{EXAM}/outline", *(f"{EXAM}/learners/ada/{page}" for page in (
                "sessions", "readiness", "report")))] + [json.dumps(session)]
        found = {f"q{number}" for number in re.findall(r"EXPLAINED-(\d+)-", "".join(texts))}
        assert not re.search(r'"(a|b|c|votes|p_correct)":', "".join(texts))
        assert found or not re.search(r'"(key|correct|right)":', "".join(texts))
        return found

    mock = answer(server, start(server, "ada", token, mode="mock", length=3), right=False, token=token)
    assert explained(mock) == set() and mock["ability"] is None
    adaptive = answer(server, start(server, "ada", token, length=3), right=False, token=token)
    assert explained(adaptive) == set()
    practice = start(server, "ada", token, mode="practice", length=3)
    assert explained(answer(server, practice, right=False, token=token)) == {practice["question"]["id"]}
    done = server.post(f"{EXAM}/sessions/{mock['session']}/submit", token=token)
    assert explained(done) >= {entry["item"] for entry in mock["sheet"]}


def test_tokens_are_in_neither_the_database_nor_the_log(serve, ogive):
    server = stock(serve())
    made = server.post(f"{EXAM}/links", {"learners": ["grace"]}, headers={"Idempotency-Key": "k"})["results"][0]
    assert made["link"] == "/#token=" + made["token"]
    requests = len(server.log().splitlines())
    server.get(f"{EXAM}/learners/grace/sessions", token=made["token"])
    server.get(f"/v1/me?token={made['token']}", token=None, status=401)
    server.get(f"/{made['token']}", status=404)
    server.delete(f"/v1/tokens/{made['token']}")
    lines = server.log().splitlines()[requests:]
    assert len(lines) == 4 and "grace" not in server.log()
    assert re.fullmatch(rf"\S+Z 127.0.0.1 {made['id']} GET /v1/exams/{{exam}}/learners/{{learner}}/sessions "
                        r"200 \d+B [\d.]+ms", lines[0])
    for secret in made["token"], server.owner_token:
        assert secret[6:] not in server.log() and secret[6:].encode() not in database_bytes(ogive)


def test_the_owners_link_is_made_only_while_none_is_valid(serve, ogive):
    first = serve()
    assert first.announced["owner_link"] == f"{first.url}/owner#token={first.owner_token}"
    assert serve().announced["owner_token"] is None
    ogive.run("token", "revoke", first.get("/v1/me")["id"])
    assert serve().announced["owner_token"] not in (None, first.owner_token)


def test_token_commands(serve, ogive):
    server = stock(serve())
    made = ogive.json("token", "create", "--learner", "ada", "--days", 30, "--label", "spring")
    assert server.get("/v1/me", token=made["token"]) == ogive.json("token", "list", "--learner", "ada")[0]
    assert ogive.sql("SELECT expires_at - created_at FROM tokens WHERE label = 'spring'") == [(30 * 86400,)]
    assert "valid until" in ogive.text("token", "list") and made["token"] not in ogive.text("token", "list")
    owner = re.search(r"ogive_\w+", ogive.text("token", "create", "--owner")).group()
    assert server.get("/v1/me", token=owner)["role"] == "owner"
    assert "--owner or --learner" in ogive.error("token", "create", status=2)
    assert "cannot name a learner" in ogive.error("token", "create", "--learner", "..")  # No URL could reach them.
    assert "no such token" in ogive.error("token", "revoke", "t0")


def test_other_origins_get_in_only_when_allowed(serve, ogive):
    closed, opened = serve(), serve("--allow-origin", "https://a.example,https://b.example")
    for server, origin, allowed in (closed, "https://b.example", False), (opened, "https://b.example", True), (
            opened, "https://b.example.net", False):
        for method, token, status in ("OPTIONS", None, 204 if allowed else 403), ("GET", server.owner_token, 200), (
                "GET", None, 401):
            reply = server.request(method, "/v1/me", None, token, {"Origin": origin})
            assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (status, origin if allowed else None)
    assert "scheme and a host" in ogive.error("serve", "--allow-origin", "https://a.example/", status=2)


def tables_with_learner_data(ogive):
    """By the schema alone: whatever has a column for a learner, or for a row of such a table."""
    columns = ogive.sql("SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
                        "WHERE t.type = 'table'")
    links = ogive.sql('SELECT t.name, k."table" FROM sqlite_master AS t, pragma_foreign_key_list(t.name) AS k')
    tables = {"learners"}
    for _ in columns:
        tables |= {table for table, column in columns if "learner" in column and column != "learners"
                   or column.removesuffix("_id") + "s" in tables and column.endswith("_id")}
        tables |= {table for table, parent in links if parent in tables}
    return tables


def leave_traces(server, learner, secret):
    token = server.post(f"{EXAM}/links", {"learners": [learner], "group": f"{secret}-group", "label": f"{secret}-label"}
                        )["results"][0]["token"]
    server.put(f"{EXAM}/learners/{learner}/notes/q1", {"note": f"{secret}-note"}, token=token)
    sit(server, learner, token)
    server.post(f"{EXAM}/learners/{learner}/sessions", token=token, headers={"Idempotency-Key": f"{secret}-key"})
    # Both mocks have every question, so the second one's answer is sealed.
    _, second = (start(server, learner, token, mode="mock", length=40) for _ in range(2))
    server.post(f"{EXAM}/sessions/{answer(server, second, token=token)['session']}/submit", token=token)
    for comment in f"{secret}-replaced " * 90, f"{secret}-comment":
        server.post(f"{EXAM}/learners/{learner}/item-reports", {"item": "q1", "comment": comment}, token=token)
    server.post(f"{EXAM}/imports?kind=outcomes", f"learner,passed\n{learner},1\n")
    server.post(f"{EXAM}/imports?kind=responses", f"learner,group,item,correct\n{learner},{secret}-moved,q2,1\n")
    server.link(f"{secret}-twin")
    server.post(f"{EXAM}/learners/{secret}-twin/merge", {"into": learner})
    server.put(f"{EXAM}/learners/{learner}/study", {"minutes": 5}, token=token)
    return token


def test_forgetting_empties_every_table_of_the_learner_and_the_file_of_their_bytes(serve, ogive):
    server = stock(serve())
    leave_traces(server, "kept", "other")
    tables = tables_with_learner_data(ogive) - {"guests"}  # Nobody is both a guest and a learner with a link.
    before = {table: ogive.sql(f"SELECT * FROM {table}") for table in tables}
    token = leave_traces(server, "zyxwvu", "zyxwvu")
    untested = [table for table in tables if ogive.sql(f"SELECT * FROM {table}") == before[table]]
    assert not untested, "leave_traces must write to every table that can hold a learner's data"
    with closing(sqlite3.connect(ogive.database)) as connection:  # As where SQLite is built not to zero freed space.
        connection.executescript("PRAGMA secure_delete = OFF; CREATE TABLE copy AS SELECT * FROM learners; "
                                 "DROP TABLE copy")
    assert b"zyxwvu" in database_bytes(ogive)

    assert ogive.json("forget", "--learner", "zyxwvu")["compacted"]
    assert b"zyxwvu" not in database_bytes(ogive)
    assert {table: ogive.sql(f"SELECT * FROM {table}") for table in tables} == before
    assert ogive.sql("PRAGMA foreign_key_check") == []
    server.get("/v1/me", token=token, status=401)
    assert "unknown learner" in ogive.error("forget", "--learner", "zyxwvu")
    assert sit(server, "kept")["done"]


def test_forgetting_erases_kept_replies_and_says_what_remains(serve, ogive):
    server = stock(stock(serve("--lock-wait", 0.05)), "other")
    server.link("ada", "other")
    request = {"body": {"learners": ["ada"]}, "headers": {"Idempotency-Key": "k"}}
    server.post(f"{EXAM}/links", **request)
    with closing(sqlite3.connect(ogive.database)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM learners").fetchall()
        forgotten = server.delete(f"{EXAM}/learners/ada")
    assert (forgotten["compacted"], forgotten["other_exams"]) == (False, ["other"])
    server.post(f"{EXAM}/links", **request, status=410)
    assert server.get(f"{EXAM}/learners")["total"] == 0
    ogive.run("compact")
    assert (ogive.folder / "ogive.db-wal").stat().st_size == 0
