"""Sessions through `ogive session` and `ogive exam`."""

import json
import subprocess
from collections import Counter

import pytest

from sitting import HEADER, answer, form, ids, make_bank, question_row, sit, start


def count(ogive, table):
    return ogive.sql(f"SELECT count(*) FROM {table}")[0][0]


def test_a_session_hides_the_key_stores_its_answers_and_ends_in_a_readiness_row(ogive):
    make_bank(ogive, {"x": 12})
    first = start(ogive, "--length", 4)
    assert (first["answered"], first["ability"], first["ability_se"]) == (0, 0, 1)
    assert set(first["question"]) == {"id", "position", "text", "domain", "options", "choose", "kind", "parts",
                                      "max_score", "passage", "answerable"}
    assert "Because" not in json.dumps(first)
    assert "still open" in ogive.error("session", "review", first["session"])

    last, questions = sit(ogive, first)
    assert (last["stop_reason"], last["question"], last["answered"]) == ("length", None, 4)
    assert last["ability"] > 1
    assert ogive.sql("SELECT item FROM response_log ORDER BY position") == [(item,) for item in ids(questions)]
    assert ogive.sql("SELECT learner, answers FROM readiness") == [("ada", 4)]
    assert ogive.json("session", "show", last["session"]) == last
    assert ogive.sql("SELECT session, answered, stop_reason FROM session_log") == [(last["session"], 4, "length")]


def test_bad_answers_are_refused_and_store_nothing(ogive):
    make_bank(ogive, {"x": 5})
    state = start(ogive)
    session, item = state["session"], state["question"]["id"]
    other = "x-0" if item != "x-0" else "x-1"
    send = ("session", "answer", session, "--item")
    for letters in ("E", "", "1", "AA", "é"):
        assert "options are A to D" in ogive.error(*send, item, "--answer", letters)
    assert "takes one option" in ogive.error(*send, item, "--answer", "AB")
    assert "give the letters" in ogive.error(*send, item, "--correct", 1)
    assert f'waiting for an answer to "{item}"' in ogive.error(*send, other, "--answer", "A")
    assert "was not asked" in ogive.error(*send, "nonsense", "--answer", "A")
    for unknown in ("s99", "1", "s01", ""):
        assert "has no session" in ogive.error("session", "show", unknown)
    assert "unknown learner" in ogive.error("session", "list", "--learner", "nobody")
    assert "only a mock" in ogive.error("session", "flag", session, "--item", item)
    assert "either" in ogive.error(*send, item, status=2)
    assert "above the maximum" in ogive.error("session", "start", "--learner", "b", "--min-length", 9,
                                              "--max-length", 3, status=2)


def test_starting_before_a_calibration_says_what_to_run(ogive):
    ogive.run("import", "questions", ogive.write("q.csv", HEADER + question_row("q")))
    assert "ogive calibrate" in ogive.error("session", "start", "--learner", "ada")


def test_resending_changes_nothing_and_a_different_answer_is_refused(ogive):
    make_bank(ogive, {"x": 5})
    first = start(ogive, "--length", 2, "--request-key", "k")
    assert start(ogive, "--length", 2, "--request-key", "k") == first
    second = answer(ogive, first, "B")
    assert answer(ogive, first, "b") == second
    last = answer(ogive, second)
    before = ogive.dump()
    assert answer(ogive, second) == answer(ogive, first, "B") == last
    assert ogive.dump() == before
    assert "different answer" in ogive.error("session", "answer", first["session"], "--item", first["question"]["id"],
                                             "--answer", "A")
    assert start(ogive, "--request-key", "k", learner="bob")["session"] != first["session"]


def test_of_answers_sent_at_once_exactly_one_is_stored(ogive):
    make_bank(ogive, {"x": 5})
    state = start(ogive)
    command = [ogive.binary, "--db", ogive.database, "session", "answer", state["session"], "--item",
               state["question"]["id"], "--answer"]
    racers = [(letter, subprocess.Popen([*command, letter], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
              for letter in "ABABAB"]
    outcomes = {(letter, racer.wait()) for letter, racer in racers}
    [(stored,)] = ogive.sql("SELECT answer FROM responses")
    assert outcomes == {(letter, int(letter != stored)) for letter in "AB"}
    assert count(ogive, "session_items") == 2


def test_a_session_keeps_its_calibration_but_follows_a_corrected_key(ogive):
    make_bank(ogive, {"x": 6})
    first = start(ogive, "--length", 2)
    item = first["question"]["id"]
    before = answer(ogive, first, "B")
    ogive.run("import", "parameters", ogive.write("new.csv", f"item,a,b\n{item},3,2\n"))
    assert ogive.json("session", "show", first["session"]) == before

    ogive.run("import", "questions", ogive.write("fix.csv", HEADER + question_row(item, "x", key="B")))
    assert before["ability"] < 0 < answer(ogive, first, "B")["ability"]
    assert answer(ogive, before)["score"]["right"] == 2
    assert ogive.sql("SELECT calibration FROM readiness") == [(1,)]
    assert start(ogive)["calibration"] == 2


def test_bare_items_without_information_are_never_repeated(ogive):
    ogive.run("import", "parameters", ogive.write("p.csv", "item,a,b\nq1,40,30\nq2,40,30\nq3,40,-30\n"))
    for rule in ("auto", "mfi", "mpwi", "mepv"):
        state, asked = start(ogive, "--select", rule, learner=rule), []
        while not state["done"]:
            asked.append(state["question"]["id"])
            state = ogive.json("session", "answer", state["session"], "--item", asked[-1], "--correct", 1)
        assert (sorted(asked), state["stop_reason"]) == (["q1", "q2", "q3"], "pool_exhausted")
        assert state["ability_se"] > 0


@pytest.mark.parametrize("weights, expected", [((90, 5, 5), (18, 1, 1)), ((34, 34, 33), (7, 7, 6))])
def test_domains_follow_the_blueprint(ogive, weights, expected):
    make_bank(ogive, {"x": 20, "y": 20, "z": 20}, "[domains]\nx = {}\ny = {}\nz = {}\n".format(*weights))
    _, questions = sit(ogive, start(ogive, "--length", 20))
    assert Counter(question["domain"] for question in questions) == dict(zip("xyz", expected))
    mock = start(ogive, "--mode", "mock", "--length", 20)
    assert Counter(item[0] for item in form(mock)) == dict(zip("xyz", expected))


def test_variants_retired_and_held_questions_stay_out(ogive):
    make_bank(ogive, {"x": 6})
    ogive.sql("UPDATE items SET variant_group = 'g' WHERE name IN ('x-0', 'x-1', 'x-2')")
    ogive.sql("UPDATE items SET status = iif(name = 'x-3', 'retired', 'held') WHERE name IN ('x-3', 'x-4')")
    last, questions = sit(ogive, start(ogive))
    assert (len(questions), last["stop_reason"]) == (2, "pool_exhausted")
    assert "x-5" in ids(questions) and not {"x-3", "x-4"} & set(ids(questions))
    last, questions = sit(ogive, start(ogive, "--mode", "practice"))
    assert ids(questions)[2:] == ["x-4"] and last["feedback"]["key_disputed"]
    ogive.sql("UPDATE items SET status = 'retired'")
    assert "no question to ask" in ogive.error("session", "start", "--learner", "bob")


def test_seen_questions_come_last_even_if_left_unanswered_in_a_mock(ogive):
    make_bank(ogive, {"x": 9})
    free = ("--max-exposure", 1)
    seen = form(start(ogive, "--mode", "mock", "--length", 3, *free))
    seen += ids(sit(ogive, start(ogive, "--length", 3, *free))[1])
    later = ids(sit(ogive, start(ogive, "--length", 4, *free))[1])
    assert len(set(seen + later[:3])) == 9


def test_without_a_blueprint_unseen_questions_outrank_the_mix_of_domains(ogive):
    make_bank(ogive, {"x": 4, "y": 4})
    ogive.run("import", "responses", ogive.write("log.csv", "learner,item,correct\n" + "".join(
        f"ada,x-{number},1\n" for number in range(4))))
    assert [item[0] for item in form(start(ogive, "--mode", "mock", "--length", 5))] == list("yyyyx")


def test_the_exposure_cap_holds_across_processes(ogive):
    make_bank(ogive, {"x": 12})
    firsts = Counter(start(ogive, "--length", 1, "--select", "mfi", learner=n)["question"]["id"] for n in range(12))
    assert sorted(firsts.values()) == [3, 3, 3, 3]


def test_pilots_are_new_questions_that_are_logged_but_not_scored(ogive):
    make_bank(ogive, {"x": 20})
    ogive.run("import", "questions", ogive.write("new.csv", HEADER + question_row("n1", "x") + question_row("n2", "x")))
    flags = ("--length", 4, "--max-exposure", 1)
    plain, _ = sit(ogive, start(ogive, *flags, learner="bob"))
    piloted, questions = sit(ogive, start(ogive, *flags, "--pilots", 2), lambda q: "B" if q["id"][0] == "n" else "A")
    assert {"n1", "n2"} < set(ids(questions))
    assert (piloted["answered"], piloted["score"], piloted["ability"]) == (6, plain["score"], plain["ability"])
    assert ogive.sql("SELECT count(*) FROM response_log WHERE item LIKE 'n%'") == [(2,)]


def test_each_stopping_rule_records_its_reason(ogive):
    make_bank(ogive, {"x": 40})
    precise, _ = sit(ogive, start(ogive, "--precision", 0.7, "--min-length", 1, learner="a"),
                     lambda q: "AB"[q["position"] % 2])
    assert precise["stop_reason"] == "precision" and precise["ability_se"] <= 0.7 and 1 < precise["answered"] < 6
    sure, _ = sit(ogive, start(ogive, "--confidence", 0.95, "--min-length", 5, learner="b"), lambda q: "B")
    assert (sure["stop_reason"], sure["answered"]) == ("decision", 5)
    assert ogive.sql("SELECT pass_probability FROM readiness WHERE learner = 'b'")[0][0] <= 0.05
    capped, _ = sit(ogive, start(ogive, "--precision", 0.1, "--max-length", 2, learner="c"))
    assert (capped["stop_reason"], capped["answered"]) == ("length", 2)


def test_a_mock_can_be_revised_and_tells_nothing_until_submitted(ogive):
    make_bank(ogive, {"x": 20}, "questions = 4\nminutes = 10\npass_mark = 0.5\n")
    first = start(ogive, "--mode", "mock")
    session, items = first["session"], form(first)
    assert len(items) == 4 and 590 <= first["seconds_left"] <= 600
    third = answer(ogive, answer(ogive, first, "B"))
    answer(ogive, third)
    assert answer(ogive, first)["question"]["id"] == items[3]
    ogive.run("session", "clear", session, "--item", items[2])
    ogive.run("session", "flag", session, "--item", items[1])
    state = ogive.json("session", "go", session, 2)
    assert state["question"]["id"] == items[1]
    assert [(entry["answer"], entry["flagged"]) for entry in state["sheet"]] == [
        (["A"], False), (["A"], True), ([], False), ([], False)]
    assert [state[field] for field in ("ability", "ability_se", "score", "feedback")] == [None] * 4
    assert count(ogive, "responses") == 0
    assert "1 to 4" in ogive.error("session", "go", session, 5)

    last = ogive.json("session", "submit", session)
    assert last["score"] == {"right": 2, "questions": 4, "passed": True, "points": 2, "max_points": 4,
                             "scale": None, "scaled_score": None, "pass_mark": 0.5, "withheld": 0}
    assert ogive.json("session", "submit", session) == answer(ogive, first) == last
    assert (count(ogive, "responses"), count(ogive, "readiness")) == (2, 1)
    assert "finished" in ogive.error("session", "answer", session, "--item", items[3], "--answer", "A")
    review = ogive.json("session", "review", session)["questions"]
    assert [(asked["answered"], asked["key"]) for asked in review] == [(True, ["A"])] * 2 + [(False, ["A"])] * 2


def test_practice_explains_aims_at_the_weak_domain_and_brings_misses_back(ogive):
    make_bank(ogive, {"weak": 30, "strong": 30})
    log = "".join(f"ada,weak-{n},{n % 4 == 0:d}\nada,strong-{n},1\n" for n in range(8))
    ogive.run("import", "responses", ogive.write("log.csv", "learner,item,correct\n" + log))
    first = start(ogive, "--mode", "practice")
    assert first["feedback"] is None
    second = answer(ogive, first, "C")
    feedback = second["feedback"]
    assert (feedback["correct"], feedback["key"]) == (False, ["A"])
    assert feedback["explanation"] == f"Because of {first['question']['id']}."
    asked = ids([first["question"], *sit(ogive, second)[1]])
    assert sorted(asked[0::2]) == ["weak-1", "weak-2", "weak-3", "weak-5", "weak-6"]
    assert sum(item.startswith("weak") for item in asked[1::2]) >= 3
    again = ids(sit(ogive, start(ogive, "--mode", "practice", "--length", 5))[1])
    assert set(again) & set(asked) == {asked[0]}


def test_practice_gives_away_no_key_of_an_unfinished_mock(ogive):
    make_bank(ogive, {"x": 6})
    mock = start(ogive, "--mode", "mock", "--length", 4)
    practised = ids(sit(ogive, start(ogive, "--mode", "practice"))[1])
    assert len(practised) == 2 and not set(practised) & set(form(mock))
    rest = start(ogive, "--mode", "mock", "--length", 6)
    assert "unfinished mock" in ogive.error("session", "start", "--learner", "ada", "--mode", "practice")
    for finished in (mock, rest):
        ogive.run("session", "submit", finished["session"])
    assert len(sit(ogive, start(ogive, "--mode", "practice"))[1]) == 6


def test_practice_on_a_small_topic_announces_its_true_length(ogive):
    make_bank(ogive, {"x": 10})
    ogive.run("item", "variants", "x-1", "x-3")
    ogive.run("item", "retire", "x-5")
    first = start(ogive, "--mode", "practice", "--topic", "t1")
    last, questions = sit(ogive, first)
    assert (first["min_length"], first["max_length"], len(questions), last["stop_reason"]) == (3, 3, 3, "length")


def test_practice_can_be_limited(ogive):
    make_bank(ogive, {"Serving": 4, "Training": 4})
    _, questions = sit(ogive, start(ogive, "--mode", "practice", "--domain", "serving", "--topic", "t1"))
    assert sorted(ids(questions)) == ["Serving-1", "Serving-3"]
    assert 'Did you mean "Training"' in ogive.error("session", "start", "--learner", "ada", "--mode", "practice",
                                                    "--domain", "Trainig")


def test_shuffled_answers_are_stored_in_the_banks_letters(ogive):
    make_bank(ogive, {"x": 8})

    def right_label(question):
        return next(option["label"] for option in question["options"] if option["text"].startswith("right"))

    last, questions = sit(ogive, start(ogive, "--shuffle-options", "--length", 8), right_label)
    assert len({right_label(question) for question in questions}) > 1
    assert ogive.sql("SELECT DISTINCT answer, correct FROM responses") == [("A", 1)]
    review = ogive.json("session", "review", last["session"])["questions"]
    assert [question["key"] for question in review] == [[right_label(question)] for question in questions]


def test_preflight_names_thin_and_misspelt_domains_and_the_exam_still_fills(ogive):
    make_bank(ogive, {"Serving": 10, "Training": 2, "Data": 20}, "[domains]\nServng = 1\nTraining = 1\nData = 1\n")
    result = ogive.run("session", "start", "--learner", "ada", "--mode", "mock", "--length", 12, "--json")
    assert '"Servng", but the bank has no question in it. Did you mean "Serving"?' in result.stderr
    assert '"Training" has too few questions: an exam of 12 needs 4, and it can supply 2' in result.stderr
    state = json.loads(result.stdout)
    assert Counter(item.split("-")[0] for item in form(state)) == {"Training": 2, "Data": 10}
    assert ogive.json("preflight", "--length", 12)["warnings"] == state["warnings"]


def test_without_a_blueprint_preflight_speaks_of_the_whole_bank(ogive):
    make_bank(ogive, {"x": 2, "y": 3})
    assert ogive.json("preflight", "--length", 5)["warnings"] == []
    assert ogive.json("preflight", "--length", 6)["warnings"] == [
        "The bank has too few questions: an exam of 6 needs 6, and it can supply 5."]
    state = ogive.json("session", "start", "--learner", "ada", "--min-length", 4)
    assert state["warnings"] == ["The bank can supply only 5 questions, so the exam may end before its limit of 30."]


def test_a_session_id_finds_its_exam(ogive):
    make_bank(ogive, {"x": 3})
    state = start(ogive)
    ogive.run("--exam", "other", "import", "parameters", "parameters.csv")
    assert answer(ogive, state)["answered"] == 1
    assert "has no session" in ogive.error("--exam", "other", "session", "show", state["session"])


def test_the_terminal_exam_survives_a_kill_and_reviews_the_misses(ogive):
    make_bank(ogive, {"x": 9})
    with subprocess.Popen([ogive.binary, "--db", ogive.database, "exam", "--learner", "ada", "--length", "3"],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write("b\n")
        process.stdin.flush()
        assert any(line.startswith("Question 2 of 3") for line in process.stdout)
        process.kill()
    paused = ogive.text("exam", "--learner", "ada", stdin="E\nA\nquit\n")
    assert "Resuming" in paused and "options are A to D" in paused and "Saved, with 2 answers" in paused
    finished = ogive.text("exam", "--learner", "ada", stdin="A\n")
    [(missed,)] = ogive.sql("SELECT item FROM response_log WHERE NOT correct")
    assert finished.count("Because of") == 1 and f"Because of {missed}." in finished
    assert "2 of 3 right" in finished and "too early" in finished.lower()
    assert (count(ogive, "sessions"), count(ogive, "readiness")) == (1, 1)


def test_the_terminal_runs_mocks_and_practice(ogive):
    make_bank(ogive, {"x": 9})
    mock = ogive.run("exam", "--learner", "ada", "--mode", "mock", "--length", 3, "--json",
                     stdin="B\nflag\nskip\nA\nlist\n1\nA\nsubmit\n")
    assert "Unanswered: 2. Flagged: 2." in mock.stderr
    assert json.loads(mock.stdout)["score"]["right"] == 2
    practice = ogive.text("exam", "--learner", "ada", "--mode", "practice", stdin="C\n")
    assert "Wrong. You chose C. The answer is A." in practice
    assert "exam --learner ada --mode practice" in practice
