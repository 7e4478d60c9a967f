"""Small made-up banks, and a learner to sit sessions on them. Every key is A unless a test changes it."""

HEADER = "id,question,A,B,C,D,key,domain,topics,explanation\n"


def question_row(item, domain="", key="A", topic=""):
    return f"{item},What is {item}?,right {item},second,third,fourth,{key},{domain},{topic},Because of {item}.\n"


def make_bank(ogive, sizes, blueprint=None):
    """`sizes` maps each domain to its number of questions, which are named DOMAIN-NUMBER and run from easy to hard."""
    items = [(f"{domain}-{number}", domain, number, size) for domain, size in sizes.items() for number in range(size)]
    questions = "".join(question_row(item, domain, topic=f"t{number % 2}") for item, domain, number, _ in items)
    parameters = "".join(f"{item},{1 + number % 3 / 2},{5 * (number + 0.5) / size - 2.5}\n"
                         for item, _, number, size in items)
    ogive.run("import", "questions", ogive.write("questions.csv", HEADER + questions))
    ogive.run("import", "parameters", ogive.write("parameters.csv", "item,a,b\n" + parameters))
    if blueprint:
        ogive.run("import", "blueprint", ogive.write("blueprint.toml", blueprint))


def start(ogive, *flags, learner="ada"):
    return ogive.json("session", "start", "--learner", learner, "--seed", 1, *flags)


def answer(ogive, state, letters="A"):
    return ogive.json("session", "answer", state["session"], "--item", state["question"]["id"], "--answer", letters)


def sit(ogive, state, choose=lambda question: "A"):
    """Answers until the session is done, and returns its last state and the questions."""
    questions = []
    while not state["done"]:
        questions.append(state["question"])
        state = answer(ogive, state, choose(state["question"]))
    return state, questions


def ids(questions):
    return [question["id"] for question in questions]


def form(state):
    return [entry["item"] for entry in state["sheet"]]
