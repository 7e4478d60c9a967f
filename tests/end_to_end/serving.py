"""The `serve` fixture, whose servers hold every reply to the description at /openapi.json."""

import re

import jsonschema
import pytest

from server_process import ServerProcess, served_description

SPEC = served_description()
OPERATIONS = [(method.upper(), pattern, operation)
              for pattern, methods in SPEC["paths"].items() for method, operation in methods.items()]


def resolved(node):
    """Without references, and with every object closed, so that a field the description lacks is a fault."""
    if isinstance(node, list):
        return [resolved(value) for value in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return resolved(SPEC["components"][kind][name])
    node = {name: resolved(value) for name, value in node.items()}
    if "allOf" in node:
        base, own = node["allOf"]
        return {**own, "required": base["required"] + own["required"],
                "properties": base["properties"] | own["properties"]}
    return {"additionalProperties": False, **node} if node.get("type") == "object" else node


DESCRIBED = [(method, re.compile(re.sub(r"{\w+}", "[^/]+", pattern)), resolved(operation))
             for method, pattern, operation in OPERATIONS]


def check_against_description(method, path, body, reply):
    """Returns the operation's id, or None for a request that the description does not know."""
    route, _, query = path.partition("?")
    operation = next((found for verb, pattern, found in DESCRIBED if verb == method and pattern.fullmatch(route)), None)
    if reply.status >= 400:
        content = resolved(SPEC["components"]["responses"]["Problem"])["content"]
        assert reply.json["status"] == reply.status
    else:
        content = operation["responses"][str(reply.status)]["content"]
        parameters = {parameter["name"] for parameter in operation.get("parameters", [])}
        assert set(re.findall(r"(\w+)=", query)) <= parameters
        if isinstance(body, dict):
            jsonschema.Draft202012Validator(
                operation["requestBody"]["content"]["application/json"]["schema"]).validate(body)
    schema = content[reply.headers["Content-Type"].split(";")[0]].get("schema")
    if schema:
        jsonschema.Draft202012Validator(schema).validate(reply.json)
    return operation and operation["operationId"]


class Server(ServerProcess):
    """get, post, put and delete send the owner's token unless given another, and return the JSON or the text."""

    def __init__(self, ogive, words, port):
        super().__init__([ogive.binary, *words], ogive.folder, port, ogive.environment)
        self.succeeded = set()  # The ids of operations.

    def call(self, method, path, body=None, token=..., status=None, headers=None):
        reply = self.request(method, path, body, self.owner_token if token is ... else token, headers)
        assert reply.status == status if status else reply.status < 300, f"{method} {path}: {reply.status} {reply.text}"
        operation = check_against_description(method, path, body, reply)
        if reply.status < 300:
            self.succeeded.add(operation)
        return reply.json if "json" in reply.headers["Content-Type"] else reply.text

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, body, **options)

    def put(self, path, body=None, **options):
        return self.call("PUT", path, body, **options)

    def delete(self, path, **options):
        return self.call("DELETE", path, **options)

    def link(self, learner, exam="default"):
        """A new token for the learner: its `token` is the secret, and self.url + its `link` opens their page."""
        return self.post(f"/v1/exams/{exam}/links", {"learners": [learner]})["results"][0]


@pytest.fixture
def serve(ogive):
    """serve(*flags) starts a server on the `ogive` fixture's database. All must stop cleanly when the test ends."""
    servers = []

    def launch(*flags, command="serve", port=0):
        servers.append(Server(ogive, [command, *flags], port))
        servers[-1].owner_token = servers[-1].owner_token or servers[0].owner_token
        return servers[-1]

    yield launch
    assert not any([server.stop() for server in servers if not server.killed]), [server.log() for server in servers]


EXAM = "/v1/exams/default"


def numbered_bank(size=40):
    """Model-written filler whose key is always A, apart from the multi-select q0."""
    rows = [f"q{n},Which is {n} squared?,{n * n},{n * n + 1},{n * n + 2},{n * n + 3},{'A' if n else 'AC'},"
            f"{'Odd' if n % 2 else 'Even'},squares,EXPLAINED-{n}-\n" for n in range(size)]
    return "id,question,A,B,C,D,key,domain,topics,explanation\n" + "".join(rows)


def stock(server, exam="default"):
    """Gives a server a calibrated bank."""
    server.post(f"/v1/exams/{exam}/imports?kind=questions&file=bank.csv", numbered_bank())
    server.post(f"/v1/exams/{exam}/calibrations")
    return server


def start(server, learner, token=..., **options):
    return server.post(f"{EXAM}/learners/{learner}/sessions", options, token=token)


def answer(server, session, right=True, **options):
    """Answers the session's current question."""
    question = session["question"]
    letters = ("AC" if right else "BD")[:question["choose"]]
    return server.post(f"{EXAM}/sessions/{session['session']}/answers", {"item": question["id"], "answer": letters},
                       **options)


def sit(server, learner, token=..., right=True, length=3):
    session = start(server, learner, token, length=length)
    while not session["done"]:
        session = answer(server, session, right, token=token)
    return session
