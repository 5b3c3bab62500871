// Draws the cells, and a hint's sentence on them. It knows no rules: the server judges everything.

/** @import { Candidate, Cell, ChainNode, Game, House, Link, Puzzle, Sentence, Step } from "./api.js" */
import { button, byId, element } from "./dom.js";
import { say } from "./labels.js";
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
 * What is drawn over the game. `judged` is the board as the server last gave it.
 * @typedef {{ selected: number, clashes: Cell[], judged: string, step?: Step, sentence?: Sentence }} Overlay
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
export function drawCells(game, { selected, clashes, judged, step, sentence }) {
  const { puzzle } = game;
  const around = housesOf(puzzle, cellAt(puzzle, selected));
  // Where lines are set against regions, the two must look different.
  const regions =
    sentence?.key === "leftovers" ? sentence.houses?.filter(({ kind }) => kind === "HOUSE_KIND_REGION") : [];
  const lines = sentence?.houses?.filter((house) => !regions?.includes(house));
  const hatching = step?.crossHatching ?? [];
  buttons.forEach((button, index) => {
    const cell = cellAt(puzzle, index);
    const own = housesOf(puzzle, cell);
    /** @type {(houses?: House[]) => boolean} */
    const isIn = (houses = []) =>
      houses.some((a) => own.some((b) => a.kind === b.kind && a.number === b.number));
    /** @type {(groups?: { cells: Cell[] }[]) => boolean} */
    const isAmong = (groups = []) => groups.some(({ cells }) => hasCell(cells, cell));
    const digit = game.board.charAt(index).replace(".", "");
    const unjudged = game.board[index] !== judged[index];
    const isWrong = !unjudged && hasCell(game.wrongCells ?? [], cell);
    const classes = {
      given: puzzle.givens[index] !== ".",
      shaded: isAmong(puzzle.extraHouses),
      wrong: isWrong,
      clash: hasCell(clashes, cell),
      unjudged,
      selected: index === selected,
      near: !sentence && isIn(around),
      same: !sentence && digit === game.board[selected],
      house: isIn(lines) || isAmong(sentence?.cages),
      region: isIn(regions),
      marked: hasCell(sentence?.cells ?? [], cell),
      circled: hasCell(sentence?.keyCells ?? [], cell) || isAmong(hatching.map(({ cause }) => cause)),
    };
    for (const [name, isOn] of Object.entries(classes)) button.classList.toggle(name, isOn);
    button.replaceChildren(...(digit ? [digit] : noteMarks(game, index, sentence)));
    button.tabIndex = index === selected ? 0 : -1;
    const content = digit || `${say("empty")} ${notesAt(game, index).map(symbolOf).join(" ")}`;
    button.ariaLabel = `${placeOf(puzzle, cell)}: ${content}${isWrong ? `, ${say("wrong")}` : ""}`;
  });
}

/** @type {(puzzle: Puzzle, cell: Cell) => string} */
function placeOf(puzzle, cell) {
  const cage = puzzle.cages?.find(({ cells }) => hasCell(cells, cell));
  const region = puzzle.regions?.[indexOf(puzzle, cell)];
  const group = cage
    ? say("cage of {0} in {1} cells", cage.sum, cage.cells.length)
    : region && say("region {0}", region);
  return [say("Row {0}, column {1}", cell.row, cell.column), group].filter(Boolean).join(", ");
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

/** Notes of fewer pixels are hard to read. */
const READABLE_PX = 9;
const MAX_ENLARGED = 6;

/**
 * Where notes are tiny, those of a sentence's cells, or else of the selected one, are shown again in large.
 * @type {(game: Game, selected: number, sentence: Sentence | undefined) => void}
 */
export function drawEnlarged(game, selected, sentence) {
  const { puzzle, board } = game;
  const named = [sentence?.keyCells, sentence?.cells].flatMap((cells = []) =>
    cells.map((cell) => indexOf(puzzle, cell)),
  );
  const note = byId("board").querySelector("span");
  const isTiny = note && parseFloat(getComputedStyle(note).fontSize) < READABLE_PX;
  const indexes = [...new Set(sentence ? named : [selected])].filter(
    (index) => isTiny && board[index] === ".",
  );
  const boxes = indexes.slice(0, MAX_ENLARGED).flatMap((index) => {
    const [{ row, column }, box] = [cellAt(puzzle, index), element("div", "")];
    const marks = noteMarks(game, index, sentence).filter((mark) => mark.textContent);
    box.append(element("small", say("r{0}c{1}", row, column)), ...marks);
    return marks.length > 0 ? [box] : [];
  });
  byId("enlarged").replaceChildren(...boxes);
  // If it has to cover some of the board, it covers the far side.
  byId("enlarged").classList.toggle("above", (indexes[0] ?? 0) >= board.length / 2);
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
  // The way that led here stays in sight, faintly, but for inner arguments that have ended.
  const lines = links.slice(0, last + 1).flatMap(({ cause, effect, strong, branch, inner }, index) => {
    const classes = `${strong ? "" : "weak"} ${told.includes(index) ? "" : "earlier"}`;
    const line = svgElement("path", { class: classes, d: `M${point(cause)} L${point(effect)}` });
    return branch === links[last]?.branch && (!inner || inner === links[last]?.inner) ? [line] : [];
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
