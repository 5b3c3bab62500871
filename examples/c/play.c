// Plays a game offline with hints alone. The messages are compiled with protobuf-c.

#include <stdio.h>
#include <stdlib.h>

#include "ninefold.h"
#include "ninefold/device/v1/device.pb-c.h"

typedef Ninefold__Device__V1__Request Request;
typedef Ninefold__Device__V1__Response Response;

static void release(Response *response) {
  ninefold__device__v1__response__free_unpacked(response, NULL);
}

static Response *call(const Request *request) {
  size_t length = ninefold__device__v1__request__get_packed_size(request);
  uint8_t *input = malloc(length);
  if (input == NULL) {
    abort();
  }
  ninefold__device__v1__request__pack(request, input);

  size_t output_length = 0;
  uint8_t *output = ninefold_call(input, length, &output_length);
  Response *response = ninefold__device__v1__response__unpack(NULL, output_length, output);
  ninefold_free(output, output_length);
  free(input);

  if (response->failure != NULL) {
    printf("%s: %s\n", response->failure->reason, response->failure->message);
    exit(EXIT_FAILURE);
  }
  return response;
}

static Response *start(void) {
  Ninefold__Device__V1__GeneratePuzzle wanted = NINEFOLD__DEVICE__V1__GENERATE_PUZZLE__INIT;
  wanted.variant = NINEFOLD__V1__VARIANT__VARIANT_KILLER;
  wanted.level = NINEFOLD__V1__LEVEL__LEVEL_MEDIUM;
  wanted.seed = 7;
  Request request = NINEFOLD__DEVICE__V1__REQUEST__INIT;
  request.action_case = NINEFOLD__DEVICE__V1__REQUEST__ACTION_GENERATE_PUZZLE;
  request.generate_puzzle = &wanted;
  Response *made = call(&request);

  Ninefold__Device__V1__StartGame game = NINEFOLD__DEVICE__V1__START_GAME__INIT;
  game.puzzle = made->puzzle;
  request.action_case = NINEFOLD__DEVICE__V1__REQUEST__ACTION_START_GAME;
  request.start_game = &game;
  Response *started = call(&request);
  release(made);
  return started;
}

static Response *take_hint(const Response *last) {
  Ninefold__Device__V1__TakeHint hint = NINEFOLD__DEVICE__V1__TAKE_HINT__INIT;
  hint.one_step = 1;
  Request request = NINEFOLD__DEVICE__V1__REQUEST__INIT;
  request.save = last->save;
  request.action_case = NINEFOLD__DEVICE__V1__REQUEST__ACTION_TAKE_HINT;
  request.take_hint = &hint;
  return call(&request);
}

static Response *apply(const Response *hinted) {
  Ninefold__Device__V1__MakeMoves moves = NINEFOLD__DEVICE__V1__MAKE_MOVES__INIT;
  moves.n_moves = hinted->hint->n_moves;
  moves.moves = hinted->hint->moves;
  Request request = NINEFOLD__DEVICE__V1__REQUEST__INIT;
  request.save = hinted->save;
  request.action_case = NINEFOLD__DEVICE__V1__REQUEST__ACTION_MAKE_MOVES;
  request.make_moves = &moves;
  return call(&request);
}

int main(void) {
  Response *last = start();
  while (last->game->state == NINEFOLD__V1__GAME_STATE__GAME_STATE_ACTIVE) {
    Response *hinted = take_hint(last);
    puts(hinted->hint->text);
    release(last);
    last = apply(hinted);
    release(hinted);
  }
  int is_won = last->game->state == NINEFOLD__V1__GAME_STATE__GAME_STATE_WON;
  printf("%s %s with %d hints\n", is_won ? "Won" : "Lost", last->game->board, last->game->hints_taken);
  release(last);
  return EXIT_SUCCESS;
}
