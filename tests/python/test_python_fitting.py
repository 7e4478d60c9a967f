"""fit, score, next_item and the curves, beside the commands."""

import pickle

import numpy as np
import pandas as pd
import pytest

import ogive
import simulated
from harness import ogive as command

LOGS = {"marks": simulated.long_frame(simulated.scores()),
        "scores": simulated.long_frame(simulated.scores(top=3), "score"), "answers": simulated.whole_answers()}
MODELS = [*((model, "marks") for model in ("auto", "rasch", "1pl", "2pl", "3pl")), ("nested", "answers"),
          ("nested-3pl", "answers"), *((model, "scores") for model in ("2pl", "pcm", "gpcm", "graded"))]
ONE_ITEM = pd.DataFrame({"item": ["q"], "a": [2.0], "b": [0.5]})


@pytest.mark.parametrize("model, kind", MODELS)
def test_each_model_gives_the_commands_parameters_scores_and_picks(model, kind, tmp_path):
    log, file, parameters = LOGS[kind], tmp_path / "log.csv", tmp_path / "parameters.csv"
    log.to_csv(file, index=False)
    expected = command("fit", file, "--model", model, "-o", parameters)
    fit = ogive.fit(log, model=model)

    found = fit.to_dict()
    for item in found["items"]:
        item.pop("model", None)
    assert found | {"fit_seconds": 0} == expected | {"fit_seconds": 0}
    assert fit.items["a"].tolist() == [item["a"] for item in expected["items"]]

    scores = pd.DataFrame(command("score", parameters, file, "--ability-variance", fit.ability_variance))
    pd.testing.assert_frame_equal(ogive.score(fit, log), scores, atol=1e-9)
    begun = log[log["item"] < "q3"]
    begun.to_csv(file, index=False)
    assert ogive.next_item(fit.items, begun).to_dict("records") == command("next", parameters, file)


def test_options_reach_the_fit_and_a_path_is_read(tmp_path):
    LOGS["marks"].to_csv(tmp_path / "log.csv", index=False)
    expected = command("fit", tmp_path / "log.csv", "--model", "2pl", "--prior", "none", "--max-iterations", 3,
                       "--approximate-errors")
    with pytest.warns(UserWarning, match="converge") as caught:
        fit = ogive.fit(tmp_path / "log.csv", "2pl", "none", max_iterations=np.int64(3), approximate_errors=True)
    assert (fit.loglik, fit.converged, fit.standard_errors) == (expected["loglik"], False, "approximate")
    assert fit.warnings == [expected["warnings"][0]["message"]]
    assert caught[0].filename == __file__


@pytest.mark.parametrize("model", ["pcm", "gpcm", "graded"])
def test_a_model_for_part_marks_takes_a_wide_tables_numbers_for_scores(model):
    wide, expected = simulated.scores(top=3), ogive.fit(LOGS["scores"], model)
    for data in (wide, wide.to_numpy(), wide.assign(group="one")):
        fit = ogive.fit(data, model)
        assert fit.loglik == pytest.approx(expected.loglik, abs=1e-3)
        assert ogive.score(fit, data)["ability"].to_numpy() == pytest.approx(
            ogive.score(expected, LOGS["scores"])["ability"].to_numpy(), abs=1e-3)


def test_without_such_a_model_they_might_be_the_options_chosen():
    with pytest.raises(ValueError, match="frame, row 0 .*there is no key to mark"):
        ogive.fit(simulated.scores(top=3), "2pl")


def test_a_key_marks_a_wide_table_of_answers():
    wide, expected = simulated.choices(), ogive.fit(LOGS["answers"], "nested")
    for data, key in [(wide, "AAAAAA"), (wide.reset_index(), dict.fromkeys(wide, "A")), (wide.to_numpy(), ["A"] * 6)]:
        fit = ogive.fit(data, "nested", key=key)
        assert fit.loglik == expected.loglik
        assert fit.items["wrong_answers"][0] == ["B", "C", "D"]
    for data, key, message in [(wide, "AA", "2 answers, but there are 6"), (wide, {"q9": "A"}, '"q9", which has no'),
                               (LOGS["answers"], "A", "for a wide table")]:
        with pytest.raises(ValueError, match=message):
            ogive.fit(data, key=key)


def test_one_learner_is_scored_from_a_row_and_keeps_an_integer_id():
    parameters = pd.DataFrame({"a": [1.0, 1.0, 1.0], "b": [-1.0, 1.0, 0.0]}, index=["0", "1", "2"])
    for answers, learner in [(np.array([1, 0, np.nan]), 0), (pd.Series([1, 0], name=7), 7)]:
        [row] = ogive.score(parameters, answers, "ml").to_dict("records")
        assert row == {"learner": learner, "answers": 2, "ability": pytest.approx(0, abs=1e-6),
                       "ability_se": pytest.approx((2 * 0.7310586 * 0.2689414) ** -0.5, abs=1e-4)}
        assert ogive.next_item(parameters, answers)["item"].tolist() == ["2"]
    assert np.isnan(ogive.score(parameters, np.ones(3), "ml")["ability"][0])
    assert ogive.next_item(parameters, np.ones(3))["item"].isna().all()


@pytest.mark.parametrize("arguments, error, message", [
    ({"model": "4pl"}, ValueError, '"model" must be one of: auto, rasch'),
    ({"model": 2}, TypeError, '"model" must be one of'),
    ({"max_iterations": 0}, ValueError, "a whole number from 1 to"),
    ({"max_iterations": 2.5}, TypeError, "a whole number from 1 to"),
    ({"tolerance": float("nan")}, ValueError, '"tolerance" cannot be nan'),
    ({"data": [[0, 1]]}, TypeError, "not list"),
    ({"data": "absent.csv"}, FileNotFoundError, "absent.csv: cannot be read"),
    ({"data": "-"}, FileNotFoundError, "cannot be read"),
    ({"data": "."}, IsADirectoryError, "cannot be read")])
def test_a_bad_argument_raises_the_usual_exception(arguments, error, message):
    with pytest.raises(error, match=message):
        ogive.fit(**{"data": LOGS["marks"], **arguments})


@pytest.mark.filterwarnings("ignore:.*was taken as a question")
def test_a_fit_survives_pickling_and_shows_its_users_text_as_text():
    fit = ogive.fit(simulated.scores().rename(columns={"q1": "<b>1</b>", "q2": "\x1b[2Jq2"}), "2pl")
    copy = pickle.loads(pickle.dumps(fit))
    assert copy.items.equals(fit.items) and copy.loglik == fit.loglik
    assert "&lt;b&gt;1&lt;/b&gt;" in fit._repr_html_() and "<b>1" not in fit._repr_html_()
    assert "\\x1b[2Jq2" in repr(fit) and f"{fit.loglik:.3f}" in repr(fit)


def test_curves_have_the_models_values():
    [row] = ogive.curves(ONE_ITEM, abilities=[0.5]).to_dict("records")
    assert row == {"item": "q", "outcome": "right", "ability": 0.5, "probability": pytest.approx(0.5),
                   "information": pytest.approx(1.0)}
    graded = pd.DataFrame({"item": ["g"], "a": [1.0], "steps": [[0.0, np.log(3)]], "model": ["graded"]})
    found = ogive.curves(graded, abilities=[0])
    assert dict(zip(found["outcome"], found["probability"])) == pytest.approx(
        {"score 0": 0.5, "score 1": 0.25, "score 2": 0.25})
    nested = ogive.curves(ogive.fit(LOGS["answers"], "nested"), "q0", abilities=[1])
    assert nested["outcome"].tolist() == ["right", "answer B", "answer C", "answer D"]
    assert nested["probability"].sum() == pytest.approx(1)
    with pytest.raises(KeyError, match='no item "r"'):
        ogive.curves(ONE_ITEM, "r")


def test_plots_draw_those_values_and_keep_names_as_text():
    from matplotlib.figure import Figure
    parameters = pd.DataFrame({"item": ["_q", r"$\bad$"], "a": [2.0, 2.0], "b": [0.0, 0.0]})
    left, right = Figure().subplots(1, 2)
    assert ogive.plot_curves(parameters, ax=left) is left
    assert [line.get_ydata()[40] for line in left.lines] == pytest.approx([0.5, 0.5])
    assert [text.get_text() for text in left.get_legend().get_texts()] == ["_q", r"\$\bad\$"]
    assert ogive.plot_information(parameters, ax=right).lines[0].get_ydata()[40] == pytest.approx(2.0)
    left.figure.draw_without_rendering()


def test_a_one_is_a_part_mark_even_where_nobody_has_more():
    parameters = pd.DataFrame({"item": [0, 1], "a": 1.0, "steps": "-1;0;1"})
    alone = ogive.score(parameters, np.array([[1, 1]]))
    beside = ogive.score(parameters, np.array([[1, 1], [3, 2]]))
    assert alone["ability"][0] == pytest.approx(beside["ability"][0]) and alone["ability"][0] < 0


@pytest.mark.parametrize("model, kind", [("2pl", "marks"), ("graded", "scores"), ("nested", "answers")])
def test_parameters_that_pandas_saved_give_the_fits_scores(model, kind, tmp_path):
    log = LOGS[kind].replace({"B": "it's", "C": r"$\pi$, or so"})
    fit = ogive.fit(log, model)
    fit.items.to_csv(tmp_path / "saved.csv")
    pd.testing.assert_frame_equal(ogive.score(tmp_path / "saved.csv", log), ogive.score(fit, log))


def test_one_who_has_answered_nothing_gets_the_question_that_tells_most_about_an_average_learner():
    bank = pd.DataFrame({"item": ["easy", "middling", "hard"], "a": 1.5, "b": [-2.0, 0.1, 2.0]})
    for blank, learner in ((pd.Series(np.nan, bank["item"], name="ada"), "ada"), (np.full(3, np.nan), 0),
                           (pd.Series([], dtype=float, name=7), 7)):
        assert ogive.next_item(bank, blank, "mfi").values.tolist() == [[learner, "middling"]]


def test_a_second_plot_on_the_same_axes_adds_to_the_legend():
    axes = ogive.plot_information(ONE_ITEM, "q")
    ogive.plot_information(ONE_ITEM.assign(item="r"), "r", ax=axes)
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["q", "r"]
