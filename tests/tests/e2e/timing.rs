//! The time played: pauses, restarts, and games that were played offline.

use std::time::Duration;

use crate::support::*;

on_each_store!(
    a_pause_is_left_out_of_the_time,
    a_devices_clock_gives_the_pauses_and_the_finish,
    a_daily_restarts_and_continue_finds_it,
    a_pack_played_on_a_plane_is_recorded_truly
);

fn hours(game: &Value, field: &str) -> f64 {
    (game[field].seconds() / 3600.0).round()
}

async fn a_pause_is_left_out_of_the_time(store: Store) {
    let World { api, database, .. } = &World::new(store).await;
    let game = Game::start(api, "p", json!({ "idle_timeout": "7200s" })).await;
    let (pause, resume) = (json!({ "pause": {} }), json!({ "resume": {} }));
    database.let_time_pass(&game.created, 60);
    let paused = game.play(&[pause.clone(), pause.clone()], &["APPLIED", "UNCHANGED"]).await;
    assert!(paused["paused"] == true && hours(&paused, "play_time") == 1.0);

    database.let_time_pass(&game.created, 60);
    game.play(&[resume], &["APPLIED"])
        .await
        .has(json!({ "paused": false, "play_time": paused["play_time"] }));
    // The device's clock alone does not measure a pause.
    game.play(&[pause.and(json!({ "time": "2026-03-01T10:00:00Z" }))], &["APPLIED"]).await;
    database.let_time_pass(&game.created, 60);
    game.play(&[place(game.spots[9], game.spots[9].right)], &["CORRECT"])
        .await
        .has(json!({ "paused": false }));

    // Nor does the time count while the player decides whether to pay for a life.
    game.lose().await;
    database.let_time_pass(&game.created, 60);
    api.ok("GrantLife", game.key.clone()).await;
    database.let_time_pass(&game.created, 60);
    let moves: Vec<_> = game.spots.iter().map(|&spot| place(spot, spot.right)).collect();
    let won = api.ok("MakeMoves", game.request(&moves)).await["game"].take();
    assert_eq!([hours(&won, "play_time"), hours(&won, "duration")], [2.0, 5.0]);
    let result = game.result().await;
    result.has(json!({ "play_time": won["play_time"], "timed_by_device": false, "options": won["options"] }));
    assert_eq!(hours(&result, "paused_time"), 2.0);
}

async fn a_devices_clock_gives_the_pauses_and_the_finish(store: Store) {
    let World { api, database, .. } = &World::new(store).await;
    let game = Game::start(api, "p", json!({})).await;
    let at = |clock: &str| json!({ "time": format!("2026-03-01T{clock}Z"), "play_time": "60s" });
    game.play(&[at("10:00:00").and(json!({ "pause": {} }))], &["APPLIED"]).await;
    database.let_time_pass(&game.created, 60);
    game.play(&[at("10:07:00.250").and(json!({ "resume": {} }))], &["APPLIED"]).await;
    game.win_at("2026-03-01T10:11:00Z").await;
    game.result()
        .await
        .has(json!({ "paused_time": "420.250s", "finish_time": "2026-03-01T10:11:00Z" }));
    let log = api.ok("ListMoves", game.key.clone()).await;
    log["moves"][1]["move"].has(at("10:07:00.250"));

    // A wrong clock costs no streak.
    let today = json!({ "daily": daily(0, "LEVEL_EASY") });
    let slow = noon(&daily(-2, ""));
    for (player, time) in
        [("ahead", "9999-12-31T23:59:59Z"), ("reset", "1970-01-01T00:00:00Z"), ("slow", &slow)]
    {
        let game = Game::create(api, player, today.clone()).await;
        let request = game.request(&[json!({ "undo": {}, "time": "1969-12-31T23:59:59Z" })]);
        api.fails("MakeMoves", request).await.is_invalid("moves[0].time", "1970");
        game.win_at(time).await;
        let result = game.result().await;
        assert_eq!(result["finish_time"], result["end_time"]);
        api.stats(player).await.has(json!({ "current_streak": 1 }));
    }
}

async fn a_daily_restarts_and_continue_finds_it(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let today = daily(0, "LEVEL_EASY");
    let game = Game::create(api, "p", json!({ "daily": today })).await;
    let later = Game::start(api, "p", json!({})).await;
    tokio::time::sleep(Duration::from_millis(50)).await;

    let [first, second] = [game.spots[0], game.spots[1]];
    let played = game
        .play(&[place(first, first.right), place(second, second.wrong())], &["CORRECT", "MISTAKE"])
        .await;
    game.play(&[json!({ "restart": {} }), json!({ "restart": {} })], &["APPLIED", "UNCHANGED"]).await.has(json!({
        "id": played["id"], "board": played["puzzle"]["givens"], "lives_left": 2, "mistakes": 1, "attempt": 1,
    }));
    game.play(&[json!({ "undo": {} })], &["APPLIED"])
        .await
        .has(json!({ "board": played["board"] }));

    let [old, new] = [&game, &later].map(|game| game.created["id"].text());
    for (query, expected) in [
        (json!({}), vec![new, old]),
        (
            json!({ "order": "GAME_ORDER_LAST_PLAYED", "state": "GAME_STATE_ACTIVE" }),
            vec![old, new],
        ),
        (json!({ "daily": today }), vec![old]),
        (json!({ "daily": daily(0, "LEVEL_HARD") }), vec![]),
    ] {
        let pages =
            api.pages("ListGames", query.and(json!({ "player_id": "p", "page_size": 1 }))).await;
        assert_eq!(
            Vec::from_iter(pages.iter().flat_map(|page| page["games"].each("id"))),
            expected
        );
    }
}

async fn a_pack_played_on_a_plane_is_recorded_truly(store: Store) {
    let World { api, database, .. } = &World::new(store).await;
    let pack =
        json!({ "player_id": "p", "level": "LEVEL_EASY", "count": 3, "include_solution": true });
    let puzzle = json!({ "puzzle_id": api.ok("FetchPuzzles", pack).await["puzzles"][0]["id"] });
    api.ok("RetirePuzzle", puzzle.clone()).await;

    let game = Game::create(api, "p", puzzle).await;
    database.let_time_pass(&game.created, 60);
    let at = |seconds: usize| json!({ "play_time": format!("{seconds}s") });
    let mut moves: Vec<_> =
        (1..).zip(&game.spots).map(|(n, &spot)| place(spot, spot.right).and(at(n * 10))).collect();
    moves.insert(20, at(205).and(json!({ "take_hint": {} })));
    moves.insert(5, at(55).and(json!({ "take_hint": {} })));
    let last = moves.pop().unwrap();
    let request = game.request(&moves).and(json!({ "request_id": "flight" }));
    let sent = api.ok("MakeMoves", request.clone()).await;
    assert_eq!(api.ok("MakeMoves", request).await, sent);

    // Once a device has timed a game, neither the server's clock nor an earlier time counts.
    database.let_time_pass(&game.created, 60);
    game.play(&[at(1).and(json!({ "pause": {} }))], &["APPLIED"])
        .await
        .has(json!({ "play_time": sent["game"]["play_time"] }));
    for (time, cause) in [("-1s", "365 days"), ("31536001s", "365 days")] {
        let request = game.request(&[last.and(json!({ "play_time": time }))]);
        api.fails("MakeMoves", request).await.is_invalid("moves[0].play_time", cause);
    }

    let record = json!({ "state": "GAME_STATE_WON", "play_time": "840s", "timed_by_device": true, "hints_taken": 2 });
    game.play(&[last.and(at(840))], &["CORRECT"]).await.has(record.clone());
    api.results("p").await[0].has(record);
    let log = api.ok("ListMoves", game.key.clone()).await;
    log["moves"][5]["move"].has(json!({ "take_hint": {}, "play_time": "55s" }));
}
