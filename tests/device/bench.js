// Times whole calls through the package, in games that one-step hints win, on every shelf up to expert.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { GameState, Level, load, NotesMode } from "ninefold";
import { SHELVES } from "./shelves.js";

const GAMES = 10n;
const engine = await load();
const rows = {};

function timed(times, work) {
  const start = performance.now();
  const result = work();
  times.push(performance.now() - start);
  return result;
}

for (const { name, variant, level } of SHELVES.filter((shelf) => shelf.level <= Level.EXPERT)) {
  rows[name] ??= { move: [], hint: [], generate: [] };
  for (let seed = 0n; seed < GAMES; seed++) {
    const wanted = { variant, level, seed, maxAttempts: 1_000_000 };
    const puzzle = timed(rows[name].generate, () => engine.generatePuzzle(wanted));
    const notesMode = seed % 2n ? NotesMode.POSSIBILITIES : NotesMode.PENCIL_MARKS;
    let { save, game } = engine.startGame({ puzzle, options: { notesMode, tidyNotes: true } });
    while (game.state === GameState.ACTIVE) {
      const hinted = timed(rows[name].hint, () => engine.takeHint(save, { oneStep: true }));
      save = hinted.save;
      for (const move of hinted.hint.moves) {
        ({ save, game } = timed(rows[name].move, () => engine.makeMoves(save, { moves: [move] })));
      }
    }
  }
}

const size = gzipSync(readFileSync("node_modules/ninefold/dist/ninefold.wasm")).length;
console.log(`The WebAssembly has ${size} bytes gzipped. Milliseconds, as median / 99% / most:`);
for (const [name, calls] of Object.entries(rows)) {
  const spread = ([call, times]) => {
    times.sort((a, b) => a - b);
    const at = (share) => times[Math.ceil(share * times.length) - 1].toFixed(2);
    return `${call} ${at(0.5)} / ${at(0.99)} / ${at(1)}`.padEnd(32);
  };
  console.log(name.padEnd(8), ...Object.entries(calls).map(spread));
}
