// Plays a game by following hints, with safe retries. It needs buf, protoc-gen-go and
// protoc-gen-go-grpc:
//
//	buf generate && go mod tidy && go run . 127.0.0.1:50051
package main

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"log"
	"os"
	"time"

	v1 "example.com/sudoku/generated/ninefold/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const player = "go-example"

func requestID() string {
	id := make([]byte, 16)
	if _, err := rand.Read(id); err != nil {
		log.Fatal(err)
	}
	return hex.EncodeToString(id)
}

// Every try carries the same request id, so the call takes effect once.
func retry(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn,
	invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	for pause := 250 * time.Millisecond; ; pause *= 2 {
		try, cancel := context.WithTimeout(ctx, 5*time.Second)
		err := invoke(try, method, request, reply, conn, options...)
		cancel()
		code := status.Code(err)
		if code != codes.Unavailable && code != codes.DeadlineExceeded || pause > 2*time.Second {
			return err
		}
		time.Sleep(pause)
	}
}

func play(ctx context.Context, games v1.GameServiceClient) (*v1.Game, error) {
	created, err := games.CreateGame(ctx, &v1.CreateGameRequest{
		PlayerId: player, RequestId: requestID(),
		Source: &v1.CreateGameRequest_Level{Level: v1.Level_LEVEL_HARD},
	})
	if err != nil {
		return nil, err
	}
	game := created.Game
	for game.State == v1.GameState_GAME_STATE_ACTIVE {
		hinted, err := games.TakeHint(ctx, &v1.TakeHintRequest{
			PlayerId: player, GameId: game.Id, RequestId: requestID(), OneStep: true,
		})
		if err != nil {
			return nil, err
		}
		moved, err := games.MakeMoves(ctx, &v1.MakeMovesRequest{
			PlayerId: player, GameId: game.Id, RequestId: requestID(), Moves: hinted.Hint.Moves,
		})
		if err != nil {
			return nil, err
		}
		game = moved.Game
	}
	return game, nil
}

func main() {
	address := "127.0.0.1:50051"
	if len(os.Args) > 1 {
		address = os.Args[1]
	}
	conn, err := grpc.Dial(address, grpc.WithInsecure(), grpc.WithUnaryInterceptor(retry))
	if err != nil {
		log.Fatal(err)
	}
	defer conn.Close()
	game, err := play(context.Background(), v1.NewGameServiceClient(conn))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s with %d lives left\n", game.State, game.GetLivesLeft())
}
