"""Importing questions, votes, parameters and blueprints, and importing them again."""

import pytest

HEADER = "id,question,A,B,C,D,key\n"
FRANCE = "q1,What is the capital of France?,Paris,Lyon,Nice,Lille,A\n"
PRIMES = "q2,Which of these are primes?,2,4,5,9,AC\n"
BANK = HEADER + FRANCE + PRIMES


def load(ogive, kind, content, *flags, name="input.csv"):
    result = ogive.json("import", kind, ogive.write(name, content), *flags)
    return result["added"], result["updated"], result["unchanged"]


def items(ogive):
    return {item["id"]: item for item in ogive.json("items")}


def votes_by_text(item):
    return {option["text"]: option["votes"] for option in item["options"] if option["votes"]}


@pytest.mark.parametrize("kind, content, count", [
    ("questions", BANK, 2),
    ("votes", "item,answer,votes\nq1,A,30\nq1,B,2\n", 1),
    ("responses", "learner,item,correct\nann,q1,1\nann,q1,1\nann,new,0\n", 3),
    ("parameters", "item,a,b\nq1,1.2,0.5\nnew,1,0\n", 2),
    ("blueprint", "questions = 40\n", 1),
])
def test_importing_twice_changes_nothing(ogive, kind, content, count):
    load(ogive, "questions", BANK)
    load(ogive, kind, content)
    before = ogive.dump()
    assert load(ogive, kind, content) == (0, 0, count)
    assert ogive.dump() == before


@pytest.mark.parametrize("table", [
    "Question,Option A,Option B,Option C,Correct Answer\nCapital?,Lyon,Paris,Nice,b\n",
    "No.;Stem;Choice 1;Choice 2;Choice 3;Answer\n1;Capital?;Lyon;Paris;Nice;2\n",
    "Frage\tAntwort A\tAntwort B\tAntwort C\tLösung\nCapital?\tLyon\tParis\tNice\tParis\n",
    "No.,Question,A,B,C,Key\n1,Capital?,Lyon,Paris,Nice,B\n2,,,,,\n",
    "Question,Type,A,B,C,Key\nCapital?,Choice,Lyon,Paris,Nice,B\nFun?,Poll,Yes,No,,\n",
    "question,options,answer\nCapital?,Lyon|Paris|Nice,Option B\n",
    "question,a,b,c,key\nCapital?,A) Lyon,B) Paris Most Voted,C) Nice,B) Paris\n",
])
def test_usual_headings_and_keys(ogive, table):
    load(ogive, "questions", table)
    [item] = items(ogive).values()
    assert (item["text"], item["key"]) == ("Capital?", ["B"])
    assert [option["text"] for option in item["options"]] == ["Lyon", "Paris", "Nice"]


@pytest.mark.parametrize("first, second, keys", [("4", "9", "CB"), ("3", "2", "CB"), ("2", "0", "CA")])
def test_the_whole_column_decides_between_text_and_numbers(ogive, first, second, keys):
    load(ogive, "questions", f"id,question,A,B,C,key\nx,2+2?,2,3,4,{first}\ny,3*3?,6,9,12,{second}\n")
    assert "".join(item["key"][0] for item in items(ogive).values()) == keys


@pytest.mark.parametrize("cell", ['["Nile, Egypt", "Xi\'an", "L\\u00e9man"]', "['Nile, Egypt', \"Xi'an\", 'Léman']",
                                  "['Nile, Egypt' 'Xi\\'an'\n 'L\\xe9man']"])
def test_options_as_a_program_prints_a_list(ogive, cell):
    load(ogive, "questions", 'question,choices,answer\nWhich?,"{}",B\n'.format(cell.replace('"', '""')))
    assert ogive.sql("SELECT text FROM options ORDER BY label") == [("Nile, Egypt",), ("Xi'an",), ("Léman",)]


@pytest.mark.parametrize("heading, last, keys, warnings", [
    ("correctIndex", 2, "BC", 1), ("answer", 2, "AB", 1), ("correct_answer_index", 3, "AC", 0), ("answer", 0, "BA", 0)])
def test_keys_that_may_count_from_0_or_1_get_a_warning(ogive, heading, last, keys, warnings):
    bank = ogive.write("bank.csv", f"question,A,B,C,{heading}\nOne?,x,y,z,1\nTwo?,u,v,w,{last}\n")
    result = ogive.json("import", "questions", bank)
    assert "".join(key for key, in ogive.sql("SELECT key FROM items ORDER BY id")) == keys
    assert len(result["warnings"]) == warnings


@pytest.mark.parametrize("header", [
    ",Question - max 120 characters,Answer 1 - max 75 characters,Answer 2 - max 75 characters,Time limit (sec),"
    "Correct answer(s) - choose at least one",
    "Question #,Question Text,Answer 1,Answer 2 (Optional),Time Limit (sec),Correct Answer(s)"])
def test_a_quiz_tool_s_template_with_rows_left_blank(ogive, header):
    load(ogive, "questions", f"Quiz template\n{header}\n1,Which is a river?,Gobi,Nile,20,2\n2,,,,20,\n")
    assert ogive.sql("SELECT text, key FROM items") == [("Which is a river?", "B")]


def test_true_false_and_other_kinds(ogive):
    table = ogive.write("q.csv", "id,type,question,A,B,key\nt,tf,Ice floats.,,,TRUE\ne,Essay,Discuss.,,,\n")
    [skipped] = ogive.json("import", "questions", table)["skipped"]
    assert skipped["line"] == 3 and "Essay" in skipped["reason"]
    assert [option["text"] for option in items(ogive)["t"]["options"]] == ["True", "False"]


@pytest.mark.parametrize("row, cause", [
    ("q3,Text,a,b,c,d,E", "options A to D"), ("q3,Text,a,b,c,d,", "key"), ("q3,Text,a,,c,d,A", "option B is empty"),
    ("q1,Text,a,b,c,d,A", "already on line 2"), ("q3,Te,xt,a,b,c,d,A", "8 cells"), ('q3,"Text,a,b,c,d,A', "quote"),
])
def test_a_bad_row_stores_nothing_unless_it_is_skipped(ogive, row, cause):
    path = ogive.write("bank.csv", HEADER + FRANCE + row + "\n" + PRIMES)
    message = ogive.error("import", "questions", path)
    assert "bank.csv, line 3" in message and cause in message
    assert not ogive.database.exists()
    result = ogive.json("import", "questions", path, "--skip-bad-rows")
    assert (result["added"], [skip["line"] for skip in result["skipped"]]) == (2, [3])


def test_a_failed_import_leaves_no_file_and_no_exam(ogive):
    votes = ogive.write("votes.csv", "item,answer,votes\nq9,A,3\n")
    assert "q9" in ogive.error("import", "votes", votes)
    assert not ogive.database.exists()
    load(ogive, "questions", BANK)
    ogive.error("--exam", "second", "import", "votes", votes)


def test_a_dry_run_explains_the_columns_and_stores_nothing(ogive):
    path = ogive.write("bank.csv", "Stem,Option 1,Option 2,Correct,Author\nIce?,Floats,Sinks,1,Ann\n")
    result = ogive.json("import", "questions", path, "--dry-run")
    assert [column["meaning"] for column in result["files"][0]["columns"]] == [
        "question", "option A", "option B", "key", None]
    assert result["added"] == 1 and not ogive.database.exists()


def test_a_question_without_an_id_keeps_its_id_when_corrected(ogive):
    table = "question,A,B,C,key\n{},Paris,Lyon,Nice,A\n"
    load(ogive, "questions", table.format("What is teh capital of France?"))
    [name] = items(ogive)
    assert load(ogive, "questions", table.format("What is the capital of France?"), name="new.csv") == (0, 1, 0)
    assert items(ogive)[name]["text"] == "What is the capital of France?"


@pytest.mark.parametrize("first, second", [
    ("Q1,Capital of France?,Paris,Lyon,Nice,A\nQ2,Ice floats on water.,True,False,,A",
     "Q1,Largest planet?,Mars,Jupiter,Venus,B\nQ2,The sun is a planet.,True,False,,B"),
    (",What is 2 + 2?,4,5,6,A", ",What is 2 + 3?,4,5,6,B"),
    (",Which is true?,a,b,c,A", ",Which is true?,x,y,z,A"),
    ("q1,Practice question one,a,b,c,A", "q2,Practice question one,a,b,c,A"),
])
def test_different_questions_never_overwrite_each_other(ogive, first, second):
    header = "id,question,A,B,C,key\n"
    rows = len(first.splitlines())
    for counts in [(rows, 0, 0), (0, 0, rows)]:
        assert load(ogive, "questions", header + first, name="week1.csv") == counts
        assert load(ogive, "questions", header + second, name="week2.csv") == counts


@pytest.mark.parametrize("more", ["", "q3,New?,a,b,c,d,A\nq4,Newer?,e,f,g,h,A\n"])
def test_an_id_updates_its_question_however_it_was_rewritten(ogive, more):
    load(ogive, "questions", BANK)
    path = ogive.write("fix.csv", HEADER + "q1,Where does the Seine flow?,Rouen,Metz,Pau,Albi,A\n" + more)
    assert 'its text was "What is the capital of France?"' in ogive.run("import", "questions", path).stderr
    assert items(ogive)["q1"]["text"] == "Where does the Seine flow?"
    assert len(items(ogive)) == 2 + more.count("\n")


def test_an_id_that_two_quizzes_share_overwrites_neither(ogive):
    other = HEADER + "q1,Largest planet?,Mars,Jupiter,Venus,Earth,B\n"
    ogive.run("import", "questions", ogive.write("one.csv", BANK), ogive.write("two.csv", other))
    assert load(ogive, "questions", HEADER + "q1,Noble gas?,Neon,Iron,Tin,Zinc,A\n", name="two.csv") == (1, 0, 0)
    assert [items(ogive)[name]["text"] for name in ["q1", "two-q1"]] == [
        "What is the capital of France?", "Largest planet?"]


def test_a_file_with_nothing_usable_says_so_and_lists_what_it_left(ogive):
    path = ogive.write("essay.gift", "::e::Discuss. {}\n")
    assert "no usable question" in ogive.run("import", "questions", path).stderr
    assert [skip["line"] for skip in ogive.json("import", "questions", path)["skipped"]] == [1]


def test_a_total_beside_the_answers_is_an_extra_column(ogive):
    load(ogive, "questions", BANK)
    load(ogive, "responses", "learner,item,answer,score\nann,q1,B,57\nann,q2,AC,57\n")
    assert ogive.sql("SELECT correct FROM response_log ORDER BY item") == [(0,), (1,)]


def test_a_numbered_title_finds_its_question(ogive):
    load(ogive, "questions", BANK)
    load(ogive, "responses", "Name,1. What is the capital of France?,2) Which of these are primes?\nAnn,Lyon,2;5\n")
    assert ogive.sql("SELECT item, answer FROM response_log ORDER BY item") == [("q1", "B"), ("q2", "AC")]


def test_key_changes_and_open_sessions_follow_options_that_move(ogive):
    load(ogive, "questions", HEADER + FRANCE)
    load(ogive, "questions", HEADER + FRANCE.replace("Lille,A", "Lille,B"))
    load(ogive, "parameters", "item,a,b\nq1,1,0\n")
    done, waiting = (ogive.json("session", "start", "--learner", name)["session"] for name in ["ann", "bob"])
    ogive.run("session", "answer", done, "--item", "q1", "--answer", "B")
    assert load(ogive, "questions", HEADER + "q1,What is the capital of France?,Nice,Lille,Paris,Lyon,D\n") == (0, 1, 0)
    assert ogive.sql("SELECT old_key, new_key FROM key_changes") == [("C", "D")]
    question = ogive.json("session", "show", waiting)["question"]
    shown = {option["text"]: option["label"] for option in question["options"]}
    ogive.run("session", "answer", waiting, "--item", "q1", "--answer", shown["Lyon"])
    assert ogive.sql("SELECT answer, correct FROM response_log") == [("D", 1), ("D", 1)]
    assert ogive.json("item", "undo-key", "q1")["key"] == ["C"]


def test_votes_and_answers_follow_options_that_move(ogive):
    load(ogive, "questions", BANK)
    load(ogive, "votes", "item,answer,votes\nq1,A,30\nq1,B,2\nq1,D,1\n")
    load(ogive, "responses", "learner,item,answer\nann,q1,A\nbob,q1,B\ncy,q1,D\n")
    revised = ogive.write("new.csv", HEADER + "q1,What is the capital of France?,Nice,Paris,Lyon,,B\n")
    assert "A is now B" in ogive.run("import", "questions", revised).stderr
    assert votes_by_text(items(ogive)["q1"]) == {"Paris": 30, "Lyon": 2}
    assert ogive.sql("SELECT sum(votes) FROM votes") == [(33,)]
    assert ogive.sql("SELECT answer, correct FROM response_log ORDER BY learner") == [("B", 1), ("C", 0), (None, 0)]


def test_importing_again_keeps_what_the_owner_changed(ogive):
    load(ogive, "questions", BANK)
    ogive.sql("UPDATE items SET key = 'B', status = 'retired', variant_group = 'g' WHERE name = 'q1'")
    assert load(ogive, "questions", ogive.text("export", "questions")) == (0, 0, 2)
    assert load(ogive, "questions", BANK) == (0, 0, 2)
    assert load(ogive, "questions", BANK.replace("Lille,A", "Lille,C")) == (0, 1, 1)
    assert ogive.sql("SELECT key, status, variant_group FROM items WHERE name = 'q1'") == [("C", "retired", "g")]


def test_a_bare_item_gains_its_text_and_is_marked_by_its_key(ogive):
    load(ogive, "responses", "learner,item,correct,answer\nann,q1,0,A\n")
    assert load(ogive, "questions", BANK) == (1, 1, 0)
    assert ogive.sql("SELECT item, correct FROM response_log") == [("q1", 1)]


def test_a_source_replaces_its_own_votes_only(ogive):
    load(ogive, "questions", BANK)
    load(ogive, "votes", "item,answer,votes,source\nq1,A,10,forum\nq1,B,5,Forum\nq1,A,1,class\n")
    assert load(ogive, "votes", "item,answer,votes\nq1,A,20\n", "--source", "FORUM") == (0, 1, 0)
    assert votes_by_text(items(ogive)["q1"]) == {"Paris": 21}


@pytest.mark.parametrize("kind, table", [
    ("votes", "item;answer;votes\nq1;Paris;1.500\nq1;Lyon;500\n"),
    ("votes", "item,option,percent,total\nq1,A,75,2000\nq1,B,25,2000\n"),
    ("votes", "id,A,B,C\nq1,1500,500,\n"),
    ("votes", "item,votes,total\nq1,A (75%)B (25%),2000\n"),
    ("questions", HEADER.strip() + ",votes_A,votes_B\n" + FRANCE.strip() + ",1500,500\n"),
])
def test_forms_of_votes(ogive, kind, table):
    load(ogive, "questions", BANK)
    load(ogive, kind, table)
    assert votes_by_text(items(ogive)["q1"]) == {"Paris": 1500, "Lyon": 500}


@pytest.mark.parametrize("row", ["q1,E,3", "q1,B,-3", "q1,B,2.5", "q1,A,1", "q9,A,1"])
def test_bad_votes(ogive, row):
    load(ogive, "questions", BANK)
    assert "line 3" in ogive.error("import", "votes", ogive.write("votes.csv", f"item,answer,votes\nq1,A,3\n{row}\n"))


@pytest.mark.parametrize("table, flags", [
    ("item;a;b;c\nq1;1,7;−0,5;0,2\n", []), ("item,a,b,c\nq1,1,-0.5,0.2\n", ["--scale", "1.7"]),
    ('"","a1","d","g","u"\n"q1",1.7,0.85,0.2,1\n', []), ("item,a,b,c,d\nq1,1.7,-0.5,0.2,1\n", []),
])
def test_forms_of_parameters(ogive, table, flags):
    load(ogive, "parameters", table, *flags)
    assert [items(ogive)["q1"][name] for name in "abc"] == pytest.approx([1.7, -0.5, 0.2])


@pytest.mark.parametrize("row", ["q2,nan,0,0,1", "q2,1,,0,1", "q2,1,0,1,1", "q2,1,0,0,0.9", "q1,1,0,0,1"])
def test_bad_parameters(ogive, row):
    assert "line 3" in ogive.error("import", "parameters", ogive.write("p.csv", f"item,a,b,c,d\nq1,1,0,0,1\n{row}\n"))


def test_a_blueprint_keeps_its_domains_in_order(ogive):
    load(ogive, "blueprint", '\ufeffpass_mark = [0.65, "75%"]\r\n[domains]\r\nZoo = 1\r\n"A & B" = 2.5\r\n')
    assert ogive.sql("SELECT pass_mark_low, pass_mark_high FROM exams") == [(0.65, 0.75)]
    assert ogive.sql("SELECT domain, weight FROM domain_weights ORDER BY position") == [("Zoo", 1), ("A & B", 2.5)]


@pytest.mark.parametrize("line", ["pass_mark = 70", "pass_mark = [0.8, 0.6]", "questions = 0", "pas_mark = 0.7",
                                  "minutes = = 3", "domains = {a = -1}", "domains = {a = 1, A = 2}"])
def test_bad_blueprints(ogive, line):
    assert "exam.toml, line 2" in ogive.error("import", "blueprint", ogive.write("exam.toml", f"# exam\n{line}\n"))


@pytest.mark.parametrize("line", ["length = 40", "pas_mark = 0.7", "time_limit = 90"])
def test_a_near_miss_in_a_blueprint_lists_the_keys(ogive, line):
    assert "questions, minutes, pass_mark, domains" in ogive.error("import", "blueprint", ogive.write("e.toml", line))


def test_help_and_template_show_a_blueprint(ogive):
    assert all(key in ogive.text("import", "blueprint", "--help") for key in ("minutes", "pass_mark", "[domains]"))
    load(ogive, "questions", BANK)
    template = ogive.text("export", "blueprint")
    assert load(ogive, "blueprint", template) == (0, 0, 1)
    assert load(ogive, "blueprint", template.replace("\n# ", "\n")) == (1, 0, 0)
    assert ogive.text("export", "blueprint").startswith(
        "questions = 60\nminutes = 90\npass_mark = 0.7\nkept_back = 0.2\npart_marks = true\nenemies = [")


def test_a_domain_that_is_only_a_topic_is_explained(ogive):
    load(ogive, "questions", "id,question,A,B,key,Topic\nq1,One?,a,b,A,serving\nq2,Two?,c,d,A,Serving\n")
    load(ogive, "parameters", "item,a,b\nq1,1,0\nq2,1,1\n")
    result = ogive.json("import", "blueprint", ogive.write("e.toml", "[domains]\nServing = 1\nOther = 1\n"))
    hint = 'It is a topic of 2 questions: to make it their domain, head the column "domain"'
    assert [hint in warning["reason"] for warning in result["warnings"]] == [True, False]
    assert hint in ogive.json("preflight", "--length", 2)["warnings"][0]


@pytest.mark.parametrize("heading", ["No.", "#", "Code"])
def test_tables_about_questions_share_their_id_headings(ogive, heading):
    load(ogive, "questions", f"{heading},question,A,B,key\n7,One?,a,b,A\n")
    assert load(ogive, "votes", f"{heading},A,B\n7,30,2\n") == (1, 0, 0)
    assert load(ogive, "votes", f"{heading},answer,votes\n7,A,31\n") == (0, 1, 0)
    assert load(ogive, "votes", f"{heading},item,answer,votes\n1,7,A,31\n") == (0, 0, 1)
    assert load(ogive, "parameters", f"{heading},a,b\n7,1,0\n") == (1, 0, 0)
    assert load(ogive, "questions", f"{heading},domain\n7,Maps\n") == (0, 1, 0)
    assert list(items(ogive)) == ["7"]


def test_votes_that_come_with_questions_are_mentioned(ogive):
    bank = ogive.write("voted.csv", "question,A,B,key,votes_A,votes_B\nOne?,a,b,A,9,1\nTwo?,c,d,A,,\n")
    assert "Votes came with 1 question.\n" in ogive.text("import", "questions", bank)
    assert "Votes" not in ogive.text("import", "questions", ogive.write("bank.csv", BANK))


@pytest.mark.parametrize("heading", ["id", "code"])
def test_an_id_column_wins_over_the_text_beside_it(ogive, heading):
    load(ogive, "questions", "id,question,A,B,key\nk1,Which?,x,y,A\nk2,Which?,u,v,B\n")
    assert load(ogive, "votes", f"{heading},question,answer,votes\nk1,Which?,A,5\nk2,Which?,B,3\n") == (2, 0, 0)
    assert load(ogive, "parameters", f"{heading},question,a,b\nk1,Which?,1,0\nk2,Which?,1,1\n") == (2, 0, 0)
    assert list(items(ogive)) == ["k1", "k2"]


@pytest.mark.parametrize("text", ["[exam]\nquestions = 20\n", "minutes = 5\n[exam]\npass_mark = 0.9\n", "title = 'x'"])
def test_a_blueprint_that_is_not_understood_leaves_the_stored_one(ogive, text):
    load(ogive, "blueprint", "questions = 10\n")
    assert "e.toml, line" in ogive.error("import", "blueprint", ogive.write("e.toml", text))
    assert ogive.text("export", "blueprint").strip() == "questions = 10"
