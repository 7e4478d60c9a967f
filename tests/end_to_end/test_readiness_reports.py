"""The learner's and the cohort's reports."""

import base64
import hashlib
import re
from html.parser import HTMLParser

import pytest

HOSTILE = "<script>alert(1)</script>"


class Report(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.source = source
        self.elements = []
        self.parts = []
        self.feed(re.sub(r"<style>.*?</style>", "", source, flags=re.S))
        self.text = " ".join(" ".join(self.parts).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.parts.append(data)


def report(ogive, *words):
    assert ogive.json("report", *words, "-o", "report.html") == {"path": "report.html"}
    return Report((ogive.folder / "report.html").read_text())


def learner_report(ogive, learner):
    return report(ogive, "learner", "--learner", learner)


@pytest.fixture
def course(ogive):
    """24 questions whose key is A, and learners who get the first 24, 12, 2 and 1 of them right."""
    texts = [f"Stem {number}." for number in range(22)] + [HOSTILE, "=1+1"]
    questions = "".join(f"q{number},{text},Yes,No,A,{('Data', '<i>Ops')[number % 2]},t{number % 3},Because {number}.\n"
                        for number, text in enumerate(texts))
    header = "id,question,A,B,key,domain,topics,explanation\n"
    ogive.json("import", "questions", ogive.write("questions.csv", header + questions))
    ogive.json("import", "votes", ogive.write("votes.csv", "item,answer,votes\nq20,A,32\nq20,B,7\n"))
    ogive.json("calibrate")
    learners = (("ana", 24, 24, "day"), (HOSTILE, 12, 24, "day"), ("cy", 2, 24, "night"), ("di", 1, 1, "night"))
    log = "".join(f"{name},q{item},{'A' if item < right else 'B'},{group},2026-01-0{1 + item // 12}T10:00:00Z\n"
                  for name, right, total, group in learners for item in range(total))
    ogive.json("import", "responses", ogive.write("log.csv", "learner,item,answer,group,time\n" + log))
    return ogive


def test_the_learner_report_tells_the_story_in_order_and_stores_nothing(course):
    before = course.dump()
    text = learner_report(course, "cy").text
    story = ["Not yet", "pass mark of 70%", "votes only", "Your likely score", "Domain by domain", "Your trend",
             "What to study next", "Learn from your misses", "22 questions", "Right answer · 32 of 39 community votes",
             "Your answer · 7 of 39 community votes", "Because 20."]
    assert [text.index(part) for part in story] == sorted(text.index(part) for part in story)
    assert "Because 1." not in text
    assert course.dump() == before


@pytest.mark.parametrize("words", [("learner", "--learner", name) for name in ("ana", HOSTILE, "di")] + [("cohort",)])
def test_a_report_is_self_contained_plain_and_never_certain(course, words):
    page = report(course, *words)
    assert not {"script", "i", "iframe"} & {tag for tag, _ in page.elements}
    for tag, attributes in page.elements:
        assert "style" not in attributes and attributes.get("src", attributes.get("href", "data:")).startswith("data:")
        assert tag != "svg" or "preserveaspectratio" in attributes or attributes["aria-label"]
    style = re.search(r"<style>(.*?)</style>", page.source, re.S).group(1)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    assert "default-src 'none'" in page.source and f"style-src 'sha256-{digest}'" in page.source
    assert not re.search(r"\b(0|100)%|logit|theta|ability|posterior|\bnan\b", page.text)


def test_hostile_text_shows_as_text(course):
    text = learner_report(course, HOSTILE).text
    assert text.count(HOSTILE) >= 3 and "=1+1" in text and "<i>Ops" in text


def test_the_keys_of_an_open_mock_stay_out_of_the_report(course):
    assert "Because" in learner_report(course, "cy").text
    session = course.json("session", "start", "--learner", "cy", "--mode", "mock", "--length", 24)["session"]
    text = learner_report(course, "cy").text
    assert "Because" not in text and "Right answer" not in text and "have not finished" in text
    course.json("session", "submit", session)
    assert "Because" in learner_report(course, "cy").text


def test_a_key_seen_in_the_review_of_a_mock_earns_nothing_later(course):
    mock = course.json("session", "start", "--learner", "eve", "--mode", "mock")["session"]
    course.json("session", "submit", mock)
    course.json("session", "review", mock)
    view = course.json("session", "start", "--learner", "eve", "--length", 3)
    while not view["done"]:
        view = course.json("session", "answer", view["session"], "--item", view["question"]["id"], "--answer", "A")
    for result in (course.json("readiness", "--learner", "eve"), course.json("readiness", "--all")[-1]):
        assert (result["answers"], result["repeats"]) == (0, 3)


def test_the_cohort_report_sorts_learners_by_verdict(course):
    course.json("readiness", "--all")
    course.json("import", "outcomes", course.write("results.csv", "learner,passed\nana,1\ncy,0\n"))
    text = report(course, "cohort").text
    roster = ["At risk (2)", " cy ", HOSTILE, "Ready (1)", " ana ", "Too early to tell (1)", " di "]
    assert re.search(".*".join(map(re.escape, roster)), text)
    assert "Domains, weakest first" in text and "Of 2 results with a forecast, 1 passed" in text
    night = report(course, "cohort", "--group", "night").text
    assert " cy " in night and " ana " not in night and "Of 1 result with a forecast, 0 passed" in night
    assert "no learner is in the group" in course.error("report", "cohort", "--group", "noon", "-o", "x.html")


def test_the_cohort_report_shows_each_domain_as_the_command_does(course):
    data = next(domain for domain in course.json("cohort")["domains"] if domain["domain"] == "Data")
    shown = re.search(r"Data 50% of the exam · (\d+)% of (\d+) first.*? (\d+)% \d+–", report(course, "cohort").text)
    assert [int(number) for number in shown.groups()] == pytest.approx(
        [100 * data["share_right"], data["answers"], 100 * data["expected_score"]], abs=0.51)


def test_a_learner_without_answers_is_shown_the_typical_learner_and_no_misses(course):
    course.json("session", "start", "--learner", "new")
    text = learner_report(course, "new").text
    assert "Too early to tell" in text and "How a typical learner scores" in text and "misses" not in text


def test_a_report_that_cannot_be_made_destroys_nothing(course):
    course.write("kept.html", "kept")
    assert "unknown learner" in course.error("report", "learner", "--learner", "nobody", "-o", "kept.html")
    assert (course.folder / "kept.html").read_text() == "kept"
    assert "is a database" in course.error("report", "cohort", "-o", course.database)
    assert "cannot write missing/x.html" in course.error("report", "cohort", "-o", "missing/x.html")
