"""What a learner is kept from while an exam is open, giving one up, and what the results say afterwards."""

import json
import re

from serving import EXAM, OPERATIONS, answer, numbered_bank, start

ADA = f"{EXAM}/learners/ada"


def small_bank(server, size, blueprint="questions = 6\npass_mark = 0.7\n"):
    """Returns Ada's token."""
    server.post(f"{EXAM}/imports?kind=questions&file=bank.csv", numbered_bank(size))
    server.post(f"{EXAM}/imports?kind=blueprint", blueprint)
    server.post(f"{EXAM}/calibrations")
    return server.link("ada")["token"]


def at(session, rest=""):
    return f"{EXAM}/sessions/{session['session']}{rest}"


def items_of(mock):
    return {entry["item"] for entry in mock["sheet"]}


def sit_mock(server, token, right=lambda number: True, **options):
    mock = start(server, "ada", token, mode="mock", **options)
    for number in range(len(mock["sheet"])):
        mock = answer(server, mock, right(number), token=token)
    return server.post(at(mock, "/submit"), token=token)


def objects_in(node):
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from objects_in(child)


def given_away(text):
    """The questions whose explanation, key or mark a reply holds."""
    found = {f"q{number}" for number in re.findall(r"EXPLAINED-(\d+)-", text)}
    for node in objects_in(json.loads(text) if text.startswith(("{", "[")) else None):
        if any(node.get(field) for field in ("key", "correct", "accepted", "explanation")):
            found.add(node.get("id") or node["item"])
    return found


def walk(server, token, sessions, items):
    """Calls every route of the description that a learner may, and returns the replies of each that succeeded."""
    replies = {}
    for method, pattern, operation in OPERATIONS:
        if operation["x-access"] != "learner" or operation["operationId"] in ("submit", "discard"):
            continue
        schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
        fields = set(schema.get("properties", {})) if schema else set()
        queries = {one["name"] for one in operation.get("parameters", []) if one.get("in") == "query"}
        names_item = "{item}" in pattern or "item" in fields | queries
        for session in sessions if "{session}" in pattern else [None]:
            for item in items if names_item else [None]:
                path = pattern.format(exam="default", learner="ada", session=session, item=item)
                words = {"item": item, "query": "squared", "search": "squared", "text": "squared"}
                query = "&".join(f"{name}={words[name]}" for name in sorted(queries & set(words)))
                values = {"item": item, "answer": "AC" if item == "q0" else "A", "position": 1, "flagged": True,
                          "mode": "practice"}
                body = {name: values[name] for name in fields & set(values)} if schema else None
                reply = server.request(method, path + (query and "?" + query), body, token)
                assert reply.status < 500, (method, path, reply.text)
                replies.setdefault(operation["operationId"], []).append(reply.text)
    return replies


def test_no_route_shows_a_key_of_an_open_exam(serve):
    server = serve("--learner-rate", "0")
    token = small_bank(server, 8)
    server.post(f"{EXAM}/forms", {"count": 1, "name": "Paper"})
    older = sit_mock(server, token, form="Paper 1")
    form = items_of(older)
    variant, free = sorted({f"q{number}" for number in range(8)} - form)

    practised = start(server, "ada", token, mode="practice")
    while practised["question"]["id"] not in form:
        practised = answer(server, practised, token=token)
    replay = {"Idempotency-Key": "again"}
    assert given_away(json.dumps(answer(server, practised, right=False, token=token, headers=replay))) <= form
    waiting = server.get(at(practised), token=token)
    server.post(f"{EXAM}/items/{variant}/fixes", {"action": "variants", "other_item": min(form)})
    secret = form | {variant}

    mock = start(server, "ada", token, form="Paper 1")
    feedback = answer(server, waiting, token=token)
    assert waiting["question"]["id"] in form and mock["session"] in feedback["feedback"]["withheld"]
    assert (feedback["score"]["right"], feedback["score"]["withheld"]) == (waiting["score"]["right"], 1)
    before = server.get(f"{ADA}/readiness", token=token)
    blank = server.post(at(start(server, "ada", token, form="Paper 1"), "/submit"), token=token)
    trial = sit_mock(server, token, form="Paper 1")
    assert [trial["score"][name] for name in ("right", "withheld", "passed")] == [0, 6, None]
    assert server.get(f"{ADA}/readiness", token=token)["repeats"] == before["repeats"]
    shown = server.get(at(older), token=token)
    assert shown["score"] == older["score"] and not any(entry["answer"] for entry in shown["sheet"])

    sessions = [one["session"] for one in (older, practised, mock, blank, trial)]
    replies = walk(server, token, sessions, [min(form), variant])
    assert {"review", "getSession", "learnerReport", "answer", "startSession"} <= set(replies)
    replies["replay"] = [json.dumps(answer(server, practised, right=False, token=token, headers=replay))]
    replies["feedback"] = [json.dumps(feedback)]
    leaks = {name: set().union(*map(given_away, texts)) for name, texts in replies.items()}
    assert {name: found & secret for name, found in leaks.items() if found & secret} == {}
    assert leaks["review"] == {free}

    assert server.post(at(mock, "/discard"), token=token)["discarded"]
    assert given_away(json.dumps(server.get(at(blank, "/review"), token=token))) == form
    assert server.get(at(trial), token=token)["score"] == older["score"]


def test_an_open_adaptive_exam_does_not_tell_how_it_is_going(serve):
    server = serve("--learner-rate", "0")
    token = small_bank(server, 14)
    seen = items_of(sit_mock(server, token, length=11))

    def visible():
        readiness = server.get(f"{ADA}/readiness", token=token)
        report = server.get(f"{ADA}/report", token=token)
        return readiness["answers"], readiness["repeats"], re.search(r"\d+ answers", report)[0], given_away(report)

    assert start(server, "bo", server.link("bo")["token"])["ability"] is not None
    exam = start(server, "ada", token, length=5, kinds="all")
    before = visible()
    asked = {exam["question"]["id"]}
    for right in True, False:
        exam = answer(server, exam, right, token=token)
        asked.add(exam["question"]["id"])
        assert (exam["ability"], exam["score"], server.get(at(exam), token=token)["ability"]) == (None, None, None)
    assert visible() == before
    assert server.get(f"{ADA}/readiness")["answers"] == 13 and server.get(at(exam))["ability"] is not None
    # Its last question is the only one that she has never answered, and yet a new exam keeps off it.
    assert not asked & seen and items_of(start(server, "ada", token, mode="mock")) <= seen


def test_an_answer_after_its_key_was_shown_is_a_repeat_also_in_an_older_session(serve):
    server = serve("--learner-rate", "0")
    token = small_bank(server, 4)
    exam = start(server, "ada", token, length=4)
    blank = server.post(at(start(server, "ada", token, mode="mock", length=3), "/submit"), token=token)
    assert len(given_away(json.dumps(server.get(at(blank, "/review"), token=token)))) == 3
    while not exam["done"]:
        exam = answer(server, exam, token=token)
    assert server.get(f"{ADA}/readiness")["repeats"] == 3
    assert server.post(f"{EXAM}/calibrations")["responses"] == 1


def test_a_discarded_mock_leaves_only_what_it_showed(serve, ogive):
    server = serve("--learner-rate", "0")
    token = small_bank(server, 8)
    mock = answer(server, start(server, "ada", token, mode="mock"), token=token)
    shown = {entry["item"] for entry in mock["sheet"][:2]}
    assert "is discarded" in ogive.text("session", "discard", mock["session"])
    again = server.post(at(mock, "/discard"), token=token)
    assert (again["done"], again["discarded"], again["score"], again["ability"]) == (True, True, None, None)
    assert server.post(at(mock, "/submit"), token=token) == again
    assert "discarded" in server.get(at(mock, "/review"), token=token, status=409)["detail"]
    answer(server, mock, token=token, status=409)
    assert ogive.sql("SELECT * FROM readiness") == ogive.sql("SELECT * FROM responses") == []
    assert server.get(f"{ADA}/readiness", token=token)["unseen"] == 6
    later = sit_mock(server, token)
    assert not items_of(later) & shown
    server.post(at(later, "/discard"), token=token, status=409)


def test_no_sitting_is_stuck_on_a_question_that_cannot_be_answered(serve, ogive):
    server = serve("--learner-rate", "0")
    token = small_bank(server, 5)
    server.post(f"{EXAM}/imports?kind=parameters", "item,a,b\n" + "".join(
        [f"bare{n},2.5,0\n" for n in range(9)] + [f"q{n},0.5,0\n" for n in range(5)]))
    assert items_of(start(server, "bo", mode="mock", kinds="all")) == {f"q{n}" for n in range(5)}

    exam = start(server, "ada", token, length=9)
    while exam["question"]["answerable"]:
        exam = answer(server, exam, token=token)
    skip = {"item": exam["question"]["id"]}
    exam = server.post(at(exam, "/skip"), skip, token=token)
    assert server.post(at(exam, "/skip"), skip, token=token) == exam
    server.post(at(exam, "/skip"), {"item": exam["question"]["id"]}, token=token, status=409)
    while not exam["done"]:
        exam = answer(server, exam, token=token)
    assert (exam["score"]["right"], exam["score"]["questions"]) == (5, 5)

    # No import makes these, but a database that was edited may hold them.
    ogive.sql("UPDATE items SET text = ' ' WHERE name IN ('q0', 'q1', 'q2')")
    ogive.sql("UPDATE items SET key = '' WHERE name IN ('q3', 'q4')")
    text = ogive.text("exam", "--learner", "cy", "--mode", "practice", stdin="skip\n")
    assert text.count("Type /skip") == 1 and "is finished" in text


def test_a_second_report_adds_to_the_first(serve, ogive):
    server = serve()
    token = small_bank(server, 4)
    changed = [server.post(f"{ADA}/item-reports", {"item": "q1", "comment": comment}, token=token)["changed"]
               for comment in ("B is right too", "", "A typo", "B is right too", "right")]
    assert changed == [True, False, True, False, True]
    assert ogive.sql("SELECT comment FROM item_reports") == [("B is right too\nA typo\nright",)]
    server.post(f"{EXAM}/items/q1/fixes", {"action": "set_key", "key": ["B"]})
    server.post(f"{ADA}/item-reports", {"item": "q1"}, token=token)
    (flag,) = (entry for entry in server.get(f"{EXAM}/audit")["results"] if entry["flag"] == "reported")
    assert "A typo" in flag["reports"][0]["comment"] and "when the key was A" in flag["reports"][0]["comment"]


def test_a_review_keeps_the_chance_of_its_own_day(serve, ogive):
    server = serve("--learner-rate", "0")
    token = small_bank(server, 12, "questions = 12\npass_mark = 0.7\n")
    first = sit_mock(server, token, lambda number: number < 7)
    then = server.get(f"{ADA}/readiness", token=token)["pass_probability"]
    second = sit_mock(server, token)
    sit_mock(server, token, lambda number: False)
    assert server.get(f"{ADA}/readiness", token=token)["pass_probability"] < then - 0.05
    old, new = (server.get(at(mock, "/review"), token=token)["chance"] for mock in (first, second))
    assert (old["before"], old["note"]) == (None, None) and abs(old["after"] - then) < 1e-3
    assert abs(new["before"] - then) < 1e-3 and abs(new["after"] - then) < 0.05
    assert "12 of the 12 answers here were to questions that you had met" in " ".join(
        ogive.text("session", "review", second["session"]).split())
