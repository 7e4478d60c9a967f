"""Edits, exam versions and old files, one after another. The questions are model-written and the answers simulated."""

import json

import pytest

from serving import EXAM

BANK = [{"id": name, "question": f"Does the user's {name} use HTTP?", "options": ["Always", "Seldom", "Never"],
         "answer": "A", "domain": domain} for name, domain in [("disk", "Disks"), ("fax", "Fax"), ("hub", "Networks")]]
LOG = "learner,item,answer,time\nAda,disk,A,2026-03-01T10:00:00Z\nBen,disk,B,2026-03-01T11:00:00Z\n"
VOTES = "item,answer,votes\ndisk,A,9\ndisk,B,2\n"


@pytest.fixture
def server(serve):
    server = serve()
    load(server, "questions", json.dumps(BANK))
    load(server, "blueprint", "questions = 2\n[domains]\nDisks = 1\nFax = 1\nNetworks = 1\n")
    return server


def load(server, kind, content):
    return server.post(f"{EXAM}/imports?kind={kind}", content)


def undo(server, change):
    return " ".join(server.post(f"{EXAM}/changes/{change}/undo")["notes"])


def test_old_files_are_read_in_the_order_that_the_options_had(ogive, server):
    load(server, "responses", LOG)
    load(server, "votes", VOTES)
    server.put(f"{EXAM}/items/disk", {"options": [{"text": text} for text in ["Never", "Always", "Seldom"]]})

    grown = load(server, "responses", LOG + "Cy,disk,A,2026-04-01T10:00:00Z\n")
    assert (grown["added"], grown["unchanged"]) == (1, 2) and "earlier order" in grown["warnings"][0]["reason"]
    exported = load(server, "responses", ogive.text("export", "responses"))
    assert (exported["unchanged"], exported["warnings"]) == (3, [])
    unclear = load(server, "responses", "learner,item,answer\nDi,disk,A\n")
    assert "today's order" in unclear["warnings"][0]["reason"]
    assert ogive.sql("SELECT learner, answer, correct FROM response_log ORDER BY 1") == [
        ("Ada", "B", 1), ("Ben", "C", 0), ("Cy", "B", 1), ("Di", "A", 0)]

    assert load(server, "votes", VOTES)["unchanged"] == 1
    assert [option["votes"] for option in server.get(f"{EXAM}/items/disk")["options"]] == [0, 9, 2]
    assert "today's order" in load(server, "votes", VOTES.replace("9", "12"))["warnings"][0]["reason"]


def test_an_undo_brings_back_no_domain_that_a_later_version_ended(ogive, server):
    moved = server.post(f"{EXAM}/bulk-changes", {"action": "move", "name": "Networks", "items": ["disk"]})
    retired = server.post(f"{EXAM}/bulk-changes", {"action": "retire", "items": ["fax"]})
    server.post(f"{EXAM}/versions", {"renames": [{"from": "Disks", "to": "Storage"}], "drops": ["Fax"]})
    version = server.get(f"{EXAM}/changes")["results"][0]

    assert "renamed the domain of 1 question" in undo(server, moved["change"])
    assert "Leaves 1 question retired" in undo(server, retired["change"])
    assert ogive.sql("SELECT domain, status FROM items ORDER BY name") == [
        ("Storage", "active"), ("Fax", "retired"), ("Networks", "active")]
    assert 'no weight to "Storage", so exams leave out 1 question' in undo(server, version["change"])


def test_another_abbreviation_is_no_typo(server):
    def starts_afresh(word):
        edit = {"item": "hub", "text": f"Does the user’s hub use {word}?"}
        return server.post(f"{EXAM}/item-previews", edit)["afresh"]

    assert [starts_afresh(word) for word in ["HTTPS", "HTCP", "http", "HTPT", "HTTPs"]] == [True] * 2 + [False] * 3


def test_votes_do_not_come_back_under_other_options(server):
    load(server, "votes", VOTES)
    removed = server.post(f"{EXAM}/vote-sources/remove", {"source": ""})
    edit = server.put(f"{EXAM}/items/disk", {"option_texts": ["A=Seldom", "B=Always"]})
    refusal = server.post(f"{EXAM}/changes/{removed['change']}/undo", status=409)
    assert f"First undo change {edit['change']}" in refusal["detail"]
    undo(server, edit["change"])
    undo(server, removed["change"])
    assert [option["votes"] for option in server.get(f"{EXAM}/items/disk")["options"]] == [9, 2, 0]


def test_the_editor_starts_no_domain_unawares(server):
    assert server.put(f"{EXAM}/items/hub", {"domain": "disks"})["warnings"] == []
    assert server.get(f"{EXAM}/items/hub")["domain"] == "Disks"
    assert 'gives "Discs" no weight' in server.put(f"{EXAM}/items/hub", {"domain": "Discs"})["warnings"][0]
