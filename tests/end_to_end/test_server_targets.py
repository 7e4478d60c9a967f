"""The forms that a request's target may take. Every request goes to the test's own server."""

from serving import EXAM, stock


def test_a_target_in_absolute_form_means_what_its_path_does(serve):
    server = stock(serve())

    def send(target, method="GET", body=None, token=server.owner_token, **headers):
        return server.request(method, target, body, token, headers)

    for origin in server.url, server.url.upper(), server.url.replace("http", "https"):
        assert send(f"{origin}{EXAM}/items?limit=2").json == server.get(f"{EXAM}/items?limit=2")
    assert send(server.url).text == send(f"{server.url}?a=/healthz").text == server.get("/")
    assert send(f"{server.url}/v1/me", token=None).status == 401
    for refused in server.url.replace("http", "ftp"), server.url.replace("//", "//user@"), "http://":
        assert send(f"{refused}/healthz").status == 400

    first, again = (send(f"{origin}{EXAM}/links", "POST", {"learners": ["ada"]}, **{"Idempotency-Key": "k"})
                    for origin in ("", server.url))
    assert (again.json, again.headers["Idempotent-Replayed"]) == (first.json, "true")
