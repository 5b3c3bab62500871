// Draws a game and a hint. It knows no rules: the server judges everything.

/** @import { Candidate, Cell, ChainNode, Game, Hint, House, Puzzle, Step } from "./api.js" */
import { cellAt, digitsOf, hasCell, housesOf, indexOf, svgElement, symbolOf } from "./layout.js";

/** @type {(game: Game, index: number) => number[]} */
export const notesAt = ({ notes, puzzle }, index) =>
  notes?.find((one) => indexOf(puzzle, one) === index)?.digits ?? [];

/**
 * The columns and the rows in which a cell's notes stand.
 * @type {(puzzle: Puzzle) => [number, number]}
 */
export function notesShape({ size }) {
  const columns = Math.ceil(Math.sqrt(size));
  return [columns, Math.ceil(size / columns)];
}

/**
 * @param {HTMLElement[]} buttons
 * @param {Game} game
 * @param {number} selected
 * @param {Hint | undefined} hint
 * @param {Step | undefined} step
 */
export function drawCells(buttons, game, selected, hint, step) {
  const { puzzle } = game;
  const houses = step ? (step.houses ?? []) : hint?.location ? [hint.location] : [];
  const around = housesOf(puzzle, cellAt(puzzle, selected));
  buttons.forEach((button, index) => {
    const cell = cellAt(puzzle, index);
    const own = housesOf(puzzle, cell);
    /** @type {(houses: House[]) => boolean} */
    const isIn = (houses) => houses.some((a) => own.some((b) => a.kind === b.kind && a.number === b.number));
    const digit = game.board.charAt(index).replace(".", "");
    const isWrong = hasCell(game.wrongCells ?? [], cell);
    const classes = {
      given: puzzle.givens[index] !== ".",
      shaded: (puzzle.extraHouses ?? []).some(({ cells }) => hasCell(cells, cell)),
      wrong: isWrong,
      selected: index === selected,
      near: !hint && isIn(around),
      same: !hint && digit === game.board[selected],
      house: isIn(houses),
      pattern: hasCell(step?.cells ?? hint?.wrongCells ?? [], cell),
    };
    for (const [name, isOn] of Object.entries(classes)) button.classList.toggle(name, isOn);
    button.replaceChildren(...(digit ? [digit] : noteMarks(game, index, step)));
    button.tabIndex = index === selected ? 0 : -1;
    const content = digit || `empty ${notesAt(game, index).map(symbolOf).join(" ")}`;
    button.ariaLabel = `${placeOf(puzzle, cell)}: ${content}${isWrong ? ", wrong" : ""}`;
  });
}

/** @type {(puzzle: Puzzle, cell: Cell) => string} */
function placeOf(puzzle, cell) {
  const cage = puzzle.cages?.find(({ cells }) => hasCell(cells, cell));
  const region = puzzle.regions?.[indexOf(puzzle, cell)];
  const group = cage ? `, cage of ${cage.sum} in ${cage.cells.length} cells` : region && `, region ${region}`;
  return `Row ${cell.row}, column ${cell.column}${group ?? ""}`;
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
  return digitsOf(game.puzzle).map((digit) => {
    /** @type {(candidates?: Candidate[]) => boolean} */
    const has = (candidates = []) =>
      candidates.some((one) => indexOf(game.puzzle, one) === index && one.digit === digit);
    const roles = { placed: step?.placements, eliminated: step?.eliminations, involved: step?.candidates };
    const mark = document.createElement("span");
    mark.className = Object.entries(roles).find(([, candidates]) => has(candidates))?.[0] ?? "";
    mark.textContent = mark.className || notes.includes(digit) ? symbolOf(digit) : "";
    return mark;
  });
}

/**
 * @param {Element} svg A unit to a cell.
 * @param {Puzzle} puzzle
 * @param {Step | undefined} step
 */
export function drawLinks(svg, puzzle, step) {
  const [columns, rows] = notesShape(puzzle);
  /** @type {(node: ChainNode) => string} */
  const point = ({ digit, cells }) => {
    /** @type {(axis: "row" | "column") => number} */
    const start = (axis) => cells.reduce((sum, cell) => sum + cell[axis] - 1, 0) / cells.length;
    const [across, down] = [((digit - 1) % columns) + 0.5, Math.ceil(digit / columns) - 0.5];
    return `${start("column") + across / columns} ${start("row") + down / rows}`;
  };
  const lines = (step?.links ?? []).map(({ cause, effect, strong }) =>
    svgElement("path", { class: strong ? "" : "weak", d: `M${point(cause)} L${point(effect)}` }),
  );
  svg.replaceChildren(...lines);
}
