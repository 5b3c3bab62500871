//! Random play, repairs and upkeep on two replicas at once. After each step the players' records must
//! be what a plain reading of their results gives.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{SignedDuration, Timestamp};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::*;

on_each_store!(records_follow_from_the_results);

const PLAYERS: [&str; 3] = ["a", "b", "c"];
const ROUNDS: u64 = 5;
const STEPS: usize = 50;
const WON: &str = "GAME_STATE_WON";

type Rng = Xoshiro256PlusPlus;
/// A method and its request.
type Call = (&'static str, Value);

/// All that the API tells of a player.
#[derive(Default)]
struct Record {
    games: Vec<Value>,
    results: Vec<Value>,
    adjustments: Vec<Value>,
}

impl Record {
    async fn of(api: &Client, player: &str) -> Self {
        let export = api.ok("ExportPlayer", json!({ "player_id": player })).await;
        Self {
            games: export["games"].list().iter().map(|one| one["game"].clone()).collect(),
            results: export["results"].list().to_vec(),
            adjustments: export["adjustments"].list().to_vec(),
        }
    }

    fn count(&self, puzzle: &Value, holds: impl Fn(&Value) -> bool) -> usize {
        self.results.iter().filter(|one| one["puzzle_id"] == *puzzle && holds(one)).count()
    }

    fn first_wins(&self, puzzle: &Value) -> usize {
        self.count(puzzle, |one| one["first_win"] == true)
    }

    fn adjusted(&self, list: &str) -> Vec<&Value> {
        self.adjustments.iter().flat_map(|one| one[list].list()).collect()
    }

    fn counted(&self) -> Vec<&Value> {
        let voids = self.adjusted("void_result_ids");
        self.results
            .iter()
            .filter(|one| one["own_puzzle"] == false && !voids.contains(&&one["id"]))
            .collect()
    }
}

async fn records_follow_from_the_results(store: Store) {
    let database = Database::new(store);
    database.fill(&["--daily-days-back=3"]);
    let servers = [(); 2].map(|()| database.server(&[]));
    let [api, other] = &[0, 1].map(|replica| servers[replica].client());
    let shelf = api.ok("ListPuzzles", json!({ "level": "LEVEL_EASY" })).await["puzzles"].take();
    let sources = [
        json!({ "puzzle_id": shelf[0]["id"] }),
        json!({ "givens": shelf[0]["givens"] }),
        json!({ "daily": daily(0, "LEVEL_EASY") }),
        json!({ "daily": daily(-3, "LEVEL_EASY") }),
    ];
    let mut unseen_flags = vec!["first_win", "ranked", "solution_seen"];
    for seed in 0..ROUNDS {
        let rng = &mut Rng::seed_from_u64(seed);
        let names = PLAYERS.map(|name| format!("{name}{seed}"));
        let mut records = PLAYERS.map(|_| Record::default());
        for _ in 0..STEPS {
            let who = rng.random_range(0..PLAYERS.len());
            let guest = rng.random_ratio(1, 10).then_some((who + 1) % PLAYERS.len());
            if let Some(game) = records[who].games.choose(rng).filter(|_| rng.random_ratio(1, 10)) {
                database.expire(game);
            }
            let one = random_call(rng, &names[who], &records[who], &sources);
            let two = match guest {
                Some(guest) => (
                    "MergePlayers",
                    json!({ "from_player_id": names[guest], "player_id": names[who] }),
                ),
                None => random_call(rng, &names[who], &records[who], &sources),
            };
            tokio::join!(attempt(api, &one), attempt(other, &two));

            let after = Record::of(api, &names[who]).await;
            let brought = guest.map(|guest| std::mem::take(&mut records[guest]));
            check_wins(&records[who], brought.as_ref(), &after);
            if guest.is_none() && [&one, &two].iter().all(|call| call.1["separate_attempt"] != true)
            {
                check_won_dailies_stay_closed(&records[who], &after);
            }
            check_stats(api, &names[who], &after).await;
            let came_up = |flag: &&str| after.results.iter().any(|one| one[*flag] == true);
            unseen_flags.retain(|flag| !came_up(flag));
            records[who] = after;
        }
    }
    assert!(unseen_flags.is_empty(), "no result had {unseen_flags:?}");
}

fn random_call(rng: &mut Rng, player: &str, record: &Record, sources: &[Value]) -> Call {
    let open = Vec::from_iter(record.games.iter().filter(|game| game["puzzle"]["solution"] == ""));
    let Some(game) = open.choose(rng).filter(|_| rng.random_ratio(3, 4)) else {
        let (again, separate) = (rng.random_ratio(3, 4), rng.random_ratio(1, 5));
        let request =
            json!({ "player_id": player, "new_attempt": again, "separate_attempt": separate });
        return ("CreateGame", request.and(sources.choose(rng).unwrap().clone()));
    };
    let key = json!({ "player_id": player, "game_id": game["id"] });
    let (spots, _) = Spot::all(game["puzzle"]["givens"].text());
    let mut times = json!({ "play_time": format!("{}s", [1, 100, 200, 300].choose(rng).unwrap()) });
    if game["daily"].is_object() && rng.random() {
        times["time"] = noon(&game["daily"]).into();
    }
    let winning = spots.iter().map(|&spot| place(spot, spot.right).and(times.clone()));
    let moves: Value = match rng.random_range(0..12) {
        0..4 => winning.collect(),
        4 => [json!({ "take_hint": {} })].into_iter().chain(winning).collect(),
        5..7 => spots.iter().map(|&spot| place(spot, spot.wrong())).collect(),
        7 => json!([{ "resign": {} }]),
        8..11 => return ("GrantLife", key),
        _ => {
            let adjustment = json!({
                "player_id": player,
                "add_stats": [{ "level": "LEVEL_EASY", "played": 3, "won": 2, "flawless": 1, "mean_time": "250s" }],
                "streak_dates": [daily(rng.random_range(-4..0), "")["date"]],
                "void_result_ids": Vec::from_iter(record.results.choose(rng).map(|one| &one["id"])),
            });
            return ("AdjustPlayers", json!({ "adjustments": [adjustment] }));
        }
    };
    ("MakeMoves", key.and(json!({ "moves": moves })))
}

async fn attempt(api: &Client, (method, request): &Call) {
    if let Err(failure) = api.call(method, request.clone()).await {
        let expected = ["DAILY_ALREADY_PLAYED", "GAME_NOT_FOUND", "GAME_OVER"];
        assert!(expected.contains(&&*failure.reason), "{method} gave {failure:?}");
    }
}

/// Checks what each new result says of itself. Two of one step may have come in either order.
fn check_wins(before: &Record, brought: Option<&Record>, after: &Record) {
    let is_old = |one: &Value| {
        let old = before.results.iter().chain(brought.iter().flat_map(|it| &it.results));
        old.map(|old| &old["id"]).any(|id| *id == one["id"])
    };
    let shows = |one: &Value| one["state"] != "GAME_STATE_LOST";
    for result in &after.results {
        let puzzle = &result["puzzle_id"];
        let allowed =
            before.first_wins(puzzle).max(1) + brought.map_or(0, |it| it.first_wins(puzzle));
        assert!(after.first_wins(puzzle) <= allowed, "{result}");
        assert_eq!(
            after.first_wins(puzzle) > 0,
            after.count(puzzle, |one| one["state"] == WON) > 0
        );
        if is_old(result) {
            continue;
        }
        let is_seen = result["solution_seen"] == true;
        let may_be_seen = after.count(puzzle, |one| shows(one) && one != result) > 0;
        assert!(if is_seen { may_be_seen } else { before.count(puzzle, shows) == 0 }, "{result}");
        let is_unaided = result["state"] == WON
            && result["attempt"] == 1
            && result["hints_taken"] == 0
            && !is_seen;
        result.has(json!({
            "ranked": is_unaided && result["own_puzzle"] == false && result["play_time"].seconds() >= 100.0,
            "flawless": is_unaided && result["mistakes"] == 0,
        }));
    }
}

fn check_won_dailies_stay_closed(before: &Record, after: &Record) {
    let is_active = |game: &&Value| game["state"] == "GAME_STATE_ACTIVE";
    for game in after.games.iter().filter(is_active).filter(|game| game["daily"].is_object()) {
        let was_won = before.count(&game["puzzle"]["id"], |one| one["state"] == WON) > 0;
        assert!(
            !was_won || before.games.iter().filter(is_active).any(|old| old["id"] == game["id"]),
            "{game}"
        );
    }
}

async fn check_stats(api: &Client, player: &str, record: &Record) {
    let (counted, added) = (record.counted(), record.adjusted("add_stats"));
    let sum = |field: &str| added.iter().map(|one| one[field].number()).sum::<usize>();
    let count =
        |field: &str, value: Value| counted.iter().filter(|one| one[field] == value).count();
    let games = BTreeSet::from_iter(counted.iter().map(|one| one["game_id"].text()));
    let ranked = counted.iter().filter(|one| one["ranked"] == true);
    let mut times = Vec::from_iter(ranked.map(|one| one["play_time"].seconds() as usize * 1000));
    let best = times.iter().min().copied();
    times.extend(vec![250_000; sum("won")]);

    let stats = api.stats(player).await;
    let level = &stats["levels"][0];
    let number = |field: &str| level[field].as_u64().unwrap_or(0) as usize;
    let milliseconds =
        |time: &Value| time.is_string().then(|| (time.seconds() * 1000.0).round() as usize);
    assert_eq!(
        ["played", "won", "flawless"].map(number),
        [
            games.len() + sum("played"),
            count("state", WON.into()) + sum("won"),
            count("flawless", true.into()) + sum("flawless")
        ]
    );
    assert_eq!(milliseconds(&level["best_time"]), best);
    assert_eq!(
        milliseconds(&level["mean_time"]),
        times.iter().sum::<usize>().checked_div(times.len())
    );

    let is_on_time = |one: &Value| {
        let [finish, noon] = [one["finish_time"].text(), &noon(&one["daily"])]
            .map(|it| it.parse::<Timestamp>().unwrap());
        finish < noon + SignedDuration::from_hours(24)
    };
    let wins = counted.iter().filter(|one| one["daily"].is_object() && one["state"] == WON);
    let wins = wins.filter(|one| one["solution_seen"] == false && is_on_time(one));
    let dates = wins.map(|one| &one["daily"]["date"]).chain(record.adjusted("streak_dates"));
    let mut runs = BTreeMap::new();
    for date in
        BTreeSet::from_iter(dates.map(|date| date.text().parse::<jiff::civil::Date>().unwrap()))
    {
        runs.insert(date, runs.get(&date.yesterday().unwrap()).unwrap_or(&0) + 1);
    }
    stats.has(json!({ "best_streak": runs.values().max().unwrap_or(&0) }));
}
