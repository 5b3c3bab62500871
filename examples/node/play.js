// Plays a game by following hints, with safe retries, over JSON and HTTP/1.1.
//
//     npm install && npm run generate
//     node play.js http://127.0.0.1:50051

import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-node";
import { GameState, GameStateSchema } from "./generated/ninefold/v1/game_pb.js";
import { GameService } from "./generated/ninefold/v1/game_service_pb.js";
import { Level } from "./generated/ninefold/v1/puzzle_pb.js";

const playerId = "node-example";
const baseUrl = process.argv[2] ?? "http://127.0.0.1:50051";
const games = createClient(
  GameService,
  createConnectTransport({ baseUrl, httpVersion: "1.1", useBinaryFormat: false, defaultTimeoutMs: 5000 }),
);

/**
 * Every try carries the same request id, so the call takes effect once.
 * @template T
 * @param {(requestId: string) => Promise<T>} call
 * @returns {Promise<T>}
 */
async function retry(call) {
  const requestId = randomUUID();
  // Connect reports a connection that breaks in mid-call as Aborted.
  const passing = [Code.Unavailable, Code.DeadlineExceeded, Code.Aborted];
  for (const pause of [250, 500, 1000, 2000]) {
    try {
      return await call(requestId);
    } catch (error) {
      if (!passing.includes(ConnectError.from(error).code)) throw error;
      await setTimeout(pause);
    }
  }
  return call(requestId);
}

let { game } = await retry((requestId) =>
  games.createGame({ playerId, source: { case: "level", value: Level.HARD }, requestId }),
);
while (game?.state === GameState.ACTIVE) {
  const gameId = game.id;
  const { hint } = await retry((requestId) => games.takeHint({ playerId, gameId, requestId }));
  const value = hint?.steps.at(-1)?.placements[0] ?? {};
  ({ game } = await retry((requestId) =>
    games.makeMoves({ playerId, gameId, moves: [{ action: { case: "place", value } }], requestId }),
  ));
}
console.log(`${GameStateSchema.value[game?.state ?? 0]?.name} with ${game?.livesLeft} lives left`);
