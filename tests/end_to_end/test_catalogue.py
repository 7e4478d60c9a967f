"""Finding questions, and changing many at once. The questions are model-written."""

import base64
import json
from urllib.parse import urlencode

from serving import EXAM, numbered_bank

PICTURE = "data:image/png;base64," + base64.b64encode(b"\x89PNG\r\n\x1a\n" + b"zebra" * 200).decode()


def choice(name, question, options=("Yes", "No"), **rest):
    return {"id": name, "question": question, "options": list(options), "answer": "A", **rest}


BANK = [
    choice("net-1", "Is 10.0.0.1 in a read-only subnet?", domain="Networks", topics=["IPv4"], difficulty="hard"),
    choice("net-2", "Is a subnet mask needed AND used?", explanation="Routers don't guess.", domain="Networks"),
    choice("code-1", "Does C++ have templates?", domain="Code"),
    choice("code-2", "Does C# have generics?", ["Certainly", "Certainly"], domain="Code"),
    choice("words", "Is a résumé kept in the Straße, or in Tromsø?"),
    choice("leaf", "光合作用は葉で起こりますか"),
    choice("shown", f"<p>Is it un<b>like</b>ly? <img alt='A ramp' src='{PICTURE}'></p>"),
    {"id": "typed", "question": "The capital of Peru?", "type": "text", "answer": ["Lima"]},
    choice("case", "What should she do?", passage="Contoso runs warehouses in twelve towns."),
]


def finder(server, exam=EXAM):
    def find(search="", **filters):
        page = server.get(f"{exam}/items?{urlencode({'search': search, **filters})}")
        assert page["total"] == len(page["results"])
        return [item["id"] for item in page["results"]]
    return find


def test_a_search_reads_what_a_learner_would_see(ogive, serve):
    server = serve()
    server.post(f"{EXAM}/imports?kind=questions&file=bank.json", json.dumps(BANK))
    server.post("/v1/exams/other/imports?kind=questions&file=bank.json", json.dumps([choice("o", "A subnet?")]))
    find = finder(server)
    expected = {
        "subnet": ["net-1", "net-2"], "MASK sub": ["net-2"], '"mask subnet"': [], "“subnet mask”": ["net-2"],
        "net-1": ["net-1"], "ipv4": ["net-1"], "10.0.0.1": ["net-1"], "1.0.0.10": [], "read-only": ["net-1"],
        "don’t": ["net-2"], "AND": ["net-2"], "mask OR templates": [], "C++": ["code-1"], "c#": ["code-2"],
        "C": ["code-1", "code-2"], "certain": ["code-2"], "resume strasse tromso": ["words"], "re\u0301sume": ["words"],
        "合作": ["leaf"], "作合": [], "unlikely ramp": ["shown"], "base64": [], "png": [], "sha256": [], "lima": ["typed"],
        "warehouse": ["case"], '"subnet': ["net-1", "net-2"], "words:(peru*)": [], "^peru)": ["typed"],
        "*": [], '"': []}
    assert {search: find(search) for search in expected} == expected
    assert find(domain="networks", difficulty="hard") == find(topic="ipv4") == ["net-1"]
    assert find("is", domain="") == ["words", "shown"]
    assert find(flag="identical_options") == find("have", flag="any") == ["code-2"]
    server.post(f"{EXAM}/items/code-2/fixes", {"action": "dismiss", "flag": "identical_options"})
    assert find(flag="any") == []
    server.get(f"{EXAM}/items?status=gone", status=400)
    server.get(f"{EXAM}/items?search={'a' * 1001}", status=400)
    assert server.get(f"{EXAM}/items?search=ramp&brief=true")["results"][0]["text"].endswith("[A ramp]")

    # The index follows a corrected question and a corrected case study.
    corrected = [choice("net-2", "Is a subnet prefix needed AND used?"),
                 choice("case", "What should she do?", passage="Contoso runs factories in twelve towns.")]
    server.post(f"{EXAM}/imports?kind=questions&file=bank.json", json.dumps(corrected))
    assert [find(word) for word in ("mask", "prefix", "warehouse", "factories")] == [[], ["net-2"], [], ["case"]]
    assert finder(server, "/v1/exams/other")("subnet") == ["o"]
    assert ogive.sql("PRAGMA integrity_check") == [("ok",)]
    ogive.sql("INSERT INTO item_search (item_search, rank) VALUES ('integrity-check', 1)")


def test_many_questions_change_together_and_one_undo_takes_it_back(ogive, serve):
    server = serve()
    server.post(f"{EXAM}/imports?kind=questions&file=bank.csv", numbered_bank(12))
    find = finder(server)

    def change(outcome=200, **request):
        return server.post(f"{EXAM}/bulk-changes", request, status=outcome)

    page = server.get(f"{EXAM}/items?search=squared&domain=Odd&limit=2&offset=3")
    assert ([item["id"] for item in page["results"]], page["total"], page["next_offset"]) == (["q7", "q9"], 6, 5)
    before = server.get(f"{EXAM}/items")
    change(404, action="retire", items=["q1", "q99"])
    change(409, action="retire", domain="Odd", expected=5)
    for unclear in ({}, {"search": " "}, {"all": True, "items": ["q1"]}, {"domain": "Odd", "items": []}):
        change(400, action="retire", **unclear)
    change(400, action="tag", all=True)
    assert change(action="retire", search="?")["selected"] == change(action="retire", items=[])["selected"] == 0
    assert change(action="retire", all=True, dry_run=True)["changed"] == 12
    assert server.get(f"{EXAM}/items") == before

    made = [change(action="retire", items=["q1", "q2", "q1"]), change(action="retire", domain="Odd", expected=6),
            change(action="tag", name="Old syllabus", status="retired"),
            change(action="untag", name="SQUARES", all=True),
            change(action="move", name="even", items=["q2", "q3"]), change(action="restore", search="syllabus q5")]
    assert [(one["selected"], one["changed"]) for one in made] == [(2, 2), (6, 5), (7, 7), (12, 12), (2, 1), (1, 1)]
    assert find(topic="Old syllabus", status="retired", domain="Even") == ["q2", "q3"]
    filters = server.get(f"{EXAM}/item-filters")
    assert filters["domains"] == [{"name": "Even", "items": 7}, {"name": "Odd", "items": 5}]
    assert filters["topics"] == [{"name": "Old syllabus", "items": 7}]
    assert change(action="restore", items=["q0"])["change"] is None
    for one in reversed(made):
        server.post(f"{EXAM}/changes/{one['change']}/undo")
    assert server.get(f"{EXAM}/items") == before
    assert find("syllabus") == []

    assert 'Gave 2 questions the topic "New".' in ogive.text("bulk", "tag", "New", "q4", "q5")
    assert [item["id"] for item in ogive.json("items", "--topic", "new", "--domain", "Odd")] == ["q5"]


def test_the_kept_totals_follow_every_change(ogive, serve):
    server = serve()

    def upload(kind, content):
        return server.post(f"{EXAM}/imports?kind={kind}&file={kind}.csv", content)

    def totals():
        exam = server.get(EXAM)
        counts = [item["responses"] for item in server.get(f"{EXAM}/items")["results"]]
        return [exam[name] for name in ("items", "items_with_votes", "votes", "learners", "responses")], counts

    upload("questions", numbered_bank(3))
    upload("votes", "item,answer,votes\nq1,A,7\nq1,B,2\nq2,A,1\n")
    upload("responses", "learner,item,answer\nana,q1,A\nana,q1,B\nana,q2,A\nben,q1,A\n")
    assert totals() == ([3, 2, 10, 2, 4], [0, 3, 1])
    upload("votes", "item,answer,votes\nq1,A,4\nq2,A,0\n")
    server.delete(f"{EXAM}/learners/ana")
    votes = ogive.sql("SELECT count(DISTINCT item_id), sum(votes) FROM votes WHERE votes > 0")[0]
    assert totals() == ([3, *votes, 1, 1], [0, 1, 0])


def test_one_question_is_shown_with_the_figures_that_the_whole_bank_gives(ogive):
    """The bank is larger than the part of it that is read."""
    twin = "twin,Which is 230 squared?,52901,52900,52902,52903,B,Even,squares,\n"
    ogive.text("import", "questions", ogive.write("bank.csv", numbered_bank(260) + twin))
    log = [f"u{learner},q{item},{'A' if (learner * 7 + item * 3) % 40 < learner else 'B'}\n"
           for learner in range(40) for item in range(240, 250)]
    ogive.text("import", "responses", ogive.write("log.csv", "learner,item,answer\n" + "".join(log)))
    ogive.text("calibrate", "--model", "2pl")
    assert ogive.json("item", "show", "q245") == ogive.json("statistics")["items"][245]
    assert "the same as question q230" in ogive.text("item", "show", "twin")
