// Calls Ninefold's JSON API. A field that is zero, false or empty is left out of a reply.

/**
 * @typedef {{ row: number, column: number }} Cell
 * @typedef {Cell & { digit: number }} Candidate
 * @typedef {{ kind: string, number: number }} House
 * @typedef {{ sum: number, cells: Cell[] }} Cage
 * @typedef {{ digit: number, cells: Cell[] }} ChainNode
 * @typedef {{ cause: ChainNode, effect: ChainNode, strong?: boolean, branch?: number,
 *   inner?: number }} Link
 * @typedef {{ text: string, key?: string, cells?: Cell[], keyCells?: Cell[], houses?: House[], cages?: Cage[],
 *   candidates?: Candidate[], eliminations?: Candidate[], placements?: Candidate[],
 *   links?: number[] }} Sentence
 * @typedef {{ techniqueName: string, sentences: Sentence[], placements?: Candidate[],
 *   candidates?: Candidate[], links?: Link[], crossHatching?: Link[] }} Step
 * @typedef {{ place?: Candidate, erase?: Cell, strike?: Candidate, setNotes?: Cell & { digits: number[] },
 *   undo?: object, redo?: object, pause?: object, resume?: object, check?: object, fillNotes?: object }} Move
 * @typedef {{ text: string, detail: string, language: string, sentences?: Sentence[],
 *   steps?: Step[], moves?: Move[] }} Hint
 * @typedef {{ level: string }} Grade
 * @typedef {{ id: string, givens: string, grade: Grade, variant: string, size: number,
 *   boxHeight?: number, boxWidth?: number, regions?: string, cages?: Cage[],
 *   extraHouses?: { cells: Cell[] }[] }} Puzzle
 * @typedef {{ id: string, etag: string, puzzle: Puzzle, board: string, state: string,
 *   notes?: (Cell & { digits: number[] })[], wrongCells?: Cell[], livesLeft?: number,
 *   options: { lives?: number, notesMode: string, checking: string }, canUndo?: boolean,
 *   canRedo?: boolean, daily?: { date: string }, playTime: string, updateTime: string,
 *   paused?: boolean, mistakes?: number, hintsTaken?: number, expectedTime?: string }} Game
 * @typedef {{ variant: string, level: string, played?: number, won?: number, bestTime?: string,
 *   meanTime?: string }} LevelStats
 * @typedef {{ game?: Game, resumed?: boolean, results?: { outcome: string, conflicts?: Cell[] }[], hint?: Hint,
 *   games?: Game[], levels?: LevelStats[], currentStreak?: number, ranked?: number,
 *   fasterThan?: number, typicalTime?: string }} Reply
 * @typedef {{ service?: string, method: string, request: object }} Call
 */

const TIMEOUT_MS = 10_000;
/** The codes after which the same call may yet succeed. */
const PASSING = ["unavailable", "deadline_exceeded", "resource_exhausted"];

/** How far the server's clock is ahead of this one. */
let skewMs = 0;

/** The server's last word on a call. Any other error leaves open whether the call was made. */
export class Refusal extends Error {
  /** @param {{ code: string, message: string }} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @type {() => number} */
export const serverTime = () => Date.now() + skewMs;

/** @returns {string} */
export function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

/**
 * Tries a call once.
 * @param {Call} call
 * @returns {Promise<Reply>}
 */
export async function post({ service = "GameService", method, request }) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(`ninefold.v1.${service}/${method}`, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(request),
    // A pause must get out of a tab that is closing.
    keepalive: document.hidden,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => Promise.reject(new Error("no answer from the server")));
  // A proxy answers in HTML.
  const body = await response.json().catch(() => undefined);
  if (response.ok && body) {
    // The header has only whole seconds, which would make a timer stutter.
    const ahead = Date.parse(response.headers.get("date") ?? "") - Date.now();
    skewMs = Math.abs(ahead) > 2000 ? ahead : 0;
    return body;
  }
  if (typeof body?.code === "string" && !PASSING.includes(body.code)) throw new Refusal(body);
  throw new Error(body?.message ?? `the server answered ${response.status}`);
}
