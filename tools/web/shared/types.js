// The parts of the API's JSON that the pages use; /openapi.json describes all of it.

/**
 * @template Entry
 * @typedef {{results: Entry[], total: number}} Page
 */

/**
 * @typedef {object} Token
 * @property {string} id
 * @property {"owner" | "learner"} role
 * @property {string | null} exam
 * @property {string | null} learner
 * @property {string} created_at
 * @property {string | null} expires_at
 * @property {string | null} revoked_at
 */
/** @typedef {{learner: string, link: string}} Link */
/** @typedef {{exam: string, name: string}} Learner A learner, in the one exam that their link reaches. */

/**
 * @typedef {object} Blueprint
 * @property {number | null} questions
 * @property {number | null} minutes
 * @property {number | null} pass_mark_low
 * @property {number | null} pass_mark_high
 * @property {{domain: string, weight: number}[]} domains
 */
/**
 * @typedef {object} Exam
 * @property {string} exam
 * @property {number} items
 * @property {number} votes
 * @property {number} learners
 * @property {number} responses
 * @property {Blueprint} blueprint
 * @property {number | null} calibration
 * @property {string | null} basis
 * @property {boolean} stale
 */
/**
 * @typedef {object} Outline
 * @property {boolean} calibrated
 * @property {number} items
 * @property {Blueprint} blueprint
 * @property {{domain: string, items: number, topics: string[]}[]} domains
 */

/** @typedef {"adaptive" | "mock" | "practice"} Mode */
/** @typedef {{mode: Mode, domain?: string, topic?: string}} SessionOptions */
/**
 * @typedef {object} Run
 * @property {"words" | "code" | "maths" | "display_maths" | "picture"} kind
 * @property {string} text
 * @property {("bold" | "italic" | "underline" | "strike")[]} [styles]
 * @property {[number, number]} [slice] Where a picture's address stands in the text's source.
 * @property {string} [address] Of a picture, if it does not stand there as it is.
 */
/**
 * @typedef {object} Block Of a marked-up text: a line's runs, a table's rows, or code.
 * @property {boolean} gap
 * @property {number} depth
 * @property {number} indent
 * @property {string | null} [marker]
 * @property {Run[]} [runs]
 * @property {Run[][][]} [rows]
 * @property {string} [code]
 */
/**
 * @typedef {object} Option
 * @property {string} label
 * @property {string} text
 * @property {Block[]} [text_blocks]
 * @property {string | null} [explanation]
 * @property {Block[]} [explanation_blocks]
 * @property {number} [votes]
 */
/**
 * @typedef {object} Question
 * @property {string} id
 * @property {number} position
 * @property {string | null} text
 * @property {Block[]} [text_blocks]
 * @property {string | null} domain
 * @property {Option[]} options
 * @property {number} choose
 */
/**
 * @typedef {object} Marking
 * @property {boolean} answered
 * @property {string[]} answer
 * @property {boolean} correct
 * @property {string[]} key
 * @property {string | null} explanation
 * @property {Block[]} [explanation_blocks]
 * @property {string | null} trap
 * @property {Block[]} [trap_blocks]
 * @property {string | null} source_url
 * @property {boolean} pilot
 * @property {boolean} flagged
 * @property {boolean} key_disputed
 */
/** @typedef {Question & Marking} ReviewedQuestion */
/** @typedef {{position: number, item: string, answer: string[], flagged: boolean}} SheetEntry */
/**
 * @typedef {object} SessionSummary
 * @property {string} session
 * @property {Mode} mode
 * @property {string} started_at
 * @property {boolean} done
 * @property {"length" | "precision" | "decision" | "time" | "pool_exhausted" | null} stop_reason
 * @property {number} answered
 * @property {number} min_length
 * @property {number} max_length
 * @property {number | null} seconds_left
 * @property {{right: number, questions: number, passed: boolean | null} | null} score
 */
/**
 * @typedef {object} SessionState
 * @property {Question | null} question
 * @property {SheetEntry[] | null} sheet
 * @property {ReviewedQuestion | null} feedback
 * @property {boolean} too_late
 */
/** @typedef {SessionSummary & SessionState} Session */
/** @typedef {SessionSummary & {questions: ReviewedQuestion[]}} Review */
/**
 * @typedef {{kind: "answer", item: string, answer: string[], seconds: number, advance?: boolean}
 *   | {kind: "clear", item: string}
 *   | {kind: "flag", item: string, flagged: boolean}
 *   | {kind: "go", position: number}
 *   | {kind: "submit"}} SessionWrite
 */

/** @typedef {{answers: number, expected_score: number, score_low: number, score_high: number}} ScoreRange */
/** @typedef {"ready" | "borderline" | "not_yet" | "too_early"} Verdict */
/**
 * @typedef {object} Forecast
 * @property {string} learner
 * @property {string | null} group
 * @property {Verdict} verdict
 * @property {number} pass_probability
 * @property {number} too_fast
 * @property {string} basis
 * @property {number} questions
 * @property {number} pass_mark_low
 * @property {number} pass_mark_high
 * @property {boolean} pass_mark_assumed
 * @property {(ScoreRange & {domain: string | null})[]} domains
 */
/** @typedef {ScoreRange & Forecast} Readiness */

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {string | null} text
 * @property {Block[]} [text_blocks]
 * @property {string | null} domain
 * @property {string[]} key
 * @property {Option[]} options
 * @property {string | null} explanation
 * @property {Block[]} [explanation_blocks]
 * @property {"active" | "held" | "retired"} status
 * @property {number} votes
 * @property {number} responses
 * @property {number | null} p_correct
 */
/**
 * @typedef {object} AuditEntry
 * @property {string} item
 * @property {string} flag
 * @property {"high" | "medium" | "low"} severity
 * @property {string} title
 * @property {string} message
 * @property {string} advice
 * @property {string | null} text
 * @property {Block[]} [text_blocks]
 * @property {Item["status"]} status
 * @property {string[] | null} suggested_key
 * @property {string | null} other_item
 * @property {{learner: string, comment: string | null}[]} reports
 * @property {boolean} dismissed
 */
/** @typedef {Page<AuditEntry> & {gaps: string[], notes: string[]}} Audit */
/**
 * @typedef {object} Fix
 * @property {"set_key" | "undo_key" | "retire" | "restore" | "variants" | "separate" | "dismiss" | "reopen"} action
 * @property {string[]} [key]
 * @property {string} [other_item]
 * @property {string} [flag]
 */
/**
 * @typedef {{kind: string, dry_run?: boolean, skip_bad_rows?: boolean, dates?: string,
 *   encoding?: string}} ImportOptions
 */
/**
 * @typedef {object} Import
 * @property {number} added
 * @property {number} updated
 * @property {number} unchanged
 * @property {{line: number | null, reason: string}[]} skipped
 */
/** @typedef {{kind: "learner" | "cohort" | "bank", exam: string, learner?: string, group?: string}} ReportName */

export {};
