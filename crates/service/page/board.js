// Draws the cells, and a hint's sentence on them. It knows no rules: the server judges everything.

/** @import { Candidate, Cell, ChainNode, Game, House, Link, Puzzle, Sentence, Step } from "./api.js" */
import { button, byId, element } from "./dom.js";
import {
  cellAt,
  digitsOf,
  drawLayout,
  hasCell,
  housesOf,
  indexOf,
  notesAt,
  svgElement,
  symbolOf,
} from "./layout.js";

/**
 * What is drawn over the game. `typed` has the digits that the server has yet to judge.
 * @typedef {{ selected: number, clashes: Cell[], typed: { cell: Cell, digit: number }[], step?: Step,
 *   sentence?: Sentence }} Overlay
 */

/** @type {HTMLElement[]} */
let buttons = [];

/**
 * The columns and the rows in which a cell's notes stand.
 * @type {(puzzle: Puzzle) => [number, number]}
 */
function notesShape({ size }) {
  const columns = Math.ceil(Math.sqrt(size));
  return [columns, Math.ceil(size / columns)];
}

/** @type {(puzzle: Puzzle, onCell: (index: number) => void, onDigit: (digit: number) => void) => void} */
export function layOut(puzzle, onCell, onDigit) {
  const [{ size }, [columns, rows], digits] = [puzzle, notesShape(puzzle), digitsOf(puzzle)];
  const shape = { size, columns, rows, keys: size > 9 ? size / 2 : size };
  for (const [name, count] of Object.entries(shape)) document.body.style.setProperty(`--${name}`, `${count}`);
  buttons = Array.from(puzzle.givens, (_, index) => button("", () => onCell(index)));
  for (const cell of buttons) cell.classList.add("cell");
  byId("board").replaceChildren(...buttons);
  byId("board").classList.toggle("caged", puzzle.cages !== undefined);
  byId("digits").replaceChildren(...digits.map((digit) => button(symbolOf(digit), () => onDigit(digit))));
  for (const id of ["row-numbers", "column-numbers"]) {
    byId(id).replaceChildren(...digits.map((number) => element("span", `${number}`)));
  }
  for (const id of ["layout", "links"]) byId(id).setAttribute("viewBox", `0 0 ${size} ${size}`);
  drawLayout(byId("layout"), puzzle);
}

/** @param {number} index */
export function focusCell(index) {
  buttons[index]?.focus();
}

/** @type {(game: Game, overlay: Overlay) => void} */
export function drawCells(game, { selected, clashes, typed, step, sentence }) {
  const { puzzle } = game;
  const around = housesOf(puzzle, cellAt(puzzle, selected));
  const hatching = step?.crossHatching ?? [];
  buttons.forEach((button, index) => {
    const cell = cellAt(puzzle, index);
    const own = housesOf(puzzle, cell);
    /** @type {(houses?: House[]) => boolean} */
    const isIn = (houses = []) =>
      houses.some((a) => own.some((b) => a.kind === b.kind && a.number === b.number));
    /** @type {(groups?: { cells: Cell[] }[]) => boolean} */
    const isAmong = (groups = []) => groups.some(({ cells }) => hasCell(cells, cell));
    const unjudged = typed.findLast((one) => indexOf(puzzle, one.cell) === index);
    const digit = unjudged ? symbolOf(unjudged.digit) : game.board.charAt(index).replace(".", "");
    const isWrong = !unjudged && hasCell(game.wrongCells ?? [], cell);
    const classes = {
      given: puzzle.givens[index] !== ".",
      shaded: isAmong(puzzle.extraHouses),
      wrong: isWrong,
      clash: hasCell(clashes, cell),
      unjudged: unjudged !== undefined,
      selected: index === selected,
      near: !sentence && isIn(around),
      same: !sentence && digit === game.board[selected],
      house: isIn(sentence?.houses) || isAmong(sentence?.cages),
      marked: hasCell(sentence?.cells ?? [], cell),
      circled: hasCell(sentence?.keyCells ?? [], cell) || isAmong(hatching.map(({ cause }) => cause)),
    };
    for (const [name, isOn] of Object.entries(classes)) button.classList.toggle(name, isOn);
    button.replaceChildren(...(digit ? [digit] : noteMarks(game, index, sentence)));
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
 * The player's notes, with the sentence's candidates over them.
 * @type {(game: Game, index: number, sentence: Sentence | undefined) => HTMLElement[]}
 */
function noteMarks(game, index, sentence) {
  const notes = notesAt(game, index);
  const { placements: placed, eliminations: eliminated, candidates: involved } = sentence ?? {};
  return digitsOf(game.puzzle).map((digit) => {
    /** @type {(candidates?: Candidate[]) => boolean} */
    const has = (candidates = []) =>
      candidates.some((one) => indexOf(game.puzzle, one) === index && one.digit === digit);
    const role = Object.entries({ placed, eliminated, involved }).find(([, all]) => has(all))?.[0];
    const mark = element("span", role || notes.includes(digit) ? symbolOf(digit) : "");
    mark.className = role ?? "";
    return mark;
  });
}

/** @type {(puzzle: Puzzle, step: Step | undefined, sentence: Sentence | undefined) => void} */
export function drawLinks(puzzle, step, sentence) {
  const [columns, rows] = notesShape(puzzle);
  /** @type {(node: ChainNode) => string} */
  const point = ({ digit, cells }) => {
    /** @type {(axis: "row" | "column") => number} */
    const start = (axis) => cells.reduce((sum, cell) => sum + cell[axis] - 1, 0) / cells.length;
    const [across, down] = [((digit - 1) % columns) + 0.5, Math.ceil(digit / columns) - 0.5];
    return `${start("column") + across / columns} ${start("row") + down / rows}`;
  };
  const [links, told] = [step?.links ?? [], sentence?.links ?? []];
  const last = told.at(-1) ?? -1;
  // The way that led here stays in sight, faintly.
  const lines = links.slice(0, last + 1).flatMap(({ cause, effect, strong, branch }, index) => {
    const classes = `${strong ? "" : "weak"} ${told.includes(index) ? "" : "earlier"}`;
    const line = svgElement("path", { class: classes, d: `M${point(cause)} L${point(effect)}` });
    return branch === links[last]?.branch ? [line] : [];
  });
  byId("links").replaceChildren(...lines, ...(step?.crossHatching ?? []).map(hatch));
}

/** @type {(link: Link) => SVGElement} */
function hatch({ cause, effect }) {
  /** @type {(cell: Cell) => string} */
  const middle = ({ row, column }) => `${column - 0.5} ${row - 0.5}`;
  const rays = cause.cells.flatMap((from) => effect.cells.map((to) => `M${middle(from)} L${middle(to)}`));
  return svgElement("path", { class: "hatch", d: rays.join("") });
}
