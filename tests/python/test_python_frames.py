"""Whatever form a table has in memory, it is read as its file would be, or refused with the row and the cause."""

import re
import warnings

import numpy as np
import pandas as pd
import pytest

import ogive
import simulated
from harness import ogive as command

WIDE = simulated.scores()
LONG = simulated.long_frame(WIDE)
ARRAY = WIDE.to_numpy()
NUMBERED = LONG.assign(learner=LONG["learner"].str[1:].astype(int) * 1000 - 5000, item=LONG["item"].str[1:].astype(int))
EXPECTED = ogive.fit(LONG, "2pl")


def changed(frame, row, column, value):
    frame = frame.astype({column: object})
    frame.iloc[row, frame.columns.get_loc(column)] = value
    return frame


SAME_LOG = {
    **{f"marks as {dtype}": LONG.astype({"correct": dtype}) for dtype in (
        bool, float, "float16", "float32", "uint8", "int16", "uint32", "uint64", "Int64", "UInt8", "boolean", "Float64",
        "category", str, "string", object)},
    **{f"ids as {dtype}": LONG.astype({"learner": dtype, "item": dtype}) for dtype in ("category", "string", object)},
    **{f"numbered ids as {dtype}": NUMBERED.astype({"learner": dtype, "item": dtype})
       for dtype in (int, float, "float32", "int32", "Int64", "category", object)},
    **{f"wide as {dtype}": WIDE.astype(dtype) for dtype in ("Int64", "boolean", "Float64", "category", object)},
    "ids too long for floats": NUMBERED.assign(learner=(NUMBERED["learner"] // 1000 + 2 ** 62).astype("Int64")),
    "ids in another script": LONG.assign(learner="é" + LONG["learner"]),
    "ids as bytes": LONG.assign(item=LONG["item"].map(str.encode)),
    "a number and its text as one id": NUMBERED.assign(item=[str(item) if row % 2 else item
                                                             for row, item in enumerate(NUMBERED["item"])]),
    "long ids, from the middle of a frame": pd.concat([LONG, LONG]).assign(
        learner=lambda log: ("learner-" + log["learner"]).astype("string"))[len(LONG):],
    "unused categories": LONG.assign(item=pd.Categorical(LONG["item"], ["q9", *WIDE.columns[::-1]])),
    "columns in another order": LONG[["correct", "item", "learner"]],
    "learners and items in the index": LONG.set_index(["learner", "item"]),
    "learners in an unnamed index": LONG.set_index("learner").rename_axis(None),
    "a column and an index of learners": LONG.set_index("learner", drop=False),
    "a filtered index": LONG.set_axis(LONG.index * 3),
    "times and durations": LONG.assign(time=pd.Timestamp("2026-01-05 09:00:00.5", tz="Europe/Paris"),
                                       seconds=pd.Timedelta(seconds=30)),
    "wide": WIDE,
    "wide with a column of learners": WIDE.reset_index(),
    "wide with learners last": WIDE.reset_index().iloc[:, [1, 2, 3, 4, 5, 6, 0]],
    "wide with learners under an unknown heading": WIDE.rename_axis("who").reset_index(),
    "wide with numbers under an unknown heading": WIDE.set_axis(range(200)).rename_axis("who").reset_index(),
    "wide with an unknown name for the index": WIDE.rename_axis("who"),
    "wide with an unnamed index": WIDE.rename_axis(None),
    "wide without names": WIDE.reset_index(drop=True),
    "wide from concat": WIDE.set_axis([*range(100)] * 2),
    "wide from concat, with its index reset": WIDE.set_axis([*range(100)] * 2).reset_index(),
    "wide from pivot": LONG.pivot(index="learner", columns="item").loc[WIDE.index],
    "wide with a total": WIDE.assign(total=WIDE.sum(axis=1)),
    "wide with pd.NA and None": WIDE.astype(object).where(WIDE.notna(), pd.NA).assign(
        q1=[None if np.isnan(mark) else mark for mark in WIDE["q1"]]),
    "array": np.ascontiguousarray(ARRAY),
    "array by columns": np.asfortranarray(ARRAY),
    "array with strides": np.repeat(ARRAY[::-1], 2, axis=1)[::-1, ::2],
    "array of the other byte order": ARRAY.astype(">f8"),
    "array with R's NA": np.where(np.isnan(ARRAY), np.uint64(0x7FF00000000007A2).view(float), ARRAY),
    "masked array": np.ma.masked_array(np.nan_to_num(ARRAY).astype(int), np.isnan(ARRAY)),
    "records": LONG.to_records(index=False),
}


@pytest.mark.parametrize("form", SAME_LOG)
def test_each_form_of_a_log_gives_the_same_fit(form):
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        fit = ogive.fit(SAME_LOG[form], "2pl")
    assert (fit.learners, fit.responses) == (200, len(LONG))
    assert fit.loglik == pytest.approx(EXPECTED.loglik, abs=1e-3)
    assert sorted(fit.items["b"]) == pytest.approx(sorted(EXPECTED.items["b"]), abs=1e-3)


@pytest.mark.filterwarnings("ignore:.*was taken as a question")
def test_ids_come_back_as_they_were_given():
    fit = ogive.fit(NUMBERED.astype({"item": float}), "2pl")
    assert sorted(fit.items["item"]) == list("012345")
    assert ogive.score(fit, NUMBERED)["learner"].tolist() == NUMBERED["learner"].unique().tolist()
    names = ['a,"b"', "=1+1", "'-x", "two\nlines", "007", "-3"]
    assert ogive.fit(WIDE.set_axis(names, axis=1), "2pl").items["item"].tolist() == names
    assert ogive.score(EXPECTED, WIDE[:6].set_axis(names))["learner"].tolist() == names


@pytest.mark.parametrize("dtype", ["int32", "uint32", "UInt64", "category"])
def test_scores_can_be_joined_to_integer_ids(dtype):
    log = LONG.assign(learner=LONG["learner"].str[1:].astype(int).astype(dtype))
    assert ogive.score(EXPECTED, log)["learner"].tolist() == log["learner"].unique().tolist()


@pytest.mark.parametrize("title, rows", [("index", 8), ("Unnamed: 0", 8), ("who", 60)])
def test_shuffled_row_numbers_are_learners_and_not_a_question_with_part_marks(title, rows):
    numbers = np.random.default_rng(1).permutation(rows).tolist()
    ratings = pd.DataFrame(np.random.default_rng(2).integers(4, size=(rows, 3)), numbers, ["q1", "q2", "q3"])
    ratings = ratings.rename_axis(title).reset_index()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # That these are few learners.
        fit = ogive.fit(ratings, "graded")
    assert fit.items["item"].tolist() == ["q1", "q2", "q3"]
    assert ogive.score(fit, ratings)["learner"].tolist() == numbers


def test_a_first_column_with_a_key_is_a_question_even_if_its_answers_all_differ():
    chosen = pd.DataFrame({"q0": ["Paris", "Rome"], "q1": ["Oslo", "Oslo"]})
    expected = ogive.score(EXPECTED, pd.DataFrame({"q0": [1, 0], "q1": [1, 1]}))
    for key in (["Paris", "Oslo"], {"q1": "Oslo", "q0": "Paris"}):
        pd.testing.assert_frame_equal(ogive.score(EXPECTED, chosen, key=key), expected)
    with pytest.raises(TypeError, match="the key must be a list in the columns' order or a dictionary, not set"):
        ogive.score(EXPECTED, chosen, key={"Paris", "Oslo"})


@pytest.mark.parametrize("data, message", [
    (changed(LONG, 3, "correct", 2).astype({"correct": int}), 'frame, row 3: "correct" is "2", but must be 1 or 0'),
    (changed(LONG, 3, "correct", 0.5).astype({"correct": float}), 'frame, row 3: "correct" is "0.5"'),
    (changed(LONG, 3, "correct", 256).astype({"correct": int}), 'row 3: "correct" is "256"'),
    (changed(LONG, 3, "correct", 1e-300).astype({"correct": float}), 'row 3: "correct" is "1e-300"'),
    (changed(LONG, 3, "correct", np.inf).astype({"correct": float}), 'row 3: "correct" is "inf"'),
    (changed(LONG, 700, "correct", -9).astype({"correct": "int8"}), 'row 700: "correct" is "-9"'),
    (changed(LONG, 5, "learner", None), 'row 5: "learner" is empty, but must be filled in'),
    (changed(LONG, 5, "item", pd.NA).astype({"item": "string"}), 'row 5: "item" is empty'),
    (changed(LONG, 5, "item", pd.NA).astype({"item": "category"}), 'row 5: "item" is empty'),
    (changed(LONG, 5, "learner", "u1" * 200), 'row 5: "learner" is "u1u1'),
    (changed(LONG, 5, "learner", "u\0"), "row 5: a cell holds a NUL"),
    (changed(changed(LONG, 1, "learner", "u\r\n1\n"), 4, "correct", "maybe"), 'row 4: "correct" is "maybe"'),
    (changed(WIDE, 7, "q2", 7).astype(float), "frame, row 7 (index 'u7'): \"q2\" is \"7\", but must be 1, 0 or"),
    (np.where(np.arange(200)[:, None] == 9, 0.5, ARRAY), 'array, row 9: "0" is "0.5"'),
    (LONG[["item", "correct"]], 'frame: there is no "learner" column'),
    (LONG[["learner", "item"]], 'frame: there is no "correct" column'),
    (WIDE.rename(columns={"q2": "q1"}), 'two columns are headed "q1"'),
    (WIDE.set_axis(pd.MultiIndex.from_product([["a", "b"], ["x", "y", "z"]]), axis=1), "columns have several levels"),
    (WIDE.set_axis(pd.MultiIndex.from_product([range(2), range(100)])), "the index has several levels"),
    (WIDE.set_axis(pd.Index(["north", "south"] * 100, name="school")), 'the index has "north" more than once'),
    (LONG[:0], "frame: there are no responses to fit"),
    (WIDE[:0], "frame: no question in this table has a result"),
    (pd.DataFrame(), "frame: the file is empty"),
    (np.full((3, 3), np.nan), "array: no question in this table has a result"),
    (np.zeros((2, 2, 2)), "it has 3 dimensions")], ids=lambda value: value if isinstance(value, str) else "")
def test_bad_input_is_refused_with_its_place_and_cause(data, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        ogive.fit(data, "2pl")


def test_a_log_that_is_read_on_several_threads_gives_the_commands_fit(tmp_path):
    wide = simulated.scores(3000, 50)
    long = wide.stack().dropna().rename_axis(["learner", "item"]).rename("correct").reset_index()
    long.astype({"correct": int}).to_csv(tmp_path / "log.csv", index=False)
    expected = command("fit", tmp_path / "log.csv", "--model", "2pl")["loglik"]
    assert ogive.fit(long, "2pl").loglik == expected
    for data in (long.astype({"learner": "category"}), long.assign(learner=pd.factorize(long["learner"])[0]), wide):
        assert ogive.fit(data, "2pl").loglik == pytest.approx(expected, rel=1e-7)


def test_a_fault_that_is_found_after_reading_names_its_row_too():
    for data, place in [(LONG, f"row {LONG['item'].tolist().index('q5')}"), (changed(WIDE, 0, "q5", np.nan), "row 1 ")]:
        with pytest.raises(ValueError, match=f'frame, {place}.*: item "q5" is not in the parameter'):
            ogive.score(EXPECTED.items[EXPECTED.items["item"] != "q5"], data)
    with pytest.raises(ValueError, match='parameters, row 1 .*"q0" is already on row 0'):
        ogive.score(EXPECTED.items.iloc[[0, 0]], LONG)


def test_the_advice_is_in_pythons_words_and_works():
    bad = changed(LONG, 3, "correct", 2)
    with pytest.raises(ValueError, match="Pass skip_bad_rows=True for that"):
        ogive.fit(bad, "2pl")
    with pytest.warns(UserWarning, match='skipped frame, row 3: "correct" is "2"'):
        assert ogive.fit(bad, "2pl", skip_bad_rows=True).responses == len(LONG) - 1


@pytest.mark.parametrize("data, message", [
    (WIDE.reset_index().melt("learner", var_name="item", value_name="correct"), "more: there is no answer, so"),
    (WIDE.rename(index={"u5": "Total"}), "row 5 (index 'Total'): this is a summary row"),
    (WIDE.assign(female=WIDE["q0"]), 'frame: the column "female" was taken to describe the learners'),
    (np.vstack([ARRAY, np.full(6, np.nan)]), "array, row 200: no question in this row has a result"),
    (NUMBERED.assign(learner=NUMBERED["learner"] + 1e17), "is a long number that a spreadsheet has rounded")],
    ids=lambda value: value if isinstance(value, str) else "")
def test_what_is_left_out_or_doubtful_is_warned_of(data, message):
    with pytest.warns(UserWarning, match=re.escape(message)):
        ogive.fit(data, "2pl")
