// What the server sends and takes. It has no code.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number]} Point3 */
/** @typedef {[Point, Point]} Area */
/** @typedef {{is_error: boolean, message: string, hint: ?string, file: ?string, line: ?number}} Problem */
/** @typedef {{step: string, nth?: number} | {change: string}} Move */
/** @typedef {"won" | "winnable" | "stuck" | "game-over" | null} Standing */
/**
 * @typedef {{kind: "solution" | "soft-lock" | "breach", number: number}
 *   | {kind: "story", name: string}
 *   | {kind: "walk" | "turn", moves: Move[]}} Subject
 */

/** @typedef {{name: string, label: string, line: number, color: string, room: ?number, is_hero: boolean}} Entity */
/** @typedef {{name: string, label: string, line: ?number, floor: number, watch: string, elevation: number, area: Area, rings: Point[][]}} Room `area` is the roomiest part of it. */
/** @typedef {{room: number, at: Point, turns: Point[], area: Area}} Mouth `turns` lead to it from the middle of its room. */
/** @typedef {{ends: [Mouth, Mouth], is_guarded: boolean, is_marked: boolean, corridor: ?Area, line: number}} Passage */
/**
 * @typedef {object} Level
 * @property {string} title
 * @property {string} revision
 * @property {boolean} has_goal
 * @property {boolean} has_story
 * @property {boolean} is_plotted
 * @property {string[]} styles
 * @property {string[]} verbs
 * @property {{name: string, through_eyes: boolean}[]} idioms
 * @property {Entity[]} cast
 * @property {Entity[]} things
 * @property {Room[]} rooms
 * @property {Passage[]} passages
 * @property {{room: number, points: Point[]}[]} rounds Patrols walk these stretches.
 */

/** @typedef {{text: string, line: ?number}} Remark */
/** @typedef {{summary: string, reasons: (Remark & {depth: number})[], repairs: (Remark & {fastest: number})[]}} Cause */
/** @typedef {{step: string, line: number, witness: number, ending: ?string, accepted: boolean, cause: ?number}} SoftLock */
/** @typedef {Remark & {holds: ?boolean, finding: ?string, counter_example: ?object}} Expectation */
/**
 * @typedef {object} Verdict
 * @property {string} headline
 * @property {?boolean} passes
 * @property {?boolean} solvable
 * @property {boolean} complete
 * @property {string} [stopped]
 * @property {?string} advice This says how to search further, if a limit came.
 * @property {boolean} is_draft This is true while the search goes on.
 * @property {?number} fastest
 * @property {?number} cheapest_found
 * @property {SoftLock[]} soft_locks
 * @property {Cause[]} causes
 * @property {Expectation[]} expectations
 * @property {Remark[]} lints
 * @property {{question: string, guess: ?string, line: ?number}[]} [open_questions]
 */
/** @typedef {{count: number, first: {name: string, cost?: number, was?: number, number?: ?number}[]}} Some */
/** @typedef {{gained: Some, lost: Some}} Changes */
/** @typedef {{complete: boolean, solutions: Changes, soft_locks: Changes, approaches: Changes, costs: Some}} Difference */
/** @typedef {{count: number, complete: boolean, stopped: ?string, is_draft: boolean}} Listing */
/** @typedef {{number: number, level: Level, verdict: ?Verdict, listing: ?Listing, difference: ?Difference}} Snapshot */
/**
 * @typedef {object} Status
 * @property {number} serial
 * @property {number} process
 * @property {string} file
 * @property {string} path This is the file's absolute path, which tells levels of one name apart.
 * @property {string} text
 * @property {boolean} is_working
 * @property {Problem[]} problems
 * @property {?Snapshot} snapshot
 */

/** @typedef {{number: number, name: string, cost: number, moves: number, approaches: string[], proved: boolean}} Row */
/**
 * @typedef {object} Panel
 * @property {string} image
 * @property {string} caption
 * @property {string} shot
 * @property {{text: string, tone: string}[]} chips
 * @property {string} plan
 * @property {string} key
 * @property {boolean} is_pinned
 * @property {number[]} events
 * @property {?number} line
 * @property {number} room
 * @property {[number, number][]} route A walk takes these passages, each with the room that it is entered from.
 */
/** @typedef {{rank: string, name: string, measure: string, close: ?string, moves: Move[], panels: Panel[]}} Board */
/** @typedef {{area: Area, number: number, event: ?number, line: ?number}} ChartLink */
/** @typedef {{title: string, key: string, svg: string, size: Point, links: ChartLink[]}} Chart */
/** @typedef {{number: number, name: string, progress: Point, file: ?string, problem: ?Problem}} Job */

/** @typedef {{move: Move, caption: string, line: number, standing: Standing, total: number, is_cheapest: boolean}} Option */
/**
 * @typedef {object} Position
 * @property {number} made
 * @property {?Problem} refusal
 * @property {number} cost
 * @property {Standing} standing
 * @property {?{moves: Move[], total: number, is_cheapest: boolean}} finish
 * @property {Option[]} options
 * @property {string[]} facts
 * @property {Record<string, ?number>} rooms
 */

/** @typedef {{from: Point3, to: Point3, lens: number}} Lens */
/** @typedef {{mode: string} | {camera: number} | {free: Lens}} Viewpoint */
/** @typedef {{room: number, shot: string, lens: Lens, focus: Point3, people: {name: string, room: number, at: Point}[]}} Whereabouts */
/** @typedef {{from: number, to: number}} Span */
/** @typedef {Span & {label: string, camera: ?number, reasons: string[]}} Clip */
/** @typedef {Span & {climax: number, key: string, caption: string, priority: number, is_pinned: boolean, line: ?number}} FilmEvent */
/** @typedef {Span & {index: number, is_for_all_films: boolean}} Cut */
/**
 * @typedef {object} Timeline
 * @property {number} seconds
 * @property {string} style
 * @property {FilmEvent[]} events
 * @property {Clip[]} master
 * @property {Clip[][]} cameras
 * @property {Cut[]} cuts
 * @property {Problem[]} warnings
 */

/** @typedef {{number: number, step: string, caption: string, after: number[]}} PlotEvent */
/** @typedef {{number: number, goals: string[], abandoned: string[], alternative: number, alternatives: number, events: PlotEvent[], steps: string[]}} PlotStage */
/** @typedef {{accepted: PlotStage[], misfit: ?Problem, obeyed: number, refusal: ?Problem, stage: ?PlotStage, ending: ?string, state: ?string[], saved: ?string}} Plot */

/** @typedef {{choice: number, step: string, caption: string, is_walk: boolean, is_awaited: boolean, names: string[], metres: ?number}} Choice */
/**
 * @typedef {object} Report
 * @property {number} seconds
 * @property {string} mode
 * @property {Whereabouts} where
 * @property {string} followed
 * @property {?string} caption
 * @property {Choice[]} choices
 * @property {boolean} is_busy
 * @property {string[]} holding
 * @property {string[]} goals
 * @property {{seconds: number, caption: string, is_own: boolean}[]} events
 * @property {?string} hint
 * @property {?string} picked
 * @property {?{name: string, says: string, stalled: boolean}} ending
 * @property {?{name: string, file: string}} saved
 */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(place: URLSearchParams) => void} show Is called when it is opened, when its address changes, and on each new status.
 * @property {() => void} [leave]
 * @property {(event: KeyboardEvent) => boolean} [key] Returns whether the view has used the key.
 */

export {};
