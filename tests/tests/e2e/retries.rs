//! Bad networks: request ids and etags.

use futures_util::future::join_all;

use crate::support::*;

on_each_store!(
    a_retry_returns_the_first_results,
    racing_calls_have_one_effect_each,
    a_hint_is_given_again_from_a_few_bytes,
    a_game_in_a_servers_memory_never_stands_for_the_stored_one,
);

async fn a_retry_returns_the_first_results(store: Store) {
    let mut world = World::new(store).await;
    let api = &world.api.clone();
    let create =
        json!({ "level": "LEVEL_EASY", "request_id": "create", "options": { "lives": 2 } });
    let game = Game::create(api, "p", create.clone()).await;
    let mistake = |index: usize, id: &str| {
        let spot = game.spots[index];
        game.request(&[place(spot, spot.wrong()), json!({ "undo": {} })])
            .and(json!({ "request_id": id }))
    };
    let calls = [
        (
            "FetchPuzzles",
            json!({ "player_id": "p", "level": "LEVEL_HARD", "count": 3, "request_id": "f" }),
        ),
        ("MakeMoves", mistake(0, "first").and(json!({ "etag": game.created["etag"] }))),
        ("TakeHint", game.key.and(json!({ "request_id": "hint" }))),
        ("GrantLife", game.key.and(json!({ "request_id": "life" }))),
        ("MakeMoves", mistake(1, "second")),
        ("MakeMoves", mistake(2, "fatal")),
    ];
    let mut replies = Vec::new();
    for (method, request) in &calls {
        replies.push(api.ok(method, request.clone()).await);
    }
    let lost = game.get().await;
    assert!(lost["state"] == "GAME_STATE_LOST" && lost["mistakes"] == 3);

    world.servers.iter_mut().for_each(|server| server.restart(Signal::KILL));
    for ((method, request), mut reply) in calls.into_iter().zip(replies) {
        if let Some(game) = reply.get_mut("game") {
            *game = lost.clone();
        }
        assert_eq!(api.insist(method, request).await, reply);
    }
    assert_eq!(Game::create(api, "p", create.clone()).await.created, lost);

    for (method, request) in [
        ("MakeMoves", mistake(3, "first")),
        ("GrantLife", game.key.and(json!({ "request_id": "hint" }))),
    ] {
        api.fails(method, request).await.is(Code::InvalidArgument, "REQUEST_ID_REUSED");
    }
    assert_ne!(Game::create(api, "q", create).await.created["id"], lost["id"]);
}

async fn racing_calls_have_one_effect_each(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let create = json!({ "player_id": "p", "level": "LEVEL_EASY", "request_id": "once" });
    join_all((0..8).map(|_| api.ok("CreateGame", create.clone()))).await;
    assert_eq!(api.ok("ListGames", json!({ "player_id": "p" })).await["games"].list().len(), 1);

    let game = Game::start(api, "p", json!({ "lives": 100 })).await;
    let mistake = |index: usize| {
        game.request(&[place(game.spots[index], game.spots[index].wrong()), json!({ "undo": {} })])
    };
    for round in 0..10 {
        let request = mistake(0).and(json!({ "request_id": round.to_string() }));
        let replies = join_all((0..6).map(|_| api.ok("MakeMoves", request.clone()))).await;
        assert!(replies.iter().all(|reply| *reply == replies[0]));
    }
    assert_eq!(game.get().await["mistakes"], 10);

    for _ in 0..10 {
        let etag = json!({ "etag": game.get().await["etag"] });
        let results =
            join_all((0..4).map(|device| api.call("MakeMoves", mistake(device).and(etag.clone()))))
                .await;
        let losers = results.into_iter().filter_map(Result::err);
        let losers: Vec<_> =
            losers.map(|failure| failure.is(Code::Aborted, "STALE_ETAG")).collect();
        assert_eq!(losers.len(), 3);
    }
    assert_eq!(game.get().await["mistakes"], 20);

    join_all((0..20).map(|device| api.ok("MakeMoves", mistake(device)))).await;
    assert_eq!(game.get().await["mistakes"], 40);
}

/// Each of these hints has kilobytes, and is asked for again after the game has moved on.
async fn a_hint_is_given_again_from_a_few_bytes(store: Store) {
    let World { api, database, .. } = &World::new(store).await;
    let options = json!({ "notes_mode": "NOTES_MODE_POSSIBILITIES", "unlimited_lives": true });
    let game =
        Game::create(api, "p", json!({ "level": "LEVEL_EXTREME", "options": options })).await;
    let mut taken = Vec::new();
    let mut take = async |more: Value| {
        let request =
            game.key.and(more).and(json!({ "request_id": format!("{:03}", taken.len()) }));
        let hint = api.ok("TakeHint", request.clone()).await["hint"].take();
        taken.push((request, hint.clone()));
        hint
    };
    game.play(&[place(game.spots[0], game.spots[0].wrong())], &["MISTAKE"]).await;
    take(json!({ "detail": 2, "language": "de" })).await;
    loop {
        take(json!({})).await;
        let moves = take(json!({ "one_step": true })).await["moves"].take();
        if api.ok("MakeMoves", game.request(moves.list())).await["game"]["state"]
            == "GAME_STATE_WON"
        {
            break;
        }
    }
    let pages = api.pages("ExportPlayer", json!({ "player_id": "p" })).await;
    let exported = pages.iter().flat_map(|page| page["requests"].each("response"));
    let lengths = Vec::from_iter(exported.map(|response| response.len()));
    assert!(
        lengths.len() == taken.len()
            && !lengths.contains(&0)
            && lengths.iter().any(|&it| it > 1000)
    );
    for (request, hint) in taken {
        assert_eq!(api.ok("TakeHint", request).await["hint"], hint);
    }
    assert!(database.sql("SELECT max(length(reply)) FROM requests").parse::<u32>().unwrap() < 110);
}

/// A server keeps the games that it has committed, for a move whose etag fits.
async fn a_game_in_a_servers_memory_never_stands_for_the_stored_one(store: Store) {
    let database = Database::filled(store);
    let servers = [database.server(&[]), database.server(&[])];
    let [here, there] = &servers.each_ref().map(Server::client);
    let right = |game: &Game, index: usize, etag: &str| {
        let spot = game.spots[index];
        game.request(&[place(spot, spot.right)]).and(json!({ "etag": etag }))
    };
    let kept_here = async |player| {
        let game = Game::start(here, player, json!({})).await;
        here.ok("MakeMoves", right(&game, 0, "0").and(json!({ "request_id": "first" }))).await;
        game
    };

    for (player, index) in [("changes it", 2), ("changes nothing", 0)] {
        let game = kept_here(player).await;
        there.ok("MakeMoves", right(&game, 1, "1")).await;
        here.fails("MakeMoves", right(&game, index, "1")).await.is(Code::Aborted, "STALE_ETAG");
    }
    let game = kept_here("reuses an id").await;
    let reused = right(&game, 1, "1").and(json!({ "request_id": "first" }));
    here.fails("MakeMoves", reused).await.is(Code::InvalidArgument, "REQUEST_ID_REUSED");

    let game = kept_here("is robbed").await;
    let theft = right(&game, 1, "1").and(json!({ "player_id": "thief" }));
    here.fails("MakeMoves", theft).await.is(Code::NotFound, "GAME_NOT_FOUND");
    let game = kept_here("is deleted").await;
    there.ok("DeletePlayer", json!({ "player_id": "is deleted" })).await;
    here.fails("MakeMoves", right(&game, 1, "1")).await.is(Code::NotFound, "GAME_NOT_FOUND");

    // As after lost writes, the game comes to the same version by another move.
    let game = Game::start(here, "p", json!({})).await;
    database.sql("CREATE TABLE backup AS SELECT * FROM games WHERE player = 'p'");
    here.ok("MakeMoves", right(&game, 0, "0")).await;
    database.sql("DELETE FROM games WHERE player = 'p'");
    database.sql("INSERT INTO games SELECT * FROM backup");
    tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    there.ok("MakeMoves", right(&game, 1, "0")).await;
    let reply = here.ok("MakeMoves", right(&game, 2, "1")).await;
    let is_empty = |spot: &Spot| reply["game"]["board"].text().as_bytes()[spot.index()] == b'.';
    assert_eq!(Vec::from_iter(game.spots[..3].iter().map(is_empty)), [true, false, false]);
}
