"""Question pages with votes -> calibration -> an adaptive exam -> a readiness row."""

import pytest

PAGE = """\
examplesite
Example

DATA-ENGINEER · Question #{number}

The correct answer is B. It is {next}.

Submitted by someone· Jan 2, 2026Arithmetic

Question

What is {number} plus one?

Options

  • AIt is {number}.
  • BIt is {next}.
  • CIt is zero.

How the community answered

(20 responses)
  • A
    {wrong_percent}% ({number})
  • B
    {right_percent}% ({right})
  • C
    0% (0)
"""


def own_pages(ogive):
    for number in range(1, 5):
        text = PAGE.format(number=number, next=number + 1, right=20 - number, wrong_percent=5 * number,
                           right_percent=100 - 5 * number)
        yield ogive.write(f"{number}.txt", text)


@pytest.mark.parametrize("real", [False, True])
def test_pages_lead_to_a_readiness_row(ogive, request, real):
    pages = sorted((request.getfixturevalue("shared") / "pages").iterdir()) if real else list(own_pages(ogive))
    assert ogive.json("import", "questions", *pages)["added"] == 4
    assert "ogive calibrate" in ogive.error("session", "start", "--learner", "me")
    assert ogive.json("calibrate")["basis"] == "votes"
    keys = {item["id"]: "".join(item["key"]) for item in ogive.json("items")}

    session = ogive.json("session", "start", "--learner", "me", "--length", 10)
    abilities = [session["ability"]]
    while not session["done"]:
        item = session["question"]["id"]
        session = ogive.json("session", "answer", session["session"], "--item", item, "--answer", keys.pop(item))
        abilities.append(session["ability"])
    # Two of the real pages' questions are variants, of which a session asks one.
    assert (session["stop_reason"], session["answered"]) == ("pool_exhausted", 3 if real else 4)
    assert abilities == sorted(set(abilities))

    readiness = ogive.json("readiness", "--learner", "me")
    rows = ogive.sql("SELECT exam, learner, calibration, pass_probability FROM readiness")
    assert rows == [("default", "me", 1, pytest.approx(readiness["pass_probability"], abs=1e-3))] * 2
    assert "too early to tell" in ogive.text("readiness", "--learner", "me").lower()
