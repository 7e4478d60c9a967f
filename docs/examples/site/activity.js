// Follows each exam's event feed from a cursor. A real site stores the cursor in the same transaction as whatever it
// does with the events, so that a restart neither loses nor repeats one.

/** @import {Ogive} from "./ogive.js" */

const LINES_KEPT = 20;

/** @type {Record<string, (event: any) => string>} Types that the site does not know are passed over. */
const SENTENCES = {
  session_finished: ({ answered }) => `Somebody finished a session with ${answered} answered.`,
  verdict_changed: ({ verdict }) => `Somebody's readiness is now “${verdict.replace("_", " ")}”.`,
  question_reported: ({ item }) => `Question ${item} was reported.`,
  calibration_made: () => "The questions' difficulties were brought up to date.",
};

export class Activity {
  #ogive;
  /** @type {Map<string, string>} By exam. */
  #cursors = new Map();
  /** @type {string[]} */
  #lines = [];
  #reading = Promise.resolve();

  /** @param {Ogive} ogive */
  constructor(ogive) {
    this.#ogive = ogive;
  }

  /** Newest first. Readers take turns, or two would start from the same cursor. */
  async latest() {
    const read = () => this.#catchUp();
    this.#reading = this.#reading.then(read, read);
    await this.#reading;
    return this.#lines;
  }

  async #catchUp() {
    for (const exam of this.#ogive.exams) {
      for (let more = true; more;) {
        const cursor = this.#cursors.get(exam);
        const { results, next } = await this.#ogive.call(exam, `events${cursor ? `?after=${cursor}` : ""}`);
        for (const event of results.filter((/** @type {{type: string}} */ { type }) => type in SENTENCES)) {
          this.#lines = [`${exam}: ${SENTENCES[event.type](event)}`, ...this.#lines].slice(0, LINES_KEPT);
        }
        this.#cursors.set(exam, next);
        more = results.length > 0;
      }
    }
  }
}
