// Calls Ninefold's JSON API. A field that is zero, false or empty is left out of a reply.

/**
 * @typedef {{ row: number, column: number }} Cell
 * @typedef {Cell & { digit: number }} Candidate
 * @typedef {{ kind: string, number: number }} House
 * @typedef {{ digit: number, cells: Cell[] }} ChainNode
 * @typedef {{ cause: ChainNode, effect: ChainNode, strong?: boolean }} Link
 * @typedef {{ text: string, placements?: Candidate[], eliminations?: Candidate[],
 *   candidates?: Candidate[], houses?: House[], cells?: Cell[], links?: Link[] }} Step
 * @typedef {{ text: string, location?: House, wrongCells?: Cell[], steps?: Step[] }} Hint
 * @typedef {{ level: string, expectedSeconds?: number, seRating?: number }} Grade
 * @typedef {{ sum: number, cells: Cell[] }} Cage
 * @typedef {{ id: string, givens: string, grade: Grade, variant: string, size: number,
 *   boxHeight?: number, boxWidth?: number, regions?: string, cages?: Cage[],
 *   extraHouses?: { cells: Cell[] }[] }} Puzzle
 * @typedef {{ id: string, puzzle: Puzzle, board: string,
 *   notes?: (Cell & { digits: number[] })[], wrongCells?: Cell[], livesLeft?: number,
 *   state: string, options: { lives?: number, notesMode: string }, canUndo?: boolean,
 *   canRedo?: boolean, daily?: { date: string }, duration?: string }} Game
 * @typedef {{ game: Game, results?: { outcome: string }[], hint?: Hint }} Reply
 */

const TRIES = 8;

export class ApiError extends Error {
  /** @param {{ code: string, message: string }} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @returns {string} */
export function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

/**
 * Calls a method of GameService, and retries while the fault is the network's or the server's.
 * That is safe for a call that changes a game, as long as it has a `requestId`.
 * @param {string} method
 * @param {object} request
 * @returns {Promise<Reply>}
 */
export async function call(method, request) {
  for (let tried = 1; ; tried++) {
    try {
      return await post(method, request);
    } catch (error) {
      const mayPass = !(error instanceof ApiError) || error.code === "unavailable";
      if (!mayPass || tried === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 250 * tried));
    }
  }
}

/**
 * @param {string} method
 * @param {object} request
 * @returns {Promise<Reply>}
 */
async function post(method, request) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(`ninefold.v1.GameService/${method}`, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(request),
    signal: AbortSignal.timeout(10_000),
  });
  const body = await response.json();
  if (!response.ok) throw new ApiError(body);
  return body;
}
