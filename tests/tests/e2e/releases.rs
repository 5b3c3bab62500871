//! Databases that earlier releases wrote open whole, and their games go on.

use std::path::Path;

use crate::support::*;

on_each_store!(a_database_of_format_1_opens_whole_and_plays_on);

async fn a_database_of_format_1_opens_whole_and_plays_on(store: Store) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/release1");
    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    let database = Database::new(store);
    if store == Store::Sqlite {
        std::fs::copy(folder.join("format1.sqlite"), &database.name).unwrap();
    } else {
        database.sql(&read("format1.sql"));
    }
    let server = database.server(&[
        "--keep-finished-games=100y",
        "--keep-abandoned-games=100y",
        "--keep-request-ids=100y",
    ]);
    let api = server.client();

    // Reads, and retries of the calls that made the games.
    let calls: Value = serde_json::from_str(&read("calls.json")).unwrap();
    for call in calls.list() {
        let reply = api.ok(call["method"].text(), call["request"].clone()).await;
        assert!(includes(&reply, &call["reply"]), "{call} gave {reply}");
    }

    let active = json!({ "player_id": "p1", "state": "GAME_STATE_ACTIVE" });
    let game = api.ok("ListGames", active).await["games"][0].take();
    let key = json!({ "player_id": "p1", "game_id": game["id"] });
    let make = async |moves: Vec<Value>| {
        api.ok("MakeMoves", key.and(json!({ "moves": moves }))).await["game"].take()
    };
    let redone = make(vec![json!({ "redo": {} })]).await;
    assert_ne!(redone["board"], game["board"]);
    let undone = make(vec![json!({ "undo": {} }); 20]).await;
    assert_eq!(undone["board"], game["puzzle"]["givens"]);
    assert!(undone["notes"].list().is_empty());
    let (spots, _) = Spot::all(game["puzzle"]["givens"].text());
    let won = make(spots.iter().map(|&spot| place(spot, spot.right)).collect()).await;
    assert_eq!((&won["state"], &won["lives_left"]), (&json!("GAME_STATE_WON"), &json!(2)));

    // The player has seen one of the shelf's two puzzles.
    let request = json!({ "player_id": "p1", "level": "LEVEL_EASY", "count": 2 });
    let unseen = api.ok("FetchPuzzles", request).await["puzzles"].each("id");
    assert!(unseen.len() == 1 && unseen[0] != game["puzzle"]["id"]);

    assert!(database.daemon(&["--once"]).wait().unwrap().success());
    assert_eq!(api.stock().await, [10; 7]);
}

/// Whether a reply says all that an earlier release's did. It may have more fields.
fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(then)) => then.iter().all(|(name, then)| includes(&now[name], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| includes(now, then))
        }
        _ => now == then,
    }
}
