// Draws a game and a hint. It knows no rules: the server judges everything.

/** @import { Candidate, Cell, ChainNode, Game, Hint, House, Step } from "./api.js" */

export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @type {(cell: Cell) => number} */
export const indexOf = ({ row, column }) => (row - 1) * 9 + column - 1;

/** @type {(index: number) => Cell} */
export const cellAt = (index) => ({ row: Math.floor(index / 9) + 1, column: (index % 9) + 1 });

/** @type {(game: Game, index: number) => number[]} */
export const notesAt = (game, index) => game.notes?.find((notes) => indexOf(notes) === index)?.digits ?? [];

/** @type {(index: number) => Record<string, number>} */
function housesOf(index) {
  const { row, column } = cellAt(index);
  const box = Math.floor((row - 1) / 3) * 3 + Math.ceil(column / 3);
  return { HOUSE_KIND_ROW: row, HOUSE_KIND_COLUMN: column, HOUSE_KIND_BOX: box };
}

/**
 * @param {HTMLElement[]} buttons
 * @param {Game} game
 * @param {number} selected
 * @param {Hint | undefined} hint
 * @param {Step | undefined} step
 */
export function drawCells(buttons, game, selected, hint, step) {
  const houses = step ? (step.houses ?? []) : hint?.location ? [hint.location] : [];
  const around = Object.entries(housesOf(selected)).map(([kind, number]) => ({ kind, number }));
  buttons.forEach((button, index) => {
    /** @type {(cells?: Cell[]) => boolean} */
    const isAmong = (cells = []) => cells.some((cell) => indexOf(cell) === index);
    /** @type {(houses: House[]) => boolean} */
    const isIn = (houses) => houses.some(({ kind, number }) => housesOf(index)[kind] === number);
    const digit = game.board.charAt(index).replace(".", "");
    const isWrong = isAmong(game.wrongCells);
    const classes = {
      given: game.puzzle.givens[index] !== ".",
      wrong: isWrong,
      selected: index === selected,
      near: !hint && isIn(around),
      same: !hint && digit === game.board[selected],
      house: isIn(houses),
      pattern: isAmong(step?.cells ?? hint?.wrongCells),
    };
    for (const [name, isOn] of Object.entries(classes)) button.classList.toggle(name, isOn);
    button.replaceChildren(...(digit ? [digit] : noteMarks(game, index, step)));
    button.tabIndex = index === selected ? 0 : -1;
    const { row, column } = cellAt(index);
    const content = digit || `empty ${notesAt(game, index).join(" ")}`;
    button.ariaLabel = `Row ${row}, column ${column}: ${content}${isWrong ? ", wrong" : ""}`;
  });
}

/**
 * The player's notes, with the step's candidates over them.
 * @param {Game} game
 * @param {number} index
 * @param {Step | undefined} step
 * @returns {HTMLElement[]}
 */
function noteMarks(game, index, step) {
  const notes = notesAt(game, index);
  return DIGITS.map((digit) => {
    /** @type {(candidates?: Candidate[]) => boolean} */
    const has = (candidates = []) => candidates.some((one) => indexOf(one) === index && one.digit === digit);
    const roles = { placed: step?.placements, eliminated: step?.eliminations, involved: step?.candidates };
    const mark = document.createElement("span");
    mark.className = Object.entries(roles).find(([, candidates]) => has(candidates))?.[0] ?? "";
    mark.textContent = mark.className || notes.includes(digit) ? String(digit) : "";
    return mark;
  });
}

/**
 * @param {Element} svg Three units to a cell.
 * @param {Step | undefined} step
 */
export function drawLinks(svg, step) {
  /** @type {(node: ChainNode) => string} */
  const point = ({ digit, cells }) => {
    /** @type {(axis: "row" | "column") => number} */
    const start = (axis) => (3 * cells.reduce((sum, cell) => sum + cell[axis] - 1, 0)) / cells.length;
    return `${start("column") + ((digit - 1) % 3) + 0.5} ${start("row") + Math.ceil(digit / 3) - 0.5}`;
  };
  const lines = (step?.links ?? []).map(({ cause, effect, strong }) => {
    const line = document.createElementNS("http://www.w3.org/2000/svg", "path");
    line.setAttribute("d", `M${point(cause)} L${point(effect)}`);
    line.classList.toggle("weak", !strong);
    return line;
  });
  svg.replaceChildren(...lines);
}
