// Turns keys and touches into calls, and shows each reply.

/** @import { Game, Hint, Puzzle, Reply } from "./api.js" */
import { ApiError, call, randomId } from "./api.js";
import { drawCells, drawLinks, notesAt, notesShape } from "./board.js";
import { cellAt, digitsOf, drawLayout, indexOf, symbolOf } from "./layout.js";

const DETAILS = ["LOCATION", "TECHNIQUE", "FULL"];
/** @type {Record<string, string>} */
const REMARKS = {
  OUTCOME_MISTAKE: "That digit is wrong.",
  OUTCOME_CELL_FILLED: "Erase the digit first.",
  OUTCOME_LAST_POSSIBILITY: "A cell keeps at least one possibility.",
};
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {Record<string, string>} */
const SHORTCUTS = {
  u: "undo",
  r: "redo",
  n: "notes",
  f: "fill",
  h: "hint",
  0: "erase",
  Backspace: "erase",
  Delete: "erase",
};

const playerId = localStorage.getItem("player") ?? `page-${randomId()}`;
localStorage.setItem("player", playerId);

/** @type {Game | undefined} */
let game;
/** @type {Hint | undefined} */
let hint;
/** How often Hint was pressed in this position. */
let presses = 0;
/** @type {HTMLElement[]} */
let cells = [];
let selected = 0;
let isNoting = false;
/** Calls run one after another, so that quick typing keeps its order. */
let queue = Promise.resolve();

/** @type {(id: string) => HTMLInputElement} */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(parent: string, text: string, onClick: () => void) => HTMLButtonElement} */
function addButton(parent, text, onClick) {
  const button = byId(parent).appendChild(document.createElement("button"));
  button.textContent = text;
  button.addEventListener("click", onClick);
  return button;
}

/** @param {() => Promise<void>} work */
function enqueue(work) {
  document.body.ariaBusy = "true";
  const mine = queue.then(work).catch((error) => {
    byId("access").hidden = !(error instanceof ApiError && error.code === "unauthenticated");
    byId("message").textContent = error.message;
  });
  queue = mine;
  void mine.then(() => document.body.setAttribute("aria-busy", String(queue !== mine)));
}

/** @type {(id: string) => HTMLSelectElement} */
const menu = (id) => /** @type {HTMLSelectElement} */ (document.getElementById(id));

/** Offers only the levels that the chosen variant has. */
function offerLevels() {
  const [levels, count] = [menu("level"), Number(menu("variant").selectedOptions[0]?.dataset.levels)];
  for (const option of levels.options) option.disabled = option.index >= count;
  levels.selectedIndex = Math.min(levels.selectedIndex, count - 1);
}

/** @param {Puzzle} puzzle */
function layOut(puzzle) {
  const [{ size }, [columns, rows]] = [puzzle, notesShape(puzzle)];
  const shape = { size, columns, rows, keys: size > 9 ? size / 2 : size };
  for (const [name, count] of Object.entries(shape)) document.body.style.setProperty(`--${name}`, `${count}`);
  for (const id of ["board", "digits"]) byId(id).replaceChildren();
  for (const id of ["layout", "links"]) byId(id).setAttribute("viewBox", `0 0 ${size} ${size}`);
  cells = Array.from(puzzle.givens, (_, index) => addButton("board", "", () => select(index)));
  for (const cell of cells) cell.classList.add("cell");
  for (const digit of digitsOf(puzzle)) addButton("digits", symbolOf(digit), () => enter(digit, isNoting));
  selected = indexOf(puzzle, { row: Math.ceil(size / 2), column: Math.ceil(size / 2) });
  byId("board").classList.toggle("caged", puzzle.cages !== undefined);
  drawLayout(byId("layout"), puzzle);
  menu("variant").value = puzzle.variant.replace("VARIANT_", "");
  menu("level").value = puzzle.grade.level.replace("LEVEL_", "");
  offerLevels();
}

/** @param {Reply} reply */
function show(reply) {
  if (reply.game.puzzle.id !== game?.puzzle.id) layOut(reply.game.puzzle);
  ({ game, hint } = reply);
  presses = hint ? presses + 1 : 0;
  localStorage.setItem("game", game.id);
  const remark = REMARKS[reply.results?.[0]?.outcome ?? ""];
  byId("message").textContent = ending(game) ?? remark ?? hintText();
  draw();
}

/** @type {(game: Game) => string | undefined} */
function ending({ state, duration = "" }) {
  const seconds = Math.round(parseFloat(duration));
  if (state === "GAME_STATE_WON") return `Solved in ${Math.floor(seconds / 60)} min ${seconds % 60} s.`;
  return state === "GAME_STATE_LOST" ? "No lives left." : undefined;
}

/** After the three details, each press shows the next step. */
function stepNumber() {
  return (presses - DETAILS.length) % (hint?.steps?.length ?? 1);
}

/** @returns {string} */
function hintText() {
  const steps = hint?.steps ?? [];
  if (!hint || hint.wrongCells || steps.length === 1) return hint?.text ?? "";
  const step = steps[stepNumber()];
  const text = step ? `Step ${stepNumber() + 1} of ${steps.length}: ${step.text}` : hint.text;
  return `${text}\nPress Hint again for more.`;
}

function draw() {
  if (!game) return;
  const { livesLeft = 0, options, puzzle, daily } = game;
  const step = hint?.steps?.[stepNumber()];
  drawCells(cells, game, selected, hint, step);
  drawLinks(byId("links"), puzzle, step);
  const { level, expectedSeconds, seRating } = puzzle.grade;
  const name = level.charAt(6) + level.slice(7).toLowerCase() + (daily ? `, ${daily.date}` : "");
  const time = expectedSeconds && `about ${Math.round(expectedSeconds / 60)} min`;
  byId("grade").textContent = [name, time, seRating && `SE ${seRating.toFixed(1)}`]
    .filter(Boolean)
    .join(" · ");
  byId("lives").textContent = "♥".repeat(livesLeft).padEnd(options.lives ?? 0, "♡");
  byId("lives").ariaLabel = `Lives left: ${livesLeft}`;
  byId("notes").textContent = options.notesMode.endsWith("POSSIBILITIES") ? "Strike" : "Notes";
  byId("notes").ariaPressed = String(isNoting);
  byId("undo").disabled = !game.canUndo;
  byId("redo").disabled = !game.canRedo;
  byId("hint").disabled = game.state !== "GAME_STATE_ACTIVE";
  byId("revive").hidden = game.state !== "GAME_STATE_LOST";
}

/**
 * Makes a call about the game as it is once earlier calls are done.
 * @param {string} method
 * @param {(game: Game) => object | undefined} fields
 */
function change(method, fields) {
  enqueue(async () => {
    const request = game && fields(game);
    if (request) show(await call(method, { playerId, gameId: game?.id, requestId: randomId(), ...request }));
  });
}

/** @param {object} move */
function play(move) {
  change("MakeMoves", () => ({ moves: [move] }));
}

/** @param {(game: Game, index: number) => object} move */
function playInCell(move) {
  const index = selected;
  change("MakeMoves", (game) =>
    game.puzzle.givens[index] === "." ? { moves: [move(game, index)] } : undefined,
  );
}

/** @type {(digit: number, asNote: boolean) => void} */
function enter(digit, asNote) {
  playInCell((game, index) => {
    const [cell, notes] = [cellAt(game.puzzle, index), notesAt(game, index)];
    if (!asNote) return { place: { ...cell, digit } };
    if (!notes.includes(digit)) return { setNotes: { ...cell, digits: [...notes, digit] } };
    if (game.options.notesMode.endsWith("POSSIBILITIES")) return { strike: { ...cell, digit } };
    return { setNotes: { ...cell, digits: notes.filter((other) => other !== digit) } };
  });
}

/** @param {number} index */
function select(index) {
  selected = index;
  cells[index]?.focus();
  draw();
}

/** @param {boolean} isDaily */
async function start(isDaily) {
  const [variant, level] = [`VARIANT_${menu("variant").value}`, `LEVEL_${menu("level").value}`];
  const now = new Date();
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const options = { notesMode: `NOTES_MODE_${byId("mode").value}`, tidyNotes: true };
  const source = isDaily ? { daily: { date, variant, level } } : { variant, level };
  show(await call("CreateGame", { playerId, requestId: randomId(), options, ...source }));
}

async function resume() {
  const gameId = localStorage.getItem("game");
  const reply =
    gameId &&
    (await call("GetGame", { playerId, gameId }).catch((error) => {
      if (error.code !== "not_found") throw error;
    }));
  return reply ? show(reply) : start(false);
}

/** @type {Record<string, () => void>} */
const actions = {
  new: () => enqueue(() => start(false)),
  daily: () => enqueue(() => start(true)),
  undo: () => play({ undo: {} }),
  redo: () => play({ redo: {} }),
  fill: () => play({ fillNotes: {} }),
  erase: () => playInCell(({ puzzle }, index) => ({ erase: cellAt(puzzle, index) })),
  revive: () => change("GrantLife", () => ({})),
  hint: () => change("TakeHint", () => ({ detail: `HINT_DETAIL_${DETAILS[presses] ?? "FULL"}` })),
  notes: () => {
    isNoting = !isNoting;
    draw();
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
menu("variant").addEventListener("change", offerLevels);

byId("access").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", byId("token").value.trim());
  byId("access").hidden = true;
  enqueue(resume);
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (!game || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const [{ puzzle }, { size }] = [game, game.puzzle];
  // A number goes by the key's place, because Shift and some layouts change its character.
  const symbol = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1] ?? event.key.toUpperCase();
  const digit = digitsOf(puzzle).find((digit) => symbolOf(digit) === symbol);
  const [arrow, action] = [ARROWS[event.key], actions[SHORTCUTS[event.key] ?? ""]];
  if (arrow) {
    const { row, column } = cellAt(puzzle, selected);
    select(((row + size - 1 + arrow[0]) % size) * size + ((column + size - 1 + arrow[1]) % size));
  } else if (digit) {
    enter(digit, isNoting !== event.shiftKey);
  } else if (action) {
    action();
  } else {
    return;
  }
  event.preventDefault();
});

enqueue(resume);
