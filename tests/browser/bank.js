// A simulated bank whose options say whether they are right, so that a test can answer as it likes.

const DOMAINS = ["Networks", "Storage", "Security"];
const LABELS = ["A", "B", "C", "D"];

export const QUESTION_COLUMNS = ["id", "question", ...LABELS, "key", "domain", "topics", "explanation"];

/** @param {(string | number)[][]} rows */
export function csv(rows) {
  return rows.map((row) => `${row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(",")}\n`).join("");
}

/**
 * Every third question has two right options.
 * @param {number} size
 */
export function questionsCsv(size) {
  const rows = Array.from({ length: size }, (_, index) => {
    const key = LABELS.filter((_label, at) => at === index % 4 || (index % 3 === 2 && at === (index + 2) % 4));
    const options = LABELS.map((label) => `${key.includes(label) ? "Sound" : "Faulty"} choice ${index}${label}`);
    const domain = DOMAINS[Math.floor((index * DOMAINS.length) / size)];
    return [`q${index}`, `Riddle ${index}?`, ...options, key.join(""), domain, `${domain} basics`, `Reason ${index}.`];
  });
  return csv([QUESTION_COLUMNS, ...rows]);
}

/** @param {number} size */
function parametersCsv(size) {
  return csv([
    ["item", "a", "b"],
    ...Array.from({ length: size }, (_, index) => [`q${index}`, 2, (index % 7) / 2 - 2]),
  ]);
}

/**
 * The files of a calibrated exam, by the kind of import.
 * @param {{size?: number, questions?: number, minutes?: number}} shape
 */
export function examFiles({ size = 15, questions = 5, minutes = 30 } = {}) {
  return {
    questions: questionsCsv(size),
    parameters: parametersCsv(size),
    blueprint: `questions = ${questions}\nminutes = ${minutes}\npass_mark = 0.6\n`,
  };
}

/**
 * An exam of these questions, in this order.
 * @param {object[]} questions
 */
export function orderedExam(questions) {
  const ids = questions.map((_, index) => `q${index}`);
  return {
    questions: JSON.stringify(questions.map((question, index) => ({ id: ids[index], ...question }))),
    attributes: `id,place\n${ids.map((id, index) => `${id},${index}\n`).join("")}`,
    parameters: `item,a,b\n${ids.map((id) => `${id},1,0\n`).join("")}`,
    blueprint: `questions = ${ids.length}\norder_by = "place"\n`,
  };
}
