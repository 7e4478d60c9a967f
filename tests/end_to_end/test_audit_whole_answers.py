"""Statistics, flags and fixes for part marks, typed answers and the nested model, on simulated logs."""

import csv
import io
import json
import math
import random
import re
import shlex
import statistics

import pytest

from serving import EXAM

GRID = [node / 10 for node in range(-60, 61)]


def import_rows(ogive, kind, header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([header.split(","), *rows])
    return ogive.json("import", kind, ogive.write(f"{kind}.csv", text.getvalue()))


def import_bank(ogive, questions):
    ogive.json("import", "questions", ogive.write("bank.json", json.dumps(questions)))


def flags(ogive):
    return {(entry["item"], entry["flag"]): entry for entry in ogive.json("audit")}


def chances(a, steps, ability):
    """Of each score, in the generalised partial credit model."""
    weights = [math.exp(sum(a * (ability - step) for step in steps[:score])) for score in range(len(steps) + 1)]
    return [weight / sum(weights) for weight in weights]


def draw(generator, a, steps, ability):
    return generator.choices(range(len(steps) + 1), chances(a, steps, ability))[0]


def mixed_items(count):
    """Every other one has three marks."""
    return {f"q{n}": (0.8 + n % 3 / 4, [n % 5 / 2 - 1 + gap for gap in ([-0.8, 0.1, 0.7] if n % 2 else [0])])
            for n in range(count)}


def import_scores(ogive, items, learners, asked=None, changed=None):
    """`changed` gives some items another function of ability and the learner's number in place of ability."""
    generator = random.Random(3)
    log = []
    for learner in range(learners):
        ability = generator.gauss(0, 1)
        log.append({name: draw(generator, *items[name], (changed or {}).get(name, lambda x, _: x)(ability, learner))
                    for name in generator.sample(sorted(items), asked or len(items))})
    import_rows(ogive, "responses", "learner,item,score,max_score,group", [
        (f"u{learner}", name, score, len(items[name][1]), ("north", "south")[learner % 2])
        for learner, scores in enumerate(log) for name, score in scores.items()])
    return log


def import_true_parameters(ogive, items):
    import_rows(ogive, "parameters", "item,a,steps",
                [(name, a, ";".join(map(str, steps))) for name, (a, steps) in items.items()])


def by_item(ogive):
    return {item["item"]: item for item in ogive.json("statistics")["items"]}


def test_the_statistics_of_scores_match_their_definitions(ogive):
    items = mixed_items(6)
    log = import_scores(ogive, items, 150)
    import_true_parameters(ogive, items)
    curves = {name: [chances(a, steps, node) for node in GRID] for name, (a, steps) in items.items()}
    posteriors = []
    for scores in log:
        weights = [math.exp(-node * node / 2) * math.prod(curves[name][at][score] for name, score in scores.items())
                   for at, node in enumerate(GRID)]
        posteriors.append([weight / sum(weights) for weight in weights])

    found = by_item(ogive)
    information = [0] * len(GRID)
    for name, (a, steps) in items.items():
        means = [sum(score * p for score, p in enumerate(curve)) for curve in curves[name]]
        variances = [sum((score - mean) ** 2 * p for score, p in enumerate(curve))
                     for curve, mean in zip(curves[name], means)]
        information = [total + a * a * variance for total, variance in zip(information, variances)]
        terms = [(weight, (scores[name] - mean) ** 2, variance) for scores, posterior in zip(log, posteriors)
                 for weight, mean, variance in zip(posterior, means, variances)]
        own = [scores[name] for scores in log]
        rest = [sum(scores.values()) - scores[name] for scores in log]
        assert {field: found[name][field] for field in ("infit", "outfit", "mean_score", "rest_correlation")} == (
            pytest.approx({"infit": sum(w * s for w, s, _ in terms) / sum(w * v for w, _, v in terms),
                           "outfit": sum(w * s / v for w, s, v in terms) / len(log),
                           "mean_score": statistics.mean(own),
                           "rest_correlation": statistics.correlation(own, rest)}, abs=1e-3))
        assert found[name]["share_right"] == pytest.approx(own.count(len(steps)) / len(log))
        assert (found[name]["s_x2"] is None) == (len(steps) > 1)

    bank = ogive.json("statistics")
    spread = sum(statistics.pvariance(scores[name] for scores in log) for name in items)
    assert bank["alpha"] == pytest.approx(1.2 * (1 - spread / statistics.pvariance(sum(s.values()) for s in log)))
    density = [math.exp(-node * node / 2) for node in GRID]
    assert bank["marginal_reliability"] == pytest.approx(
        sum(weight * total / (total + 1) for weight, total in zip(density, information)) / sum(density), abs=1e-3)


def test_mean_squares_are_near_one_on_a_sparse_log_except_for_an_item_that_misfits(ogive):
    items = mixed_items(12)
    import_scores(ogive, items, 6000, asked=4, changed={"q2": lambda ability, _: 0.1 * ability})
    import_true_parameters(ogive, items)
    for name, item in by_item(ogive).items():
        if name == "q2":
            assert item["outfit"] > 1.2 and item["infit"] > 1.15
        else:
            assert (item["infit"], item["outfit"]) == pytest.approx((1, 1), abs=0.06), name


def test_items_with_part_marks_get_only_the_flags_that_were_planted(ogive):
    items = mixed_items(20)
    import_scores(ogive, items, 1000, changed={
        "q1": lambda ability, _: 0, "q3": lambda ability, learner: ability - 0.7 * (learner % 2),
        "q7": lambda ability, _: 0.7 + 0.7 * ability - 0.6 * ability * ability})
    found = flags(ogive)
    assert {key for key, entry in found.items() if entry["severity"] != "low" or len(items[key[0]][1]) > 1} == {
        ("q1", "low_discrimination"), ("q3", "dif"), ("q7", "misfit")}
    assert "of the marks are earned" in found["q3", "dif"]["message"]
    tests = [item["s_x2"] for item in by_item(ogive).values() if item["max_score"] == 1]
    assert sum(test["chi_square"] for test in tests) / sum(test["df"] for test in tests) == pytest.approx(1, abs=0.25)


def test_the_csv_has_the_figures_of_the_json(ogive):
    items = mixed_items(6)
    items["=sum"] = items.pop("q0")
    import_scores(ogive, items, 200)
    rows = {row["item"]: row for row in csv.DictReader(io.StringIO(ogive.text("statistics", "--csv")))}
    found = by_item(ogive)
    assert rows.keys() == {"'=sum", "q1", "q2", "q3", "q4", "q5"}
    for column in ("a", "a_se", "b", "b_se", "responses", "mean_score", "infit", "outfit", "rest_correlation"):
        assert float(rows["q1"][column]) == found["q1"][column]
    assert [float(rows["q1"][f"step_{step}"]) for step in (1, 2, 3)] == found["q1"]["steps"]
    assert (rows["q1"]["s_x2"], rows["q2"]["step_1"], rows["q2"]["drift_p"]) == ("", "", "")
    assert (float(rows["q2"]["s_x2_p"]), rows["q2"]["dif_group"]) == (found["q2"]["s_x2"]["p"], "south")
    assert re.search(r"q1 +200 +\d\.\d/3", ogive.text("statistics"))
    assert "either" in ogive.error("statistics", "--csv", "--json", status=2)
    assert len(re.findall(r'data-model=', report_panels(ogive)["q1"])) == 4


def report_panels(ogive):
    ogive.run("report", "bank", "-o", "bank.html")
    panels = re.findall(r"<template.*?</template>", (ogive.folder / "bank.html").read_text(), re.S)
    return dict(zip((item["id"] for item in ogive.json("items")), panels))


def modelled_curves(panel):
    return [[int(share) for share in curve.split()] for curve in re.findall(r'data-model="(.*?)"', panel)]


def choice_questions(count):
    return [{"id": f"q{n}", "question": f"What is {n} squared?", "options": [str(n * n + k) for k in (0, 11, 22, 33)],
             "answer": "A"} for n in range(count)]


def test_votes_alone_give_each_option_a_curve(ogive):
    import_bank(ogive, choice_questions(2))
    import_rows(ogive, "votes", "item,answer,votes", [("q0", "A", 30), ("q0", "C", 12), ("q0", "D", 2)])
    ogive.json("calibrate")
    panels = report_panels(ogive)
    key, unpicked, popular, rare = modelled_curves(panels["q0"])
    assert key == sorted(key) and key[-1] > key[0] + 30
    assert popular[5] > rare[5] > unpicked[5]
    assert all(abs(sum(shares) - 100) <= 3 for shares in zip(key, unpicked, popular, rare))
    assert modelled_curves(panels["q1"]) == []


def test_the_nested_curves_show_a_rising_rival_and_still_a_wrong_key(ogive):
    questions = choice_questions(20)
    questions[1]["answer"] = "B"
    import_bank(ogive, questions)
    generator = random.Random(5)
    rows = []
    for learner in range(1500):
        ability = generator.gauss(0, 1)
        for n in range(20):
            right = draw(generator, *((0.6, [1.2]) if n == 0 else (1.3, [n % 5 / 2 - 1])), ability)
            wrong = generator.choices("BCD", [math.exp(1.4 * ability - 1.2) if n == 0 else 1, 1, 1])[0]
            rows.append((f"u{learner}", f"q{n}", "A" if right else wrong))
    import_rows(ogive, "responses", "learner,item,answer", rows)
    ogive.json("calibrate", "--model", "nested")
    found = flags(ogive)
    assert {key for key in found if key[0] != "q1"} == {("q0", "two_answers")}
    assert found["q0", "two_answers"]["flagged_options"] == ["B"]
    assert "curve rises" in found["q0", "two_answers"]["message"]
    assert (found["q1", "key_disputed"]["suggested_key"], found["q1", "key_disputed"]["status"]) == (["A"], "held")

    slopes = {wrong["answer"]: wrong["slope"] for wrong in ogive.json("items")[0]["wrong_answers"]}
    assert slopes["B"] - slopes["C"] == pytest.approx(1.4, abs=0.35)
    assert "the wrong answers' slopes" in " ".join(ogive.text("item", "show", "q0").split())
    panel = report_panels(ogive)["q0"]
    assert len(modelled_curves(panel)) == panel.count("data-curve") == 4 and "data-bands" in panel


TYPED = [
    {"id": "t1", "question": "What is the largest city in the USA?", "type": "text", "answer": ["New York"]},
    {"id": "n1", "question": "Where do the two temperature scales meet?", "type": "number", "answer": 233.15,
     "tolerance": 0.5},
    {"id": "b1", "question": "[[1]] lies in [[2]], on the [[3]].", "type": "blanks",
     "blanks": [{"answer": ["Paris"]}, {"choices": ["France", "Spain"], "answer": "France"}, {"answer": ["Seine"]}]}]


@pytest.fixture
def typed(ogive):
    """Each typed question has a right answer that it lacks, and a mistake that is more common still."""
    import_bank(ogive, choice_questions(15) + TYPED)
    generator = random.Random(9)
    rows = []
    for learner in range(400):
        ability = generator.gauss(0, 1)

        def answer(right, wrong):
            return generator.choice(right if draw(generator, 1.5, [0.3], ability) else wrong)

        answers = {f"q{n}": answer("A", "BCD") for n in range(15)}
        answers["t1"] = answer(["New York", "new york", "New York", "<b>NYC's</b>", "<B>nyc's</b>"],
                               ["Washington", "Washington", "Chicago", "Boston"])
        answers["n1"] = answer(["233", "233,2", "-40", "-40.0"], ["0", "0", "32", "cold"])
        answers["b1"] = " | ".join([answer(["Paris"], ["Lyon", "Lyon", "Nice"]), answer(["France"], ["Spain"]),
                                    answer(["Seine", "la Seine"], ["Loire", "Loire", "Rhine"])])
        rows += [(f"u{learner}", name, given) for name, given in answers.items()]
    import_rows(ogive, "responses", "learner,item,answer", rows)
    return ogive


def test_the_audits_own_commands_accept_what_strong_learners_type(typed):
    found = [(entry["item"], entry["flag"], entry["part"], (entry["suggested_answer"] or "").lower().removesuffix(".0"))
             for entry in typed.json("audit") if entry["severity"] != "low"]
    assert sorted(found) == [("b1", "unaccepted_answer", 3, "la seine"), ("n1", "unaccepted_answer", 1, "-40"),
                             ("t1", "unaccepted_answer", 1, "<b>nyc's</b>")]
    assert "<b>nyc" not in report_panels(typed)["t1"].lower() and "Washington" in report_panels(typed)["t1"]
    before = by_item(typed)
    evidence = typed.sql("SELECT * FROM responses")
    for command in re.findall(r"> ogive (item accept .*)", typed.text("audit")):
        typed.run(*shlex.split(command))
    assert flags(typed) == {}
    after = by_item(typed)
    for name, part, text in [(name, part, text) for name, _, part, text in found]:
        gained = sum(given["responses"] for given in before[name]["given_answers"]
                     if given["part"] == part and given["answer"].lower().removesuffix(".0") == text)
        assert after[name]["mean_score"] == pytest.approx(before[name]["mean_score"] + gained / 400)
    assert typed.sql("SELECT avg(correct) FROM response_log WHERE item = 't1'")[0][0] == after["t1"]["share_right"]
    assert typed.sql("SELECT * FROM responses") == evidence

    assert not typed.json("item", "accept", "b1", "LA  SEINE", "--part", 3)["changed"]
    assert typed.json("item", "unaccept", "b1", "La Seine", "--part", 3)["changed"]
    assert not typed.json("item", "unaccept", "b1", "La Seine", "--part", 3)["changed"]
    assert by_item(typed)["b1"]["mean_score"] == before["b1"]["mean_score"]
    assert re.search(r'3\. Accepts "Seine"\n(.*\n)*? +\d+  la Seine\n', typed.text("item", "show", "b1"))


def test_an_answer_that_does_not_fit_is_refused(ogive):
    import_bank(ogive, choice_questions(1) + TYPED)
    for words, cause in [(("accept", "q0", "x"), "set its key"), (("accept", "b1", "x"), "1 or 3"),
                         (("accept", "b1", "Spain", "--part", 2), "1 or 3"), (("accept", "n1", "ten"), "not a number"),
                         (("accept", "t1", " "), "1 to 500"),
                         (("accept", "t1", "x", "--tolerance", 1), "only a number"),
                         (("unaccept", "t1", "new york"), "correct your file"), (("set-key", "t1", "A"), "in parts")]:
        assert cause in ogive.error("item", *words)
    accepted = ogive.json("item", "accept", "n1", "233,750", "--tolerance", 0.1)["parts"][0]["accepted"]
    assert accepted[1] == {"answer": "233.75", "tolerance": 0.1, "wildcard": False, "score": 1, "by_owner": True}


def test_the_api_shows_what_was_typed_and_accepts_it(typed, serve):
    server = serve()

    def given():
        return {one["answer"]: one for one in server.get(f"{EXAM}/items/n1")["given_answers"]}

    assert sum(one["responses"] for one in given().values()) == 400
    assert {text: one["acceptable"] for text, one in given().items() if text in ("233", "32", "cold")} == {
        "233": False, "32": True, "cold": False}
    assert any(entry["part"] == 3 for entry in server.get(f"{EXAM}/audit")["results"])
    assert server.post(f"{EXAM}/items/n1/fixes", {"action": "accept", "answer": "30", "tolerance": 2})["changed"]
    assert given()["32"]["score"] == 1
    server.post(f"{EXAM}/items/n1/fixes", {"action": "unaccept", "answer": "30"})
    assert given()["32"]["score"] == 0
    assert [part["kind"] for part in server.get(f"{EXAM}/items")["results"][-1]["parts"]] == ["text", "pick", "text"]


def test_questions_with_parts_are_duplicates_only_if_their_parts_are(ogive):
    stem = ("Read each entry on the left with care, then drag to it the one entry from the right that belongs with it "
            "best. Every entry is used exactly once, and no marks are taken off for a wrong match, so try them all.")
    capitals = [["France", "Paris"], ["Italy", "Rome"]]
    import_bank(ogive, [{"id": name, "question": stem, "type": "matching", "pairs": pairs} for name, pairs in [
        ("m1", capitals), ("m2", [["Iron", "Fe"], ["Gold", "Au"]]), ("m3", capitals[::-1])]] + choice_questions(10))
    found = flags(ogive)
    assert found.keys() == {("m3", "duplicate")}
    assert found["m3", "duplicate"]["message"] == "It is the same as question m1."
