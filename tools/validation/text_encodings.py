#!/usr/bin/env python3
"""How often is a small CSV file in an old encoding read right, without --encoding? The questions are model-written."""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, ogive  # noqa: E402

SIZES = (1, 2, 4)
# By language: its encoding, and four questions.
SAMPLES = {
    "English": ("cp1252", "Which is the company’s largest office?|What does “latency” mean?|Who owns the café?|"
                "Does water boil at 100 °C?"),
    "French": ("cp1252", "Quelle planète est la plus éloignée ?|Où se jette la Loire ?|"
               "À quelle température l'eau gèle-t-elle ?|Qui a écrit cette pièce ?"),
    "German": ("cp1252", "Welcher Planet ist am größten?|Wo mündet der Rhein?|Wofür steht diese Abkürzung?|"
               "Wie viele Flächen hat ein Würfel?"),
    "Spanish": ("cp1252", "¿Qué planeta es el más grande?|¿Dónde nace el Ebro?|¿Cuántos días tiene un año?|"
                "¿Quién escribió esta canción?"),
    "Polish": ("cp1250", "Która planeta jest największa?|Gdzie kończy się Wisła?|Ile ścian ma sześcian?|"
               "Kto napisał tę książkę?"),
    "Czech": ("cp1250", "Která planeta je největší?|Kde pramení řeka Vltava?|Kolik stěn má krychle?|"
              "Při jaké teplotě mrzne voda?"),
    "Turkish": ("cp1254", "En büyük gezegen hangisidir?|Kızılırmak nereden doğar?|Bir yılda kaç gün vardır?|"
                "Bu şiiri kim yazmıştır?"),
    "Russian": ("cp1251", "Какая планета самая большая?|Куда впадает Волга?|Сколько граней у куба?|"
                "Кто написал эту книгу?"),
    "Greek": ("cp1253", "Ποιος είναι ο μεγαλύτερος πλανήτης;|Πόσες ημέρες έχει ο χρόνος;|Πόσες έδρες έχει ο κύβος;|"
              "Ποιος έγραψε αυτό το βιβλίο;"),
    "Japanese": ("cp932", "いちばん大きい惑星はどれですか。|一年は何日ですか。|立方体の面はいくつありますか。|"
                 "この本を書いたのは誰ですか。"),
    "Simplified Chinese": ("gbk", "哪一颗行星是最大的？|一年有多少天？|一个立方体有几个面？|这本书是谁写的？"),
    "Traditional Chinese": ("big5", "哪一顆行星是最大的？|一年有多少天？|一個立方體有幾個面？|這本書是誰寫的？"),
    "Korean": ("euc-kr", "가장 큰 행성은 무엇입니까?|일 년은 며칠입니까?|정육면체의 면은 몇 개입니까?|"
               "이 책을 쓴 사람은 누구입니까?"),
}


def reading_of(questions: list[str], encoding: str) -> str:
    """One of: right, refused, warned (wrong, with a warning that names the encoding taken) and silent (wrong)."""
    with tempfile.TemporaryDirectory() as folder:
        bank, database = Path(folder, "bank.csv"), Path(folder, "ogive.db")
        bank.write_text("question,A,B,key\n" + "".join(f"{text},1,2,A\n" for text in questions), encoding=encoding)
        result = subprocess.run([BINARY, "--db", database, "import", "questions", bank], capture_output=True, text=True)
        if result.returncode != 0:
            return "refused"
        if [item["text"] for item in ogive("--db", database, "items")] == questions:
            return "right"
        return "warned" if "--encoding" in result.stdout + result.stderr else "silent"


def main() -> int:
    print("| language | encoding | " + " | ".join(f"{size} in a file" for size in SIZES) + " |\n" + "|---" * 5 + "|")
    readings = []
    for language, (encoding, text) in SAMPLES.items():
        questions, cells = text.split("|"), []
        for size in SIZES:
            found = [reading_of(questions[first:first + size], encoding) for first in range(0, len(questions), size)]
            cells.append(f"{found.count('right')} of {len(found)}")
            readings += found
        print(f"| {language} | {encoding} | {' | '.join(cells)} |", flush=True)
    print("\n" + ", ".join(f"{readings.count(kind)} {kind}" for kind in ("right", "refused", "warned", "silent")))
    return int("silent" in readings)


if __name__ == "__main__":
    sys.exit(main())
