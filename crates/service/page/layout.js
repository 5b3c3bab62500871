// Draws a puzzle's boxes, regions and cages, from nothing but what the server says of the puzzle.

/** @import { Cage, Cell, Game, House, Puzzle } from "./api.js" */

/** How far a cage's outline is from its cells' edges, in cells. */
const INSET = 0.09;
/** @type {[number, number][]} Up, right, down and left, as rows and columns. */
const SIDES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

/** @type {(puzzle: Puzzle, cell: Cell) => number} */
export const indexOf = ({ size }, { row, column }) => (row - 1) * size + column - 1;

/** @type {(puzzle: Puzzle, index: number) => Cell} */
export const cellAt = ({ size }, index) => ({
  row: Math.floor(index / size) + 1,
  column: (index % size) + 1,
});

/** @type {(puzzle: Puzzle) => number[]} */
export const digitsOf = ({ size }) => Array.from({ length: size }, (_, index) => index + 1);

/** @type {(digit: number) => string} */
export const symbolOf = (digit) => digit.toString(17).toUpperCase();

/** @type {(game: Game, index: number) => number[]} */
export const notesAt = ({ notes, puzzle }, index) =>
  notes?.find((one) => indexOf(puzzle, one) === index)?.digits ?? [];

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const hasCell = (cells, { row, column }) =>
  cells.some((one) => one.row === row && one.column === column);

/** @type {(puzzle: Puzzle, cell: Cell) => House} */
function boxOf(puzzle, cell) {
  const { regions, boxHeight = 1, boxWidth = 1 } = puzzle;
  if (regions) return { kind: "HOUSE_KIND_REGION", number: Number(regions[indexOf(puzzle, cell)]) };
  const number = Math.floor((cell.row - 1) / boxHeight) * boxHeight + Math.ceil(cell.column / boxWidth);
  return { kind: "HOUSE_KIND_BOX", number };
}

/** @type {(puzzle: Puzzle, cell: Cell) => House[]} */
export function housesOf(puzzle, cell) {
  const kind = puzzle.variant === "VARIANT_X" ? "HOUSE_KIND_DIAGONAL" : "HOUSE_KIND_WINDOW";
  const extras = (puzzle.extraHouses ?? []).flatMap(({ cells }, index) =>
    hasCell(cells, cell) ? [{ kind, number: index + 1 }] : [],
  );
  const lines = [
    { kind: "HOUSE_KIND_ROW", number: cell.row },
    { kind: "HOUSE_KIND_COLUMN", number: cell.column },
  ];
  return [boxOf(puzzle, cell), ...lines, ...extras];
}

/** @type {(name: string, attributes: Record<string, string | number>) => SVGElement} */
export function svgElement(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/**
 * The edge of some cells, as a path.
 * @param {Cell[]} cells
 * @param {number} inset
 * @returns {string}
 */
function outline(cells, inset) {
  const edges = cells.flatMap(({ row, column }) =>
    SIDES.map(([down, right]) => {
      /** @type {(out: number, along: number) => boolean} */
      const has = (out, along) =>
        hasCell(cells, {
          row: row + out * down + along * right,
          column: column + out * right - along * down,
        });
      if (has(1, 0)) return "";
      // An edge stops short at an outer corner, and runs on at an inner one.
      const ends = [-1, 1].map((end) => {
        const along = end * (0.5 + (has(0, end) ? Number(has(1, end)) : -1) * inset);
        const out = 0.5 - inset;
        return `${column - 0.5 + out * right - along * down} ${row - 0.5 + out * down + along * right}`;
      });
      return `M${ends.join(" L")}`;
    }),
  );
  return edges.join("");
}

/** @type {(cage: Cage) => SVGElement[]} */
function drawCage({ sum, cells }) {
  const { row, column } = cells[0] ?? { row: 1, column: 1 };
  const label = svgElement("text", { x: column - 0.95, y: row - 0.74 });
  label.textContent = String(sum);
  return [svgElement("path", { class: "cage", d: outline(cells, INSET) }), label];
}

/**
 * @param {Element} svg A unit to a cell.
 * @param {Puzzle} puzzle
 */
export function drawLayout(svg, puzzle) {
  const cells = Array.from(puzzle.givens, (_, index) => cellAt(puzzle, index));
  const boxes = digitsOf(puzzle).map((number) =>
    cells.filter((cell) => boxOf(puzzle, cell).number === number),
  );
  const walls = svgElement("path", { class: "walls", d: boxes.map((box) => outline(box, 0)).join("") });
  svg.replaceChildren(walls, ...(puzzle.cages ?? []).flatMap(drawCage));
}
