//! Play with checking off, and the help that a player can pay for.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::*;

on_each_store!(with_checking_off_only_a_check_tells, reveals_and_granted_hints_are_on_the_record);

async fn with_checking_off_only_a_check_tells(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let game = Game::start(api, "p", json!({ "checking": "CHECKING_OFF", "max_hints": 1 })).await;
    let wrong: Vec<_> = game.spots[..4].iter().map(|&spot| place(spot, spot.wrong())).collect();
    game.play(&wrong, &["APPLIED"; 4]).await.has(json!({
        "state": "GAME_STATE_ACTIVE", "wrong_cells": [], "mistakes": 0, "lives_left": null,
    }));

    let (check, cells) =
        (json!({ "check": {} }), Vec::from_iter(game.spots[..4].iter().map(|spot| spot.json())));
    game.play(&[check.clone(), check.clone()], &["APPLIED", "UNCHANGED"]).await.has(json!({
        "wrong_cells": cells, "hints_taken": 1, "hints_left": 0,
    }));
    let (spot, digit) = Spot::wrong_with(&game.spots[4..], 1).unwrap();
    let moves = [place(game.spots[0], game.spots[0].right), place(spot, digit), check];
    let reply = api.ok("MakeMoves", game.request(&moves)).await;
    assert!(!reply["results"][1]["conflicts"].list().is_empty());
    reply["results"][2].has(json!({ "outcome": "OUTCOME_NO_HINTS_LEFT" }));
    reply["game"].has(json!({ "wrong_cells": cells[1..] }));

    game.win(300).await.has(json!({ "mistakes": 5, "hints_taken": 1 }));
}

async fn reveals_and_granted_hints_are_on_the_record(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let game = Game::start(api, "p", json!({ "max_hints": 1 })).await;
    let [first, second] = [0, 1].map(|index| json!({ "reveal": game.spots[index].json() }));
    let shown = game.play(&[first.clone(), second], &["REVEALED", "NO_HINTS_LEFT"]).await;
    let at = game.spots[0].index();
    assert_eq!(shown["board"].text()[at..=at], game.solution[at..=at]);
    api.fails("TakeHint", game.key.clone()).await.is(Code::FailedPrecondition, "NO_HINTS_LEFT");

    for _ in 0..2 {
        let reply = api.ok("GrantHint", game.key.and(json!({ "request_id": "ad" }))).await;
        reply.has(json!({ "granted": true }))["game"].has(json!({ "hints_left": 1 }));
    }
    api.ok("TakeHint", game.key.clone()).await["game"].has(json!({ "hints_left": 0 }));
    // Undoing a reveal neither returns the hint nor hides that the digit was shown.
    game.play(&[json!({ "undo": {} })], &["APPLIED"]).await;
    game.win(300).await.has(json!({ "revealed_cells": [game.spots[0].json()] }));
    api.fails("GrantHint", game.key.clone()).await.is(Code::FailedPrecondition, "GAME_OVER");

    let log = api.ok("ListMoves", game.key.clone()).await;
    log["moves"][0].has(json!({ "outcome": "OUTCOME_REVEALED" }))["move"].has(first);
    log["moves"][1].has(json!({ "hint_granted": {} }));
    api.results("p").await[0].has(json!({ "hints_taken": 2, "reveals": 1, "hints_granted": 1 }));
    let stats = api.ok("GetPlayerStats", json!({ "player_id": "p" })).await;
    stats["levels"][0].has(json!({ "won": 1, "flawless": 0 }));
}

/// All of a reply but its times and its game's id.
fn timeless(reply: &Value) -> Value {
    match reply {
        Value::Array(items) => items.iter().map(timeless).collect(),
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(name, _)| !name.ends_with("time") && *name != "id");
            kept.map(|(name, value)| (name.clone(), timeless(value))).collect()
        }
        other => other.clone(),
    }
}

fn any_move(rng: &mut Xoshiro256PlusPlus, open: &[usize], solution: &str, strikes: bool) -> Value {
    let at = *open.choose(rng).unwrap();
    let cell = json!({ "row": at / 9 + 1, "column": at % 9 + 1 });
    let (right, any) = (solution.as_bytes()[at] - b'0', rng.random_range(1..=9));
    match rng.random_range(0..40) {
        0..8 => json!({ "place": cell.and(json!({ "digit": right })) }),
        8..14 => json!({ "place": cell.and(json!({ "digit": any })) }),
        14..22 if strikes => json!({ "strike": cell.and(json!({ "digit": any })) }),
        14..27 => json!({ "set_notes": cell.and(json!({ "digits": [right, any] })) }),
        27..30 => json!({ "erase": cell }),
        30..33 => json!({ "fill_notes": {} }),
        _ => {
            json!({ *["undo", "undo", "redo", "redo", "pause", "resume", "restart"].choose(rng).unwrap(): {} })
        }
    }
}

/// A variant's solution is stored, so a copy of the database can be given another.
#[tokio::test]
async fn with_checking_off_no_reply_depends_on_the_solution() {
    let (truthful, lying) = (Database::new(Store::Sqlite), Database::new(Store::Sqlite));
    let made = ninefold(&["generate", "--variant=killer", "--level=easy", "--seed=1"], "").ok();
    let record: Value = serde_json::from_str(&made).unwrap();
    let (givens, solution) = (record["puzzle"].text(), record["solution"].text());
    let shifted = |(given, digit): (u8, u8)| {
        char::from(if given == b'.' { (digit - b'0') % 9 + b'1' } else { given })
    };
    let other: String = givens.bytes().zip(solution.bytes()).map(shifted).collect();
    for database in [&truthful, &lying] {
        database.pool(&["import"], &made).ok();
    }
    lying.sql(&format!("UPDATE puzzles SET solution = '{other}'"));
    let servers = [&truthful, &lying].map(|database| database.server(&[]));
    let open: Vec<_> = givens.match_indices('.').map(|(at, _)| at).take(20).collect();

    for seed in 0..24 {
        let (strikes, is_checked) = (seed % 2 == 0, seed < 4);
        let options = json!({
            "checking": if is_checked { "CHECKING_ON" } else { "CHECKING_OFF" },
            "notes_mode": if strikes { "NOTES_MODE_POSSIBILITIES" } else { "NOTES_MODE_PENCIL_MARKS" },
            "tidy_notes": seed % 4 < 2,
        });
        let play = async |server: &Server| {
            let (api, rng) = (server.client(), &mut Xoshiro256PlusPlus::seed_from_u64(seed));
            let request =
                json!({ "player_id": "p", "puzzle_id": record["id"], "options": options });
            let mut replies = vec![api.ok("CreateGame", request).await];
            let key = json!({ "player_id": "p", "game_id": replies[0]["game"]["id"] });
            for _ in 0..30 {
                let moves = [(); 4].map(|()| any_move(rng, &open, solution, strikes));
                replies.push(api.ok("MakeMoves", key.and(json!({ "moves": moves }))).await);
            }
            for method in ["GrantLife", "GrantHint", "GetGame", "ListMoves"] {
                let size =
                    if method == "ListMoves" { json!({ "page_size": 1000 }) } else { json!({}) };
                replies.push(api.ok(method, key.and(size)).await);
            }
            timeless(&replies.into())
        };
        let (one, other) = tokio::join!(play(&servers[0]), play(&servers[1]));
        // With checking on they must differ, or this test could not fail.
        assert_eq!(one != other, is_checked, "seed {seed}");
    }
}
