//! The rules of play.

use crate::support::*;

on_each_store!(
    a_mistake_costs_one_life_once,
    only_grant_life_reopens_a_game,
    the_solution_stays_secret_until_the_end,
    notes_are_tidied_and_possibilities_entered,
    a_faulty_batch_costs_and_reveals_nothing,
    hints_count_once_for_each_position,
    games_and_logs_are_listed_for_their_player_only,
);

fn undo() -> Value {
    json!({ "undo": {} })
}

fn redo() -> Value {
    json!({ "redo": {} })
}

fn resign() -> Value {
    json!({ "resign": {} })
}

async fn a_mistake_costs_one_life_once(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let (game, (loud, digit)) = loop {
        let game = Game::start(api, "p", json!({ "lives": 5 })).await;
        if let Some(found) = Spot::wrong_with(&game.spots, 3) {
            break (game, found);
        }
    };
    let reply = api.ok("MakeMoves", game.request(&[place(loud, digit)])).await;
    assert_eq!(reply["results"][0]["conflicts"].list().len(), 3);
    assert_eq!(
        (&reply["game"]["lives_left"], &reply["game"]["wrong_cells"]),
        (&json!(4), &json!([loud.json()]))
    );
    assert_eq!(game.play(&[place(loud, digit)], &["UNCHANGED"]).await, reply["game"]);

    let undone = game.play(&[undo()], &["APPLIED"]).await;
    assert_eq!((&undone["lives_left"], &undone["board"]), (&json!(4), &game.created["board"]));
    assert_eq!((&undone["can_undo"], &undone["can_redo"]), (&json!(false), &json!(true)));
    let redone = game.play(&[redo()], &["APPLIED"]).await;
    assert_eq!((&redone["lives_left"], &redone["board"]), (&json!(4), &reply["game"]["board"]));
    assert_eq!(game.play(&[json!({ "erase": loud.json() })], &["APPLIED"]).await["lives_left"], 4);

    let (quiet, digit) = Spot::wrong_with(&game.spots, 0).unwrap();
    assert_eq!(game.play(&[place(quiet, digit)], &["MISTAKE"]).await["lives_left"], 3);

    let endless = Game::start(api, "p", json!({ "unlimited_lives": true })).await;
    endless.lose().await;
    let after = endless.get().await;
    assert!(
        after["lives_left"].is_null()
            && after["mistakes"] == 3
            && after["state"] == "GAME_STATE_ACTIVE"
    );
    let none = json!({ "player_id": "p", "level": "LEVEL_EASY", "options": { "lives": 0 } });
    api.fails("CreateGame", none).await.is_invalid("options.lives", "unlimited_lives");
}

async fn only_grant_life_reopens_a_game(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let game = Game::start(api, "p", json!({})).await;
    assert_eq!(api.ok("GrantLife", game.key.clone()).await["granted"], false);
    let lost = game.lose().await;
    assert!(
        lost["state"] == "GAME_STATE_LOST"
            && lost["lives_left"] == 0
            && lost["duration"].is_string()
    );
    let tries = [undo(), redo(), json!({ "erase": game.spots[0].json() })];
    assert_eq!(game.play(&tries, &["GAME_OVER"; 3]).await, lost);
    api.fails("TakeHint", game.key.clone()).await.is(Code::FailedPrecondition, "GAME_OVER");

    let again = &api.ok("GrantLife", game.key.clone()).await["game"];
    assert!(again["state"] == "GAME_STATE_ACTIVE" && again["end_time"].is_null());
    assert!(again["lives_left"] == 1 && again["lives_granted"] == 1);
    let moves: Vec<_> = game.spots.iter().map(|&spot| place(spot, spot.right)).collect();
    assert_eq!(game.play(&moves, &vec!["CORRECT"; moves.len()]).await["state"], "GAME_STATE_WON");
    api.fails("GrantLife", game.key.clone()).await.is(Code::FailedPrecondition, "GAME_OVER");
}

async fn the_solution_stays_secret_until_the_end(store: Store) {
    let World { api, servers, .. } = &World::with(store, &["--log-level=debug"], &[]).await;
    let game = Game::start(api, "p", json!({})).await;
    let mut said = format!("{}{}", game.created, game.lose().await);
    said += &api.ok("ListGames", json!({ "player_id": "p" })).await.to_string();
    said += &api.ok("ListMoves", game.key.clone()).await.to_string();
    said += &api.fails("TakeHint", game.key.clone()).await.message;
    said.extend(servers.iter().map(|server| server.program.log()));
    assert!(!said.contains(&game.solution));
    assert_eq!(game.play(&[resign()], &["APPLIED"]).await["puzzle"]["solution"], game.solution);
}

async fn notes_are_tidied_and_possibilities_entered(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let game = Game::start(api, "p", json!({ "tidy_notes": true })).await;
    let spot = game.spots[0];
    let peer = *game
        .spots
        .iter()
        .find(|other| ninefold_core::Layout::default().peers(spot.cell).contains(other.cell))
        .unwrap();
    let notes = |digits: &[u8]| peer.json().and(json!({ "digits": digits }));
    let both = [spot.right.min(spot.wrong()), spot.right.max(spot.wrong())];
    let moves = [json!({ "set_notes": notes(&both) }), place(spot, spot.wrong())];
    assert_eq!(game.play(&moves, &["APPLIED", "MISTAKE"]).await["notes"], json!([notes(&both)]));
    let tidied = game.play(&[place(spot, spot.right)], &["CORRECT"]).await;
    assert_eq!(tidied["notes"], json!([notes(&[spot.wrong()])]));
    assert_eq!(tidied["board"].text().as_bytes()[peer.index()], b'.');
    assert_eq!(game.play(&[undo()], &["APPLIED"]).await["notes"], json!([notes(&both)]));

    let game = Game::start(api, "p", json!({ "notes_mode": "NOTES_MODE_POSSIBILITIES" })).await;
    assert_eq!(game.created["notes"].list().len(), game.spots.len());
    for (spot, keep, outcome) in [
        (game.spots[0], game.spots[0].right, "CORRECT"),
        (game.spots[1], game.spots[1].wrong(), "MISTAKE"),
    ] {
        let strikes = (1..=9)
            .filter(|&digit| digit != keep)
            .map(|digit| json!({ "strike": digit_at(spot, digit) }));
        game.play(&Vec::from_iter(strikes), &[&["APPLIED"; 7][..], &[outcome]].concat()).await;
    }
    let undone = game.play(&[undo()], &["APPLIED"]).await;
    assert!(undone["lives_left"] == 2 && undone["notes"][0]["digits"].list().len() == 2);
}

async fn a_faulty_batch_costs_and_reveals_nothing(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let game = Game::start(api, "p", json!({ "lives": 1 })).await;
    let (spot, given) =
        (game.spots[0], game.created["board"].text().find(char::is_numeric).unwrap());
    for (fault, field, cause) in [
        (
            json!({ "erase": { "row": given / 9 + 1, "column": given % 9 + 1 } }),
            "moves[1]",
            "is a given",
        ),
        (place(spot, 10), "moves[1].place.digit", "1 to 9"),
        (json!({ "strike": digit_at(spot, 1) }), "moves[1]", "pencil marks"),
        (json!({}), "moves[1].action", "required"),
    ] {
        for guess in [spot.right, spot.wrong()] {
            let request = game.request(&[place(spot, guess), fault.clone()]);
            api.fails("MakeMoves", request).await.is_invalid(field, cause);
        }
    }
    api.fails("MakeMoves", game.request(&vec![undo(); 1001]))
        .await
        .is_invalid("moves", "1 to 1000");
    assert_eq!(game.play(&vec![undo(); 1000], &["NOTHING_TO_UNDO"; 1000]).await, game.created);
    game.play(&[place(spot, spot.wrong()), place(spot, spot.right)], &["MISTAKE", "GAME_OVER"])
        .await;
}

async fn hints_count_once_for_each_position(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let game = Game::start(api, "p", json!({ "max_hints": 2 })).await;
    let first = api.ok("TakeHint", game.key.and(json!({ "detail": "HINT_DETAIL_LOCATION" }))).await;
    let full = api.ok("TakeHint", game.key.clone()).await;
    assert!(first["game"]["hints_taken"] == 1 && full["game"] == first["game"]);
    game.play(
        &[json!({ "place": full["hint"]["steps"][0]["placements"][0] }), undo()],
        &["CORRECT", "APPLIED"],
    )
    .await;

    let spot = game.spots[0];
    game.play(&[place(spot, spot.wrong())], &["MISTAKE"]).await;
    let second = api.ok("TakeHint", game.key.clone()).await;
    assert!(
        second["hint"]["wrong_cells"] == json!([spot.json()])
            && second["hint"]["steps"] == json!([])
    );
    assert_eq!(second["game"]["hints_taken"], 1, "a wrong digit makes no new position");
    game.play(&[place(spot, spot.right)], &["CORRECT"]).await;
    assert_eq!(api.ok("TakeHint", game.key.clone()).await["game"]["hints_taken"], 2);
    game.play(&[place(game.spots[1], game.spots[1].right)], &["CORRECT"]).await;
    api.fails("TakeHint", game.key.clone()).await.is(Code::FailedPrecondition, "NO_HINTS_LEFT");
}

async fn games_and_logs_are_listed_for_their_player_only(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let (player, mut ids) = ("o'brien\"; -- ü", Vec::new());
    let game = Game::start(api, player, json!({})).await;
    for _ in 0..4 {
        // Ids order by the millisecond, and two servers make them.
        tokio::time::sleep(std::time::Duration::from_millis(2)).await;
        ids.insert(0, Game::start(api, player, json!({})).await.created["id"].text().to_owned());
    }
    api.ok("TakeHint", game.key.clone()).await;
    game.lose().await;
    api.ok("GrantLife", game.key.clone()).await;
    game.play(&[redo(), resign()], &["NOTHING_TO_REDO", "APPLIED"]).await;

    let active = json!({ "player_id": player, "state": "GAME_STATE_ACTIVE", "page_size": 2 });
    let pages = api.pages("ListGames", active).await;
    assert_eq!(
        Vec::from_iter(pages.iter().map(|page| page["games"].each("id"))),
        [&ids[..2], &ids[2..]]
    );
    let other_query = json!({ "player_id": "q", "page_token": pages[0]["next_page_token"] });
    api.fails("ListGames", other_query).await.is_invalid("page_token", "does not belong");

    let pages = api.pages("ListMoves", game.key.and(json!({ "page_size": 4 }))).await;
    let log = [pages[0]["moves"].list(), pages[1]["moves"].list()].concat();
    assert!(
        log.len() == 6 && log[0]["hint_taken"].is_object() && log[4]["life_granted"].is_object()
    );
    assert_eq!(log[1]["move"], place(game.spots[0], game.spots[0].wrong()));
    assert!(log[1]["outcome"] == "OUTCOME_MISTAKE" && log[5]["move"] == resign());

    let stranger = game.key.and(json!({ "player_id": "q" }));
    for method in ["GetGame", "ListMoves", "TakeHint", "GrantLife"] {
        api.fails(method, stranger.clone()).await.is(Code::NotFound, "GAME_NOT_FOUND");
    }
}
