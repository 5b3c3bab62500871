//! Repairs to players' statistics.

use futures_util::future::join_all;
use jiff::ToSpan;

use crate::support::*;

on_each_store!(
    support_mends_a_record_and_nothing_else,
    a_call_is_made_whole_and_once,
    a_merge_keeps_both_players_adjustments
);

fn adjust(adjustments: Value, id: &str) -> Value {
    json!({ "adjustments": adjustments, "request_id": id })
}

fn easy_wins(player: &str, won: u32) -> Value {
    json!({ "player_id": player, "add_stats": [{ "level": "LEVEL_EASY", "played": won, "won": won }] })
}

async fn support_mends_a_record_and_nothing_else(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let [before, yesterday, today] = [-2, -1, 0].map(|days| daily(days, "LEVEL_EASY"));
    let suspect = Game::create(api, "p", json!({ "daily": today })).await;
    suspect.win(20).await;
    let revived = Game::start(api, "p", json!({})).await;
    revived.lose().await;
    let loss = revived.result().await;
    api.ok("GrantLife", revived.key.clone()).await;
    revived.win(400).await;
    let (results, feed) = (api.results("p").await, api.ok("ListResults", json!({})).await);

    let old = json!({ "level": "LEVEL_EASY", "played": 9, "won": 2, "flawless": 1, "best_time": "90s", "mean_time": "100s" });
    let killers = json!({ "variant": "VARIANT_KILLER", "level": "LEVEL_HARD", "played": 1 });
    let mend = json!({
        "player_id": "p", "add_stats": [old, killers], "reason": "ticket 7, '☀'",
        "streak_dates": [yesterday["date"], before["date"], today["date"], before["date"]],
    });
    api.ok("AdjustPlayers", adjust(json!([mend]), "mend")).await.has(json!({ "added": 1 }));
    let stats = api.stats("p").await;
    stats.has(json!({ "current_streak": 3 }))["levels"][0].has(
        json!({ "played": 11, "won": 4, "flawless": 2, "best_time": "20s", "mean_time": "155s" }),
    );
    stats["levels"][1].has(killers.and(json!({ "best_time": null })));

    let void =
        json!({ "player_id": "p", "void_result_ids": [suspect.result().await["id"], loss["id"]] });
    api.ok("AdjustPlayers", adjust(json!([void]), "")).await;
    api.stats("p").await.has(json!({ "calendar": [] }))["levels"][0].has(
        json!({ "played": 10, "won": 3, "flawless": 1, "best_time": "90s", "mean_time": "200s" }),
    );
    assert_eq!((api.results("p").await, api.ok("ListResults", json!({})).await), (results, feed));

    let player = json!({ "player_id": "p" });
    let kept = api.ok("ListAdjustments", player.clone()).await["adjustments"].take();
    kept[0].has(json!({ "reason": mend["reason"], "request_id": "mend" }))["add_stats"][0].has(old);
    kept[1].has(void);
    assert_eq!(api.ok("ExportPlayer", player).await["adjustments"], kept);
}

async fn a_call_is_made_whole_and_once(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let won = async |player| api.stats(player).await["levels"][0]["won"].clone();
    let call = adjust(json!([easy_wins("a", 1), easy_wins("b", 2), easy_wins("a", 1)]), "one");
    let replies = join_all((0..6).map(|_| api.ok("AdjustPlayers", call.clone()))).await;
    assert_eq!(replies.iter().map(|reply| reply["added"].number()).sum::<usize>(), 3);
    let alone = adjust(json!([easy_wins("b", 2).and(json!({ "request_id": "one" }))]), "two");
    api.ok("AdjustPlayers", alone).await.has(json!({ "added": 0 }));
    let changed = adjust(json!([easy_wins("c", 1), easy_wins("b", 3)]), "one");
    let failure =
        api.fails("AdjustPlayers", changed).await.is(Code::InvalidArgument, "REQUEST_ID_REUSED");
    assert_eq!(failure.field, "adjustments[1].request_id");

    let stats = |fields: Value| json!({ "add_stats": [json!({ "level": 2, "played": 5, "won": 4 }).and(fields)] });
    let dates = |start: i32| {
        let first = jiff::civil::date(2026, 1, 1) - start.days();
        json!({ "streak_dates": Vec::from_iter(first.series(-1.day()).take(10_000).map(|it| it.to_string())) })
    };
    let nobodys = "01a2b71b-8b2d-718b-b798-1a7b95894b48.1";
    for (fields, field, cause) in [
        (json!({ "player_id": "" }), "player_id", "required"),
        (json!({ "add_stats": [] }), "add_stats", "required"),
        (
            json!({ "add_stats": [{ "level": 2 }, { "level": 2 }] }),
            "add_stats",
            "easy is listed twice",
        ),
        (stats(json!({ "level": 0 })), "add_stats[0].level", "required"),
        (stats(json!({ "played": -1 })), "add_stats[0].played", "negative"),
        (stats(json!({ "played": 1_000_001 })), "add_stats[0].played", "1000000"),
        (stats(json!({ "won": 6 })), "add_stats[0].won", "above played"),
        (stats(json!({ "flawless": 5 })), "add_stats[0].flawless", "above won"),
        (stats(json!({ "best_time": "0s" })), "add_stats[0].best_time", "1 millisecond"),
        (
            stats(json!({ "best_time": "9s", "mean_time": "8s" })),
            "add_stats[0].mean_time",
            "less than",
        ),
        (stats(json!({ "won": 0, "mean_time": "8s" })), "add_stats[0].mean_time", "one game won"),
        (json!({ "streak_dates": ["2026-01-01", "2026-02-30"] }), "streak_dates[1]", "YYYY-MM-DD"),
        (json!({ "streak_dates": [daily(2, "")["date"]] }), "streak_dates[0]", "has not begun"),
        (json!({ "streak_dates": vec!["2026-01-01"; 10_001] }), "streak_dates", "10000"),
        (json!({ "void_result_ids": ["x"] }), "void_result_ids[0]", "not the id"),
        (json!({ "void_result_ids": [nobodys] }), "void_result_ids", "no result"),
        (json!({ "reason": "a\u{1b}[2J" }), "reason", "control"),
    ] {
        let request = adjust(json!([easy_wins("c", 1), easy_wins("a", 1).and(fields)]), "");
        api.fails("AdjustPlayers", request)
            .await
            .is_invalid(&format!("adjustments[1].{field}"), cause);
    }
    let long = Value::from_iter((0..10).map(|n| easy_wins("c", 1).and(dates(n * 10_000))));
    api.fails("AdjustPlayers", adjust(long, "")).await.is_invalid("adjustments[9]", "256 KiB");
    let crowd =
        |count| adjust((0..count).map(|n: u32| easy_wins(&n.to_string(), 1)).collect(), "crowd");
    api.fails("AdjustPlayers", crowd(1001)).await.is_invalid("adjustments", "1000");
    assert_eq!([won("a").await, won("b").await, won("c").await], [json!(2), json!(2), json!(null)]);
    api.insist("AdjustPlayers", crowd(1000)).await;
    assert_eq!(won("999").await, 1);
}

async fn a_merge_keeps_both_players_adjustments(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let game = Game::start(api, "guest", json!({})).await;
    game.win(100).await;
    let void = json!({ "player_id": "guest", "void_result_ids": [game.result().await["id"]] });
    api.ok("AdjustPlayers", adjust(json!([void]), "")).await;
    // An import that is run again after the guest has signed in adds nothing in the end.
    for _ in 0..2 {
        api.ok(
            "AdjustPlayers",
            adjust(json!([easy_wins("guest", 5), easy_wins("account", 5)]), "both"),
        )
        .await;
        api.ok("MergePlayers", json!({ "from_player_id": "guest", "player_id": "account" })).await;
        api.stats("account").await["levels"][0].has(json!({ "won": 10 }));
        api.stats("guest").await.has(json!({ "levels": [] }));
    }
}
