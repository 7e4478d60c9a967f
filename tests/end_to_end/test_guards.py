"""Who may call each route.

The routes come from the server's own description, which is made from the table of operations, so a new one is tried
without being named here. Who may call it is stated below and is not read from the server: a route that is not listed
must be the owner's alone.
"""

import re
from typing import NamedTuple

from serving import EXAM, OPERATIONS, start, stock


def routes(text, prefix=""):
    return {(method, prefix + path) for method, path in re.findall(r"([A-Z]+) (\S+)", text)}


OF_EXAM = "/v1/exams/{exam}"
OF_LEARNER = OF_EXAM + "/learners/{learner}"
OF_SESSION = OF_EXAM + "/sessions/{session}"

WITHOUT_TOKEN = routes("""
    GET /  GET /owner  GET /report  GET /assets/{folder}/{name}  GET /healthz  GET /openapi.json
    GET /embed.js  GET /embed.json  GET /embed/{id}/{folder}/{name}  POST /v1/exams/{exam}/guests""")
FOR_GUESTS_TOO = routes(f"GET /v1/me  GET {OF_EXAM}/outline  GET {OF_SESSION}") | routes("""
    POST /answers  DELETE /answers/{item}  PUT /flags/{item}  PUT /position  POST /submit  POST /discard  POST /skip
    GET /review""", OF_SESSION) | routes("""
    GET /sessions  POST /sessions  GET /quiz-counts  GET /suggestions  GET /notes  GET /questions  GET /questions/{item}
    GET /readiness  GET /report  GET /study  PUT /study""", OF_LEARNER)
FOR_LEARNERS = FOR_GUESTS_TOO | routes("PUT /notes/{item}  POST /item-reports  GET /assignments", OF_LEARNER)
KEPT_FROM_THE_OWNER = routes("GET /notes  PUT /notes/{item}", OF_LEARNER)

ALL_ROUTES = [(method, pattern) for method, pattern, _ in OPERATIONS]
LET_IN = "let in"


class Person(NamedTuple):
    """The holder of a token, with an open mock."""
    token: str
    exam: str
    learner: str
    session: str
    item: str
    is_guest: bool


def seat(server, issued, exam="default", learner=None, is_guest=False):
    learner = learner or issued["learner"]
    session = server.post(f"/v1/exams/{exam}/learners/{learner}/sessions", {"mode": "mock", "length": 3})
    return Person(issued["token"], exam, learner, session["session"], session["question"]["id"], is_guest)


def path_about(pattern, whose):
    return re.sub(r"{(\w+)}", lambda name: str(getattr(whose, name[1], "none")), pattern)


def outcome(server, route, token, whose, expected):
    """The status of a refusal, or LET_IN.

    A request that should be refused would change something if it were not. One that should be let in has a body that
    is no JSON, or deletes in an exam that does not exist, so that it is turned away only after the guards.
    """
    method, pattern = route
    harmless = expected == LET_IN and method != "GET"
    if harmless and method == "DELETE" and token == server.owner_token:
        whose = whose._replace(exam="none")
    reply = server.request(method, path_about(pattern, whose), "{" if harmless else None, token)
    assert reply.status < 500, (route, reply.text)
    return reply.status if reply.status in (401, 403) or "you have no such session" in reply.text else LET_IN


def expected_for(route, caller, whose, exams):
    """For the holder of a token that reaches `exams`, at a path about `whose` exam, id and session."""
    pattern = route[1]
    if route in WITHOUT_TOKEN:
        return LET_IN
    if route not in (FOR_GUESTS_TOO if caller.is_guest else FOR_LEARNERS):
        return 403
    if "{exam}" in pattern and whose.exam not in exams or "{learner}" in pattern and whose.learner != caller.learner:
        return 403
    return 404 if "{session}" in pattern and (whose.exam, whose.session) != (caller.exam, caller.session) else LET_IN


def test_the_description_agrees_with_what_is_stated_here():
    assert WITHOUT_TOKEN | FOR_LEARNERS <= set(ALL_ROUTES)
    for method, pattern, operation in OPERATIONS:
        route = method, pattern
        access = "anyone" if route in WITHOUT_TOKEN else "learner" if route in FOR_LEARNERS else "owner"
        assert (operation["x-access"], operation.get("x-guests", False)) == (access, route in FOR_GUESTS_TOO), route


def test_every_route_lets_in_exactly_those_it_is_for(serve, ogive):
    server = stock(stock(serve("--learner-rate", 0, "--recalibrate-after", 0)), "other")
    server.put(f"{EXAM}/guests", {"enabled": True})
    ada, bo = (seat(server, server.link(name)) for name in ("ada", "bo"))
    namesake = seat(server, server.link("ada", "other"), "other")
    guest, second_guest = (seat(server, server.post(f"{EXAM}/guests", token=None), is_guest=True) for _ in range(2))
    two_exams = server.link("cy")
    server.put(f"/v1/tokens/{two_exams['id']}/exams/other")
    cy_here, cy_there = seat(server, two_exams), seat(server, two_exams, "other")

    revoked, expired, revoked_owner = server.link("ada"), server.link("ada"), server.post("/v1/tokens")
    signed_up = server.post(f"{EXAM}/guests", token=None)
    server.post(f"{EXAM}/guests/{signed_up['learner']}/merge", {"learner": "ada"})
    server.delete(f"/v1/tokens/{revoked['id']}")
    ogive.run("token", "revoke", revoked_owner["token"])
    ogive.sql("UPDATE tokens SET expires_at = created_at WHERE name = ?", expired["id"])
    dead_tokens = {"no token": None, "an unknown token": "ogive_" + "0" * 40, "a token's id": two_exams["id"],
                   "a revoked token": revoked["token"], "an expired token": expired["token"],
                   "a revoked owner": revoked_owner["token"], "a guest who signed up": signed_up["token"]}
    visits = {
        "a learner, their own": (ada, ada), "a learner, another's": (bo, ada), "a learner, a guest's": (ada, guest),
        "a learner, their namesake's in another exam": (namesake, ada),
        "a learner, another exam's session under their own exam": (namesake, ada._replace(exam="other")),
        "a link to two exams, its own in the second": (cy_there, cy_there),
        "a link to two exams, another's in the second": (cy_there, namesake),
        "a link to two exams, its session under the wrong one": (cy_here, cy_here._replace(exam="other")),
        "a guest, their own": (guest, guest), "a guest, a learner's": (guest, ada),
        "a guest, another guest's": (guest, second_guest),
        "a guest, another exam": (guest, guest._replace(exam="other"))}

    cases = []
    for route in ALL_ROUTES:
        cases += [(route, name, token, ada, LET_IN if route in WITHOUT_TOKEN else 401)
                  for name, token in dead_tokens.items()]
        cases.append((route, "the owner", server.owner_token, ada, 403 if route in KEPT_FROM_THE_OWNER else LET_IN))
        for name, (caller, whose) in visits.items():
            exams = {"default", "other"} if caller.learner == "cy" else {caller.exam}
            cases.append((route, name, caller.token, whose, expected_for(route, caller, whose, exams)))

    def faults(let_in):
        return [f"{' '.join(route)}: {name}: {found}, not {expected}" for route, name, token, whose, expected in cases
                if (expected == LET_IN) == let_in
                and (found := outcome(server, route, token, whose, expected)) != expected]

    before = ogive.dump()
    assert faults(let_in=False) == []
    assert ogive.dump() == before
    assert faults(let_in=True) == []


def test_anothers_session_looks_like_none_and_a_learner_cannot_steer_their_own(serve):
    server = stock(serve())
    ada, bo = (server.link(name)["token"] for name in ("ada", "bo"))
    theirs = server.get(f"{EXAM}/sessions/{start(server, 'ada', ada)['session']}", token=bo, status=404)
    assert theirs == server.get(f"{EXAM}/sessions/s999", token=bo, status=404)
    server.post(f"{EXAM}/learners/ada/sessions", {"seed": 1}, token=ada, status=403)
    server.post(f"{EXAM}/learners/ada/sessions", {"length": 201}, token=ada, status=400)
