"""Quizzes, bookmarks and notes, the search, the plan's commands, and how others answered."""

import json
import shlex
from urllib.parse import quote

import pytest

from serving import EXAM, answer, numbered_bank, start, stock

ADA = f"{EXAM}/learners/ada"


def upload(server, kind, text):
    server.post(f"{EXAM}/imports?kind={kind}&file={kind}.{'toml' if kind == 'blueprint' else 'csv'}", text)


def log(server, *rows):
    upload(server, "responses", "learner,item,answer\n" + "".join(f"{row}\n" for row in rows))


def practise(server, token, right=True, **limits):
    """The ids that a quiz asks."""
    session, asked = start(server, "ada", token, mode="practice", **limits), []
    while not session["done"]:
        asked.append(session["question"]["id"])
        session = answer(server, session, right, token=token)
    assert session["stop_reason"] == "length"
    return sorted(asked)


def refusal(server, token, status=409, **limits):
    return server.post(f"{ADA}/sessions", {"mode": "practice", **limits}, token=token, status=status)["detail"]


def test_a_quiz_asks_what_matched_at_its_start(serve):
    server = stock(serve("--learner-rate", "0"))
    token = server.link("ada")["token"]
    assert "no missed question" in refusal(server, token, only="missed")
    assert "only practice" in refusal(server, token, 400, mode="mock", only="unseen")
    assert 'Did you mean "Even"' in refusal(server, token, 400, domains=["Odd", "Evn"])
    log(server, "ada,q1,B", "ada,q2,B", "ada,q3,B", "ada,q4,A", "ada,q3,A", "ada,q5,A", "ada,q5,C")
    for item in "q4", "q9":
        server.put(f"{ADA}/notes/{item}", {"bookmarked": True}, token=token)
    counts = server.get(f"{ADA}/quiz-counts?domains={quote(json.dumps(['odd']))}", token=token)
    assert counts.pop("due") >= 2 and counts == {"all": 20, "unseen": 17, "missed": 2, "bookmarked": 1}

    short = start(server, "ada", token, mode="practice", only="bookmarked", length=5, minutes=3,
                  domains=["odd", "Even"])
    assert "has 2 questions, not 5" in short["warnings"][0] and short["seconds_left"] is not None
    assert short["limits"] == {"only": "bookmarked", "domains": ["Odd", "Even"], "topics": [], "items": []}
    for item in "q4", "q9":
        server.put(f"{ADA}/notes/{item}", {"bookmarked": False}, token=token)
    second = answer(server, short, token=token)
    assert {short["question"]["id"], second["question"]["id"]} == {"q4", "q9"}
    assert answer(server, second, token=token)["done"]

    assert practise(server, token, only="due", items=["q2", "q4"]) == ["q2"]
    assert practise(server, token, only="missed") == ["q1", "q5"]
    assert "no missed question" in refusal(server, token, only="missed")
    assert practise(server, token, only="unseen", items=["q1", "q7", "q8"], domain="Odd") == ["q7"]
    twelve = sorted(f"q{number}" for number in range(20, 32))
    assert practise(server, token, items=twelve) == twelve


def test_naming_questions_gives_no_key_before_its_time(serve):
    server = stock(serve("--learner-rate", "0"))
    upload(server, "blueprint", "questions = 4\nkept_back = 0.25\n")
    token = server.link("ada")["token"]
    everything = {f"q{number}" for number in range(40)}
    kept = sorted(everything - set(practise(server, token, right=False, items=sorted(everything))))
    assert len(kept) == 10
    server.put(f"{ADA}/notes/{kept[0]}", {"bookmarked": True}, token=token)
    for limits in {"items": kept}, {"items": kept[:1]}, {"only": "bookmarked"}, {"only": "unseen"}:
        assert "kept for mocks" in refusal(server, token, **limits)
    server.get(f"{ADA}/questions/{kept[0]}", token=token, status=404)

    log(server, *(f"ada,{item},B" for item in kept))
    exam = answer(server, first := start(server, "ada", token, length=3), token=token)
    waiting = {first["question"]["id"], exam["question"]["id"]}
    assert {met["item"] for met in server.get(f"{ADA}/questions", token=token)["results"]} == everything - waiting
    assert server.get(f"{ADA}/quiz-counts", token=token)["missed"] == 38
    assert "unfinished exam" in refusal(server, token, items=sorted(waiting))
    for item in waiting:
        server.get(f"{ADA}/questions/{item}", token=token, status=404)


def test_notes_are_private_searched_and_forgotten(serve, ogive):
    server = stock(serve())
    token = server.link("ada")["token"]
    log(server, "ada,q1,B", "ada,q12,A", "ada,q13,C")
    server.put(f"{ADA}/notes/q12", {"note": "Zwölf, a GROSS"}, token=token)
    assert server.put(f"{ADA}/notes/q12", {"bookmarked": True}, token=token)["note"] == "Zwölf, a GROSS"
    assert "2,001" in server.put(f"{ADA}/notes/q12", {"note": "é" * 2001}, token=token, status=400)["detail"]

    def found(query, token=token):
        return [met["item"] for met in server.get(f"{ADA}/questions?{query}", token=token)["results"]]

    assert found("words=" + quote("ZWÖLF squared")) == found("words=146") == found("bookmarked=true") == ["q12"]
    assert found("missed=true") == ["q13", "q1"] and found("limit=1&offset=1") == ["q12"]
    assert found("words=gross", server.owner_token) == found("words=EXPLAINED") == []
    server.get(f"{ADA}/notes", status=403)
    server.put(f"{ADA}/notes/q1", {"note": "Owner's"}, status=403)
    assert server.get(f"{ADA}/questions/q12")["note"] is None
    opened = server.get(f"{ADA}/questions/q13", token=token)["question"]
    assert (opened["answer"], opened["key"], opened["explanation"]) == (["C"], ["A"], "EXPLAINED-13-")
    server.delete(ADA)
    assert ogive.sql("SELECT * FROM notes") == ogive.sql("SELECT * FROM first_answers") == []


def test_feedback_tells_how_others_answered_in_the_learners_letters(serve, ogive):
    server = stock(serve())
    token = server.link("ada")["token"]
    upload(server, "votes", "item,answer,votes\nq1,A,10\nq1,C,30\nq2,A,2\nq2,B,3\nq0,A,8\nq0,B,2\nq0,C,10\n")
    log(server, "ada,q1,D", "a,q1,A", "b,q1,B", "b,q1,A", "c,q1,B", "d,q1,A", "ada,q2,A", "ada,q0,AC")

    def opened(item="q1"):
        return server.get(f"{ADA}/questions/{item}", token=token)["question"]

    assert opened()["learners"] is None  # Four others.
    assert opened("q2")["community_prefers"] == opened("q0")["community_prefers"] == []
    assert opened("q0")["community"]["option_shares"] == [0.8, 0.2, 1.0, 0.0]
    upload(server, "responses", "learner,item,correct\ne,q1,0\n")
    assert opened()["learners"] == {"answers": 5, "share_right": 0.4, "option_shares": []}
    log(server, "e,q1,C")  # Completes that mark.
    session = start(server, "ada", mode="practice", items=["q1"], shuffle_options=True, seed=3)
    assert "community" not in session["question"]
    feedback = answer(server, session)["feedback"]
    assert server.get(f"{EXAM}/sessions/{session['session']}/review")["questions"] == [feedback]
    texts = [option["text"] for option in feedback["options"]]
    assert texts != sorted(texts) and feedback["community_prefers"] == ["ABCD"[texts.index("3")]]
    assert dict(zip(texts, feedback["community"]["option_shares"])) == {"1": 0.25, "2": 0, "3": 0.75, "4": 0}
    assert dict(zip(texts, feedback["learners"]["option_shares"])) == {"1": 0.4, "2": 0.4, "3": 0.2, "4": 0}

    server.post(f"{EXAM}/items/q1/fixes", {"action": "dismiss", "flag": "key_disputed"})
    assert opened()["community_prefers"] == []
    server.post(f"{EXAM}/items/q1/fixes", {"action": "set_key", "key": ["C"]})
    assert opened()["learners"]["share_right"] == pytest.approx(0.2)
    upload(server, "questions", "id,question,A,B,C,D,key\nq1,Which is 1 squared?,4,3,2,1,B\n")
    assert opened()["learners"]["option_shares"] == [0, 0.2, 0.4, 0.4]
    server.post(f"{EXAM}/imports?kind=questions&file=typed.gift", "::t::Two and two? {=four}\n")
    log(server, "a,t,four", "b,t,Four", "c,t,five", "d,t,six", "e,t,four", "ada,t,x")
    assert opened("t")["learners"] == {"answers": 5, "share_right": 0.6, "option_shares": []}
    server.delete(f"{EXAM}/learners/b")
    assert ogive.sql("SELECT * FROM first_answers") == ogive.sql(
        "SELECT item_id, coalesce(answer, ''), correct, count(*) FROM (SELECT *, min(position) FROM responses "
        "GROUP BY learner_id, item_id) GROUP BY 1, 2, 3 ORDER BY 1, 2, 3")


def test_the_terminal_builds_quizzes_and_its_plan_can_be_copied(ogive):
    ogive.run("import", "questions", ogive.write("bank.csv", numbered_bank(12)))
    ogive.run("calibrate")
    sat = ogive.text("exam", "--learner", "a da", "--mode", "practice", "--item", "q1", "--item", "q3",
                     "--domain", "odd", "--domain", "even", stdin="/bookmark\n/note Mind the Sign\nB\nB\n")
    assert "0 of 2 right" in sat
    row, = ogive.json("question", "search", "sign", "--learner", "a da", "--missed", "--bookmarked")
    assert row["note"] == "Mind the Sign"
    ogive.run("note", "set", row["item"], "--learner", "a da", "--note", "", "--bookmarked", "0")
    assert ogive.sql("SELECT * FROM notes") == []
    assert "The answer is A" in ogive.text("question", "show", "q1", "--learner", "a da")
    domain, *_, questions = [shlex.split(line)[1:] for line in sat.splitlines() if line.startswith("    ogive exam")]
    for command in domain, questions:
        ogive.run(*command, stdin="quit\n")
    newest, earlier, _ = ogive.json("session", "list", "--learner", "a da")
    assert earlier["limits"]["domains"] == [domain[-1]] and questions[-1] in newest["limits"]["items"]
