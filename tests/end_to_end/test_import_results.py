"""Importing results: long and wide tables, and the exports of quiz systems. The small samples are model-written."""

import pytest

BANK = "id,question,A,B,C,key\nq1,Capital of France?,Paris,Lyon,Nice,A\nq2,Which are primes?,Two,Four,Five,AC\n"


def load(ogive, content, *flags):
    return ogive.json("import", "responses", ogive.write("log.csv", content), *flags)


def stored(ogive, columns="learner, item, answer, correct"):
    return ogive.sql(f"SELECT {columns} FROM response_log ORDER BY learner, position")


@pytest.fixture
def banked(ogive):
    ogive.run("import", "questions", ogive.write("bank.csv", BANK))
    return ogive


def test_the_answer_outranks_the_mark_where_there_is_a_key(banked):
    result = load(banked, "learner,item,correct,answer\nann,q1,1,B\nann,q2,1,\nann,q3,0,D\nann,q4,,\n")
    assert stored(banked) == [("ann", "q1", "B", 0), ("ann", "q2", None, 1), ("ann", "q3", "D", 0)]
    assert [skip["line"] for skip in result["skipped"]] == [5]


@pytest.mark.parametrize("row, cause", [("bob,q1,E,", "options A to C"), ("bob,q9,A,", "unknown"),
                                        (",q1,A,", "learner"), ("bob,q1", "ends after 2 cells"),
                                        ("bob,q1,,maybe", "1 or 0")])
def test_a_bad_row_stores_nothing(banked, row, cause):
    log = banked.write("log.csv", f"learner,item,answer,correct\nann,q1,A,\n{row}\ncy,q1,B,\n")
    message = banked.error("import", "responses", log)
    assert "log.csv, line 3" in message and cause in message
    assert banked.json("import", "responses", log, "--skip-bad-rows")["added"] == 2
    assert banked.sql("SELECT name FROM learners") == [("ann",), ("cy",)]


def test_grown_and_overlapping_exports_add_only_their_new_rows(ogive):
    rows = [f"ann,q{day % 2},1,2026-03-{day:02}\n" for day in range(1, 10)]
    exports = ["learner,item,correct,time\n" + "".join(part) for part in (rows[:4], rows[2:7], rows)]
    added = [load(ogive, export)["added"] for export in exports]
    assert added == [4, 3, 2]
    assert load(ogive, "learner,item,correct\nbob,q1,0\n")["added"] == 1
    assert load(ogive, "learner,item,correct\nbob,q1,0\nbob,q1,0\nbob,q1,1\n")["added"] == 2


def test_answers_complete_the_marks_of_the_same_log(banked):
    load(banked, "learner,item,correct\nann,q1,1\nbob,q1,0\n")
    assert load(banked, "learner,item,answer\nann,q1,A\nbob,q1,C\n")["updated"] == 2
    assert load(banked, "learner,item,correct\nann,q1,1\nbob,q1,0\n")["unchanged"] == 2
    assert stored(banked, "answer") == [("A",), ("C",)]


@pytest.mark.parametrize("table", [
    "Term 2025/26,,,\nName,x1,x2,Total\nann,1,0,1\nbob,-,TRUE,1\nAverage,1,0.5,1\n",
    '"","x1","x2"\n"ann",1,0\n"bob",NA,1\n',
    "who;x1;x2\nKEY;B;AC\nann;b;A\nbob;;C,A\n",
])
def test_wide_tables(ogive, table):
    load(ogive, table)
    assert stored(ogive, "learner, item, correct") == [("ann", "x1", 1), ("ann", "x2", 0), ("bob", "x2", 1)]


def test_wide_answers_are_marked_by_the_bank(banked):
    result = load(banked, 'Email,Q1,Which are primes?,Mood\nann,Paris,"Two, Five",fine\nbob,B,A,tired\n')
    assert stored(banked) == [
        ("ann", "q1", "A", 1), ("ann", "q2", "AC", 1), ("bob", "q1", "B", 0), ("bob", "q2", "A", 0)]
    assert "Mood" in result["skipped"][0]["reason"]


@pytest.mark.parametrize("table", ["ann,q1,1\nbob,q1,0\n", "learner,item\nann,q1\n", "learner,correct\nann,1\n", ""])
def test_tables_that_are_not_results(ogive, table):
    assert "log.csv" in ogive.error("import", "responses", ogive.write("log.csv", table))


def test_moodle_grades_in_german(banked):
    result = load(banked, (
        "Nachname;Vorname;E-Mail-Adresse;Status;Begonnen am;Beendet;Bewertung/3,00;F 1 /1,00;F 2 /2,00\n"
        "Alt;Ann;ann@example.org;Beendet;4. März 2026 09:00;4. März 2026 09:30;2,00;0,00;2,00\n"
        "Alt;Ann;ann@example.org;Beendet;2. März 2026 09:00;2. März 2026 09:30;2,00;1,00;1,00\n"
        "Bach;Bo;bo@example.org;In Bearbeitung;2. März 2026 09:00;-;-;1,00;-\n"
        "Cord;Cy;cy@example.org;Beendet;2. März 2026 09:00;2. März 2026 10:00;1,00;1,00;-\n"
        "Gesamtdurchschnitt;;;;;;1,67;0,67;1,50\n"))
    assert stored(banked, "substr(learner, 1, 2), item, correct, substr(answered_at, 6, 11)") == [
        ("an", "q1", 1, "03-02T09:30"), ("an", "q2", 0, "03-02T09:30"), ("an", "q1", 0, "03-04T09:30"),
        ("an", "q2", 1, "03-04T09:30"), ("cy", "q1", 1, "03-02T10:00")]
    assert [skip["line"] for skip in result["skipped"]] == [4, 6]


def test_moodle_answers_without_a_mark_are_left_out_with_a_warning(banked):
    result = load(banked, ("Last name,First name,State,Grade/2.00,Q. 1 /1.00,Q. 2 /1.00\n"
                           "Alt,Ann,Finished,1.00,1.00,-\n"
                           "Bach,Bo,Finished,Not yet graded,0.00,Requires grading\n"
                           "Cord,Cy,Finished,Not yet graded,1.00,Requires grading\n"))
    assert stored(banked, "item, correct") == [("q1", 1), ("q1", 0), ("q1", 1)]
    assert [(one["line"], one["reason"][:25]) for one in result["warnings"]] == [(3, "2 answers had no mark yet")]


def test_moodle_responses_are_matched_by_text_whatever_their_slot(banked):
    load(banked, (
        "Last name,First name,State,Question 1,Response 1,Right answer 1\n"
        'Alt,Ann,Finished,"Capital of France?\n: Lyon\n; Paris\n; Nice",Lyon,Paris\n'
        "Bach,Bo,Finished,Which are primes?: Five; Four; Two,Five; Two,Two; Five\n"))
    assert stored(banked) == [("Ann Alt", "q1", "B", 0), ("Bo Bach", "q2", "AC", 1)]


def test_canvas(banked):
    load(banked, ("name,id,submitted,attempt,71: Capital of France?,2.0,72: Explain.,1.0,n correct,score\n"
                  "Ann,5,2026-03-02 09:00:00 UTC,1,Paris,2.0,Because,0.5,1,2.5\n"
                  "Bo,6,2026-03-02 09:00:00 UTC,1,Nice,0,,,0,0\n"))
    assert stored(banked) == [("5", "q1", "A", 1), ("5", "72", None, 0), ("6", "q1", "C", 0)]


def test_canvas_new_quizzes(banked):
    load(banked, ("Name,ID,SectionNames,Submitted,Attempt,ItemID,ItemType,Capital of France?,EarnedPoints,Status,"
                  "ItemID,ItemType,Hard?,EarnedPoints,Status,OverallScore\n"
                  "Ann,5,S,2026-03-02 09:00:00 UTC,1,71,choice,Paris,2.0,Graded,72,choice,No,0.0,Graded,2\n"
                  "Bo,6,S,2026-03-02 09:00:00 UTC,1,71,choice,Nice,0.5,Graded,,,,,,0.5\n"))
    assert stored(banked) == [("5", "q1", "A", 1), ("5", "72", None, 0), ("6", "q1", "C", 0)]


def test_google_forms_before_and_after_the_bank(ogive):
    form = ("Timestamp,Name,Name [Score],Name [Feedback],Capital of France? [Score],Capital of France?,"
            "Capital of France? [Feedback]\n2026/03/02 3:00:00 PM GMT+1,Ann,-- / 0,,0.00 / 2,Lyon,\n")
    load(ogive, form)
    assert ogive.json("import", "questions", ogive.write("bank.csv", BANK))["updated"] == 1
    assert load(ogive, form)["updated"] == 1
    assert stored(ogive, "learner, answer, correct, answered_at") == [("Ann", "B", 0, "2026-03-02T14:00:00Z")]


@pytest.mark.parametrize("header", [
    "FirstName,LastName,StudentID,Stu1,PriKey1,Points1,Mark1",
    "Student First Name,Student Last Name,Student ID,"
    "#1 Student Response,#1 Primary Answer,#1 Points Earned,#1 Grade Mark",
])
def test_zipgrade_marks_are_final(banked, header):
    load(banked, header + "\nAnn,Alt,7,A,A,1,C\nBo,Bach,0,B,A,1,C\nCy,Cord,9,,A,0,X\n")
    assert stored(banked) == [("7", "q1", "A", 1), ("9", "q1", None, 0), ("Bo Bach", "q1", None, 1)]


def test_kahoot_brings_its_questions(ogive):
    load(ogive, ("Question Number,Question,Answer 1,Answer 2,Correct Answers,Player,Answer,Correct / Incorrect,Correct,"
                 "Answer Time (seconds)\n1 Quiz,Ice?,Sinks,Floats,Floats,Ann,Sinks,Incorrect,1,4.5\n"
                 "2 Poll,Fun?,Yes,No,,Ann,Yes,Correct,2,1\n"))
    assert stored(ogive, "learner, answer, correct, seconds") == [("Ann", "A", 0, 4.5)]
    assert ogive.sql("SELECT text, key FROM items") == [("Ice?", "B")]


def test_a_prefix_keeps_two_quizzes_apart(ogive):
    quiz = "Email address,State,Q. 1 /1.00\n{}@example.org,Finished,1.00\n"
    load(ogive, quiz.format("ann"))
    assert "--item-prefix" in load(ogive, quiz.format("bo"), "--dry-run")["warnings"][0]["reason"]
    load(ogive, quiz.format("bo"), "--item-prefix", "week2-")
    assert stored(ogive, "item") == [("Q1",), ("week2-Q1",)]


@pytest.mark.parametrize("name, counts", [
    ("moodle-grades-1.csv", (272, 9, 3529, 2483)), ("canvas-student-analysis.csv", (5, 5, 29, 12)),
    ("zipgrade.csv", (73, 30, 2190, 1703)), ("google-forms-french.csv", (9, 3, 27, 24)),
    ("google-forms-unscored.csv", (0, 0, 0, 0)), ("kahoot.xlsx", (2, 2, 4, 2)),
])
def test_real_exports(ogive, shared, name, counts):
    ogive.run("import", "responses", shared / "formats" / "results" / name)
    assert stored(ogive, "count(DISTINCT learner), count(DISTINCT item), count(*), total(correct)") == [counts]


def test_learners_who_were_not_signed_in_stay_apart(ogive):
    form = "ID,Email,Name,q1,q2\n1,anonymous,,1,0\n2,anonymous,,0,0\n3,cy@example.org,Cy,1,1\n"
    ogive.run("import", "responses", ogive.write("form.csv", form))
    assert ogive.sql("SELECT name FROM learners ORDER BY id") == [("1",), ("2",), ("cy@example.org",)]


GRADES = ("Last name,First name,State," + ",".join(f"Q. {n} /1.00" for n in range(5, 10))
          + "\nAlt,Ann,Finished,1,0,1,0,1\n")


def test_bare_items_beside_real_questions_are_warned_of(banked):
    for flags in (["--dry-run"], []):
        [warning] = load(banked, GRADES, *flags)["warnings"]
        for part in ("5 bare items", '"Q5", "Q6", "Q7" and 2 more', '"question text"', "ID numbers", "--dry-run"):
            assert part in warning["reason"]
    assert len(stored(banked)) == 5
    assert load(banked, GRADES)["warnings"] == []
    files = [banked.write(f"{item}.csv", f"item,a,b\n{item},1,0\n") for item in ("q1", "new")]
    [warning] = banked.json("import", "parameters", *files)["warnings"]
    assert warning["file"].endswith("new.csv") and "1 bare item," in warning["reason"]


def test_bare_items_alone_need_no_warning(ogive):
    assert load(ogive, GRADES)["warnings"] == []
    assert load(ogive, "learner,item,correct\nann,new,1\n")["warnings"] == []


def moodle_report(*questions):
    """One attempt, from (stem, options, response), in which the first option is right."""
    header = "".join(f",Question {n},Response {n},Right answer {n}" for n in range(1, len(questions) + 1))
    cells = "".join(',"{}\n: {}","{}","{}"'.format(stem, "\n; ".join(reversed(options)), response, options[0])
                    for stem, options, response in questions)
    return f"Last name,First name,State{header}\nAlt,Ann,Finished{cells}\n"


NAMESAKES = ["pid,Which is true?,`init` is 1,PIDs; names,Both,Neither,A\n",
             "udp,Which is true?,UDP is plain,ARP is routed,Both,Neither,A\n"]
NAMESAKES_REPORT = moodle_report(
    ("Which is true?", ["UDP is plain", "ARP is routed", "Both", "Neither"], "UDP is plain"),
    ("Which is true?", ["init is 1", "PIDs; names", "Both", "Neither"], "PIDs; names"))


def load_bank(ogive, *rows):
    ogive.run("import", "questions", ogive.write("bank.csv", "id,question,A,B,C,D,key\n" + "".join(rows)))


def test_moodle_questions_with_one_stem_are_told_apart(ogive):
    load_bank(ogive, *NAMESAKES)
    assert load(ogive, NAMESAKES_REPORT)["warnings"] == []
    assert stored(ogive, "item, answer, correct") == [("udp", "A", 1), ("pid", "B", 0)]


def test_moodle_questions_with_one_stem_stay_apart_if_the_bank_has_one(ogive):
    load_bank(ogive, NAMESAKES[1])
    assert "1 bare item," in load(ogive, NAMESAKES_REPORT)["warnings"][0]["reason"]
    assert [item == "udp" for item, in stored(ogive, "item")] == [True, False]
    assert load(ogive, NAMESAKES_REPORT)["unchanged"] == 2


def test_moodle_questions_with_one_stem_join_a_later_bank(ogive):
    load(ogive, NAMESAKES_REPORT)
    load_bank(ogive, *NAMESAKES)
    first_options = {item["id"]: item["options"][0]["text"] for item in ogive.json("items")}
    assert [first_options[item] for item, in stored(ogive, "item")] == ["UDP is plain", "`init` is 1"]


def test_moodle_text_is_matched_without_its_marks(ogive):
    load_bank(ogive, "em,Pick the best one now.,very long,short,,,A\n", "code,Which lists?,`ls`,`__init__`,`init`,,A\n",
              'fence,"What prints?\n```sh\necho a\n```","```sh\na\n```",b,,,A\n')
    result = load(ogive, moodle_report(("Pick the _best_ one NOW.", ["_very_ long", "short"], "_very_ long"),
                                       ("Which lists?", ["ls", "__init__", "init"], "__init__"),
                                       ("What prints?\n\necho a", ["a", "b"], "a")))
    assert stored(ogive, "item, answer") == [("em", "A"), ("code", "B"), ("fence", "A")] and not result["warnings"]


def test_a_moodle_short_answer_is_a_bare_item_with_a_warning(banked):
    result = load(banked, "Last name,State,Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2\n"
                          "Alt,Finished,Name the user.,Root,root,Halve one.,0.50,0.5\n")
    assert '"Name the user."' in result["warnings"][0]["reason"]
    assert stored(banked, "correct") == [(1,), (1,)]


def test_moodle_options_that_differ_in_case_or_zeros_are_different_answers(ogive):
    load_bank(ogive, "mega,The prefix for mega?,M,m,k,,A\n", "digits,Two digits?,0.50,0.5,5,,A\n")
    load(ogive, moodle_report(("The prefix for mega?", ["M", "m", "k"], "m"),
                              ("Two digits?", ["0.50", "0.5", "5"], "0.5")))
    assert stored(ogive, "item, answer, correct") == [("mega", "B", 0), ("digits", "B", 0)]


@pytest.mark.parametrize("banked_stem, reported_stem", [
    ("See ![a cell](data:image/png;base64,AAAA) and pick.", "See [a cell] and pick."),
    ("See ![](data:image/png;base64,AAAA) and pick.", "See  and pick."),
    ("See [image: a cell, https://example.org/a.png] and pick.", "See [a cell] and pick."),
    ("See [image: a.png] and pick.", "See  and pick."),
    ("Read this (https://example.org) and pick.", "Read this and pick."),
    ("Given\n\n- one\n- two\n\n1. three", "Given\n\n\t* one\n\t* two\n\n\t* three"),
    ("x | y\n1 | 2\n\nSum?", "\t\tx\n\t\ty\n\n\t\t1\n\t\t2\n\nSum?")])
def test_moodle_prints_images_links_lists_and_tables_its_own_way(ogive, banked_stem, reported_stem):
    load_bank(ogive, f'rich,"{banked_stem}",red,green,,,A\n', "other,See [a dog] and pick.,red,green,,,A\n")
    load(ogive, moodle_report((reported_stem, ["red", "green"], "green")))
    assert stored(ogive, "item, answer") == [("rich", "B")]


def test_a_moodle_report_that_grew_after_an_option_was_corrected_adds_only_its_new_rows(ogive):
    load_bank(ogive, "sky,The sky is?,blue,green,red,,A\n")
    report = moodle_report(("The sky is?", ["blue", "gren", "red"], "red"))
    load(ogive, report)
    result = load(ogive, report + 'Bach,Bo,Finished,"The sky is?\n: blue\n; green\n; red",blue,blue\n')
    assert (result["added"], result["unchanged"]) == (1, 1)
    assert stored(ogive, "item, answer") == [("sky", "C"), ("sky", "A")]


def test_a_moodle_report_without_question_text(ogive):
    report = "Last name,First name,State,Response 1,Response 2\nAlt,Ann,Finished,Lyon,Two; Five\n"
    [message] = ogive.error("import", "responses", ogive.write("log.csv", report)).splitlines()
    assert 'no question text. Under "Show the", tick "question text" and "right answer"' in message
    ogive.run("import", "questions", ogive.write("bank.csv", BANK))
    load(ogive, report)
    assert stored(ogive, "item, answer, correct") == [("q1", "B", 0), ("q2", "AC", 1)]


def test_skips_with_one_cause_share_a_line(ogive):
    log = GRADES + "Bach,Bo,In progress,-,-,-,-,-\n" * 25
    text = ogive.text("import", "responses", ogive.write("log.csv", log))
    assert "25 lines (3, 4, 5, 6, 7, ...): the attempt was not finished." in text
    assert text.count("not finished") == 1 and "more" not in text
    assert len(load(ogive, log)["skipped"]) == 25


@pytest.mark.parametrize("table", ['"",i1,i2,freq\n1,0,0,12\n2,0,1,1\n', "Freq,i1,i2\n12,0,0\n3,0,1\n",
                                   "i1,i2,count\n0,0,1\n0,1,19\n"])
def test_a_table_of_frequencies_is_refused(ogive, table):
    for command in (["fit"], ["import", "responses"]):
        assert "each row must be one learner" in ogive.error(*command, ogive.write("lsat.csv", table))


def test_a_count_beside_a_name_is_no_frequency(ogive):
    assert load(ogive, "learner,i1,i2,count\nann,1,1,2\n")["added"] == 2


def test_a_keyed_question_named_frequency_is_a_question_and_freq_is_none(ogive):
    assert load(ogive, "learner,speed,frequency\nkey,1,3\nann,1,3\n")["added"] == 2
    assert load(ogive, "i1,i2,freq\n1,0,1\n")["added"] == 2
