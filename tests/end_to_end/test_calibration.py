"""`calibrate` on simulated votes and logs, whose true parameters are known."""

import math
import random
import re
import statistics

import pytest

from harness import Item, simulated_bank, write_csv


def share_right(item, mean=0.0):
    nodes = [step / 5 for step in range(-25, 26)]
    weights = [math.exp(-node * node / 2) for node in nodes]
    return sum(weight * item.probability(mean + node) for node, weight in zip(nodes, weights)) / sum(weights)


def import_questions(ogive, bank):
    rows = ((item.name, f"Question {item.name}", "w", "x", "y", "z", "A") for item in bank)
    ogive.json("import", "questions", write_csv(ogive.folder / "q.csv", "id,question,A,B,C,D,key", rows))


def import_votes(ogive, bank, voters, generator, offset=0.0, noise=0.0):
    rows = []
    for item in bank:
        share = share_right(item._replace(b=item.b + generator.gauss(0, noise)), offset)
        right = sum(generator.random() < share for _ in range(voters))
        rows += [(item.name, "A", right), (item.name, "B", voters - right)]
    ogive.json("import", "votes", write_csv(ogive.folder / "v.csv", "item,answer,votes", rows))


def import_log(ogive, bank, learners, generator, mean=0.0, sd=1.0, prefix="u", each=None):
    rows = []
    for number in range(learners):
        ability = generator.gauss(mean, sd)
        rows += [(f"{prefix}{number}", item.name, int(generator.random() < item.probability(ability)))
                 for item in generator.sample(bank, each or len(bank))]
    ogive.json("import", "responses", write_csv(ogive.folder / "log.csv", "learner,item,correct", rows))


def import_parameters(ogive, bank, *flags):
    ogive.json("import", "parameters", write_csv(ogive.folder / "p.csv", "item,a,b,c", bank), *flags)


def items_by_id(ogive):
    return {item["id"]: item for item in ogive.json("items")}


def share_error(ogive, bank):
    items = items_by_id(ogive)
    return math.sqrt(statistics.fmean((items[item.name]["p_correct"] - share_right(item)) ** 2 for item in bank))


def test_votes_give_every_question_a_finite_range_that_narrows_with_evidence(ogive):
    import_questions(ogive, [Item(name, 1, 0, 0) for name in ("all", "none", "many", "unvoted")])
    ogive.json("import", "votes", ogive.write("v.csv", "item,answer,votes\nall,A,12\nnone,B,12\nmany,A,320\nmany,C,70"))
    assert items_by_id(ogive)["all"]["b"] is None
    assert ogive.json("calibrate")["calibration"] == 1

    items = items_by_id(ogive)
    assert items["none"]["p_correct"] < 0.2 < 0.85 < items["all"]["p_correct"]
    assert items["many"]["p_correct"] == pytest.approx(320 / 390, abs=0.005)
    assert all(abs(item["b"]) < 5 and item["p_low"] < item["p_correct"] < item["p_high"] for item in items.values())
    widths = {name: item["p_high"] - item["p_low"] for name, item in items.items()}
    assert widths["many"] < widths["all"] < 0.5 < widths["unvoted"]


def test_multi_select_votes_listed_option_by_option_count_for_the_key(ogive):
    ogive.json("import", "questions", ogive.write("q.csv", "id,question,A,B,C,D,key\nq,Choose two,w,x,y,z,AC\n"))
    ogive.json("import", "votes", ogive.write("v.csv", "item,answer,votes\nq,A,90\nq,B,20\nq,C,80\nq,D,10\n"))
    ogive.json("calibrate")
    assert items_by_id(ogive)["q"]["p_correct"] == pytest.approx(0.8, abs=0.02)


def test_ranges_from_votes_cover_the_true_share(ogive):
    generator = random.Random(1)
    bank = simulated_bank(600, True, generator)
    import_questions(ogive, bank)
    import_votes(ogive, bank, 15, generator)
    ogive.json("calibrate")
    items = items_by_id(ogive)
    covered = [items[item.name]["p_low"] <= share_right(item) <= items[item.name]["p_high"] for item in bank]
    assert 0.86 <= statistics.fmean(covered) <= 0.94


def test_one_learner_barely_moves_a_calibration_from_votes(ogive):
    generator = random.Random(2)
    bank = simulated_bank(100, True, generator)
    import_questions(ogive, bank)
    import_votes(ogive, bank, 40, generator)
    ogive.json("calibrate")
    before = items_by_id(ogive)
    import_log(ogive, bank, 1, generator, sd=0, each=25)
    assert ogive.json("calibrate")["basis"] == "votes and logs"
    moves = [abs(item["p_correct"] - before[name]["p_correct"]) for name, item in items_by_id(ogive).items()]
    assert statistics.fmean(moves) < 0.03


def test_the_voters_offset_carries_over_to_questions_that_have_only_votes(ogive):
    generator = random.Random(3)
    bank = simulated_bank(120, False, generator)
    import_questions(ogive, bank)
    import_votes(ogive, bank, 60, generator, offset=0.8)
    import_log(ogive, bank[:60], 800, generator, each=30)
    result = ogive.json("calibrate")
    assert result["voter_offset"] == pytest.approx(0.8, abs=0.15)
    assert result["vote_worth"] > 0.7
    assert share_error(ogive, bank[60:]) < 0.075  # Taken at face value the votes are about 0.15 off.


def test_noisy_votes_are_worth_little_and_responses_outweigh_them(ogive):
    generator = random.Random(4)
    bank = simulated_bank(60, False, generator)
    import_questions(ogive, bank)
    import_votes(ogive, bank, 1000, generator, noise=1.0)
    import_log(ogive, bank, 400, generator)
    assert ogive.json("calibrate")["vote_worth"] < 0.02
    assert share_error(ogive, bank) < 0.035


def test_only_the_first_attempt_counts(ogive):
    generator = random.Random(5)
    bank = simulated_bank(10, False, generator)
    import_log(ogive, bank, 200, generator)
    ogive.json("calibrate", "--model", "2pl")
    before = items_by_id(ogive)
    retries = ((f"u{number}", item.name, 1) for number in range(200) for item in bank)
    log = write_csv(ogive.folder / "r.csv", "learner,item,correct", retries)
    assert ogive.json("import", "responses", log)["added"] > 0
    assert ogive.json("calibrate", "--model", "2pl")["responses"] == 2000
    for name, item in items_by_id(ogive).items():
        assert item["b"] == pytest.approx(before[name]["b"], abs=1e-3)


@pytest.mark.parametrize("model", ["auto", "rasch", "3pl"])
def test_a_stronger_cohort_does_not_move_the_scale(ogive, model):
    generator = random.Random(6)
    bank = simulated_bank(30, False, generator)
    import_log(ogive, bank, 1000, generator)
    ogive.json("calibrate", "--model", model)
    before = ogive.json("readiness", "--all")
    import_log(ogive, bank, 1000, generator, mean=1.0, prefix="strong")
    result = ogive.json("calibrate", "--model", model)
    after = ogive.json("readiness", "--all")

    assert result["ability_mean"] == pytest.approx(0.5, abs=0.15)
    difference = ogive.json("calibration", "diff")
    assert abs(statistics.fmean(item["after"]["b"] - item["before"]["b"] for item in difference["items"])) < 0.06
    assert abs(statistics.fmean(new["ability"] - old["ability"] for old, new in zip(before, after))) < 0.1
    assert ogive.json("calibrate", "--new-scale")["ability_mean"] == 0


def test_rasch_after_another_model_says_how_the_unit_changed_and_how_to_keep_it(ogive):
    generator = random.Random(6)
    import_log(ogive, [item._replace(a=1.6) for item in simulated_bank(20, False, generator)], 500, generator)
    ogive.json("calibrate", "--model", "2pl")
    rasch = ogive.json("calibrate", "--model", "rasch")
    assert rasch["ability_sd"] == pytest.approx(1.6, abs=0.15) and "in another unit" in rasch["scale"]
    [warning] = rasch["warnings"]
    assert float(re.search(r"now (\S+) times those of calibration 1", warning)[1]) == pytest.approx(
        rasch["ability_sd"], abs=0.05)
    assert ogive.json("calibrate", "--model", "rasch")["warnings"] == []

    ogive.json("calibration", "activate", 1)
    kept = ogive.json("calibrate", "--model", "1pl")
    assert kept["ability_sd"] == pytest.approx(1, abs=0.03) and kept["warnings"] == []


def test_a_few_imported_parameters_leave_the_population_and_the_scale_in_place(ogive):
    generator = random.Random(6)
    bank = simulated_bank(20, False, generator)
    import_log(ogive, bank, 300, generator)
    ogive.json("calibrate", "--model", "2pl")
    import_log(ogive, bank, 300, generator, mean=1.0, prefix="strong")
    before = ogive.json("calibrate", "--model", "2pl")
    assert before["ability_mean"] > 0.3

    for _ in range(2):
        import_parameters(ogive, [bank[0]._replace(b=bank[0].b + 0.5)])
    *_, imported = ogive.json("calibration", "list")
    assert imported["calibration"] == 3
    assert (imported["ability_mean"], imported["ability_sd"]) == (before["ability_mean"], before["ability_sd"])
    assert ogive.json("calibrate", "--model", "2pl")["ability_mean"] == pytest.approx(before["ability_mean"], abs=0.05)

    import_parameters(ogive, bank)
    assert ogive.json("calibration", "list")[-1]["ability_mean"] == 0


def test_anchors_stay_fixed_and_carry_new_questions_onto_their_scale(ogive):
    generator = random.Random(7)
    bank = simulated_bank(40, False, generator)
    import_parameters(ogive, [item._replace(a=item.a / 1.7) for item in bank[:20]], "--anchor", "--scale", 1.7)
    import_log(ogive, bank, 1500, generator, mean=0.8, sd=1.2)
    for _ in range(2):
        result = ogive.json("calibrate", "--model", "2pl")
    assert (result["ability_mean"], result["ability_sd"]) == pytest.approx((0.8, 1.2), abs=0.1)
    items = items_by_id(ogive)
    for item in bank[:20]:
        assert (items[item.name]["a"], items[item.name]["b"]) == pytest.approx((item.a, item.b), abs=1e-9)
    assert abs(statistics.fmean(items[item.name]["b"] - item.b for item in bank[20:])) < 0.08


def test_imported_parameters_hold_until_responses_can_replace_them(ogive):
    generator = random.Random(8)
    bank = simulated_bank(20, False, generator)
    import_parameters(ogive, [bank[0]._replace(b=bank[0].b + 1.5), *bank[1:]])
    import_log(ogive, bank, 5, generator)
    ogive.json("calibrate")
    assert items_by_id(ogive)["q0"]["b"] == pytest.approx(bank[0].b + 1.5)
    import_log(ogive, bank, 2000, generator, mean=-0.6, prefix="later")
    assert ogive.json("calibrate", "--model", "2pl")["ability_mean"] == pytest.approx(-0.6, abs=0.1)
    assert items_by_id(ogive)["q0"]["b"] == pytest.approx(bank[0].b, abs=0.3)


def test_unlinked_groups_and_a_reversed_key_are_reported(ogive):
    generator = random.Random(9)
    bank = simulated_bank(20, False, generator)
    bank[0] = Item("q0", -1.5, 0, 0)
    import_log(ogive, bank[:10], 400, generator)
    import_log(ogive, bank[10:], 400, generator, prefix="other")
    warnings = ogive.run("calibrate").stderr
    assert "2 groups that no learner links" in warnings and "a is negative" in warnings
    assert [name for name, item in items_by_id(ogive).items() if item["a"] < 0] == ["q0"]


def test_the_result_is_the_same_at_any_thread_count(ogive):
    generator = random.Random(10)
    bank = simulated_bank(50, True, generator)
    import_questions(ogive, bank)
    import_votes(ogive, bank, 20, generator)
    import_log(ogive, bank, 500, generator, each=20)
    results = []
    for threads in (1, 4):
        ogive.json("calibrate", "--new-scale", "--threads", threads)
        results.append(ogive.json("items"))
    assert results[0] == results[1]


def test_status_notices_new_evidence_and_rollback_restores_the_old_parameters(ogive):
    def status():
        exam = ogive.json("status")["exams"][0]
        return exam["calibration"], exam["stale"], exam["next"]

    generator = random.Random(11)
    bank = simulated_bank(10, False, generator)
    import_questions(ogive, bank)
    assert status() == (None, False, "ogive calibrate")
    assert "no votes or responses yet" in ogive.run("calibrate").stderr
    assert status() == (1, False, "ogive exam --learner NAME")
    first = [item["b"] for item in ogive.json("items")]
    import_votes(ogive, bank, 30, generator)
    assert status() == (1, True, "ogive calibrate")
    ogive.json("calibrate")

    changes = [abs(item["share_change"]) for item in ogive.json("calibration", "diff", 1, 2)["items"]]
    assert changes == sorted(changes, reverse=True) and changes[0] > 0.1
    assert ogive.json("calibration", "rollback")["calibration"] == 1
    assert [item["b"] for item in ogive.json("items")] == first
    assert [entry["active"] for entry in ogive.json("calibration", "list")] == [True, False]
    assert "none before it" in ogive.error("calibration", "rollback")
    assert "no calibration 9" in ogive.error("calibration", "activate", 9)
    assert ogive.json("calibration", "activate", 2)["calibration"] == 2


def test_two_careless_trial_sittings_do_not_swamp_the_votes(ogive):
    generator = random.Random(3)
    bank = simulated_bank(30, False, generator)
    import_questions(ogive, bank)
    import_votes(ogive, bank, 50, generator)
    ogive.json("calibrate")
    before = {item["id"]: item["p_correct"] for item in ogive.json("items")}
    import_log(ogive, bank, 2, generator, mean=-2.0, sd=0.1)
    assert "from the log" not in (ogive.folder / ogive.json("report", "bank", "-o", "bank.html")["path"]).read_text()

    result = ogive.json("calibrate")
    assert result["responses"] == 60 and "voter" in result["scale"] and result["voter_offset"] is None
    moves = [item["p_correct"] - before[item["id"]] for item in ogive.json("items")]
    # Two wrong answers beside 50 votes move a share by at most 2/52.
    assert abs(statistics.fmean(moves)) < 0.02 and max(map(abs, moves)) < 0.06


def test_one_learner_does_not_move_the_population_of_imported_parameters(ogive):
    generator = random.Random(4)
    bank = simulated_bank(20, False, generator)
    ogive.json("import", "parameters", write_csv(ogive.folder / "p.csv", "item,a,b,c", bank))
    import_log(ogive, bank, 1, generator, mean=-3.0, sd=0.1)
    result = ogive.json("calibrate")
    assert (result["learners"], result["ability_mean"], result["ability_sd"]) == (1, 0, 1)
