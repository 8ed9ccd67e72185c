/** The JSON that gridproof-api sends, as far as the page reads it. */

/** @typedef {{ id: string, kind: string, cells: string[] }} Clue */
/** @typedef {Clue & { rule: string, suspect: boolean }} ShownClue */
/** @typedef {{ cell: string, area: string, row: number, col: number, centre: [number, number] }} Cell */
/** @typedef {{ cell: string, digit: number }} Given */
/** @typedef {{ name: string, kind: string | { choice: string[] }, optional: boolean }} Parameter */

/**
 * @typedef {object} Item A drawing, script or sentence that may stand for a rule.
 * @property {string} id
 * @property {string} what
 * @property {{ cells: string[] }[]} each
 * @property {string} [reading]
 * @property {{ means: string, why: string }} [suggestion]
 */

/**
 * @typedef {object} View The reply to `edit`.
 * @property {string} text
 * @property {string} title
 * @property {string} board
 * @property {Cell[]} cells
 * @property {[number, number]} digits
 * @property {ShownClue[]} clues
 * @property {string[]} off
 * @property {{ heading: string, text: string }[]} legend
 * @property {Item[]} items
 * @property {string[]} skipped
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {string} group
 * @property {string} summary
 * @property {string} details
 * @property {string} example
 * @property {string} shape
 * @property {Parameter[]} parameters
 */

/** @typedef {"unique" | "multiple" | "none" | "unknown"} Verdict */
/** @typedef {{ verdict: Verdict, exact: boolean, board: string }} Drawn */
/** @typedef {{ text: string, warnings: string[], notes?: string[] }} Product */
/** @typedef {{ text: string, technique: string, picture: string }} Step */

/**
 * @typedef {object} Replies The reply to each command.
 * @property {View} edit
 * @property {{ rules: Rule[] }} rules
 * @property {Drawn & { engines: string[], key?: string, solutions: { liars?: (Clue & { found: string })[] }[] }} check
 * @property {Drawn & { settle?: { singles: Given[], together: Given[], exact: boolean } }} candidates
 * @property {Drawn & { clash: Clue[], repairs: Clue[] }} why
 * @property {Drawn & { spare: Clue[] }} spare
 * @property {{ exact: boolean, liars: { clues: Clue[], solutions: { liars?: { id: string, found: string }[] }[] }[] }} liar
 * @property {{ count: number, exact: boolean }} count
 * @property {{ steps: Step[], ending: string, exact: boolean, grade: { band: string, score: number, solved: boolean } }} explain
 * @property {{ text?: string, reason?: string }} set
 * @property {Product} convert
 * @property {Product} draw
 */

export {};
