//! `ninefold player`.

use crate::support::*;

fn player(server: &Server, arguments: &[&str], input: &str) -> Run {
    ninefold(&[&["player"], arguments, &["--server", &server.address]].concat(), input)
}

const CSV: &str = "player_id,variant,level,played,won,flawless,best_time,mean_time,streak_dates
007,,easy,10,8,2,1:40,412.5,2026-03-02 2026-03-01
007,killer,hard,,3,,0,,
007,,,,,,,,2026-03-03
";

#[tokio::test]
async fn every_form_of_a_file_imports_the_same_and_only_once() {
    let database = Database::filled(Store::Sqlite);
    let server = database.server(&[]);
    let counts =
        |added, known| format!("{added:8}  added\n{known:8}  imported before\n       0  refused\n");
    assert_eq!(player(&server, &["import", "-"], CSV).ok(), counts(3, 0));
    let stats = server.client().stats("007").await;
    stats.has(json!({ "best_streak": 3 }))["levels"][0]
        .has(json!({ "played": 10, "won": 8, "flawless": 2, "best_time": "100s", "mean_time": "412.500s" }));
    stats["levels"][1].has(json!({ "variant": "VARIANT_KILLER", "played": 3, "best_time": null }));

    let lines = [
        json!({ "playerId": "007", "streakDates": ["2026-03-03"] }),
        json!({ "player_id": "007", "variant": "VARIANT_KILLER", "level": "LEVEL_HARD", "won": 3.0, "best_time": null }),
        json!({ "player_id": "007", "level": "Easy", "played": 10, "won": "8", "flawless": 2, "best_time": "100s",
                "mean_time": 412.5, "streak_dates": ["2026-03-01", "2026-03-02"] }),
    ];
    let sheet =
        CSV.replace(',', ";").replace("player_id", "Player ID").replace('\n', ";\r\n;;\r\n");
    for same in [
        CSV.to_owned(),
        String::from_iter(lines.map(|line| format!("{line}\n\n"))),
        format!("\u{feff}{sheet}"),
        CSV.replace(',', "\t").replace("1:40", "0:01:40"),
        CSV.replace("2026-03-02 2026-03-01", "\"['2026-03-01', '2026-03-02']\""),
    ] {
        assert_eq!(player(&server, &["import", "-"], &same).ok(), counts(0, 3), "{same}");
    }
    let wider = CSV.replace('\n', ",Remarks\n").replace(",10,", ",1.0E+1,");
    assert_eq!(player(&server, &["import", "-", "--ignore=remarks"], &wider).ok(), counts(0, 3));
    assert_eq!(server.client().stats("007").await, stats);
    assert_eq!(player(&server, &["import", "-", "--source=web"], CSV).ok(), counts(3, 0));
}

#[tokio::test]
async fn bad_rows_are_named_by_line_and_the_others_go_in() {
    let database = Database::filled(Store::Sqlite);
    let server = database.server(&[]);
    let rows = [
        ("a,easy,5,4,,", ""),
        ("a,easy,5,4,,", "line 2 has this player's level already"),
        ("b,easy,1,2,,", "won: 2 is above played"),
        ("c,simple,1,1,,", "level: "),
        ("d,easy,1.000,1,,", "played: \"1.000\" is not a whole number"),
        ("e,easy,1,1,1:75,", "best_time: \"1:75\" is not seconds"),
        ("f,,,,,01/02/2026", "streak_dates: \"01/02/2026\" is not a date"),
        ("g,,,,,9000-01-01", "streak_dates[0]: 9000-01-01 has not begun"),
        ("\"h,easy,1,1,,", "a quote is not closed"),
        (",easy,1,1,,", "player_id: it is required"),
        ("i,,1,1,,", "level: it is required"),
        ("j,,,,,", "it has no statistics and no dates"),
        ("k,,,,,2026-01-01,2026-01-02", "it has 7 fields"),
        ("l,easy,1,1", "it has 4 fields"),
        ("1.23457E+11,easy,1,1,,", "player_id: a spreadsheet has rounded it"),
        ("z,easy,1,1,,", ""),
    ];
    let file = format!(
        "player_id,level,played,won,best_time,streak_dates\n{}",
        rows.map(|row| row.0).join("\n")
    );
    let run = player(&server, &["import", "-"], &file).fails_with("14 of 16 rows refused");
    for (line, (_, cause)) in (2..).zip(rows) {
        assert_eq!(
            run.err.contains(&format!("line {line}: {cause}")),
            !cause.is_empty(),
            "{line}: {run:#?}"
        );
    }
    server.client().stats("a").await["levels"][0].has(json!({ "played": 5 }));
    server.client().stats("z").await["levels"][0].has(json!({ "won": 1 }));

    let latin = database.path("latin.csv");
    std::fs::write(&latin, b"player_id,level,won\nZo\xeb,easy,1\nZoe,easy,1\n").unwrap();
    player(&server, &["import", &latin], "").fails_with("line 2: it is not UTF-8");
    server.client().stats("Zoe").await["levels"][0].has(json!({ "won": 1 }));
    for (file, cause) in [
        ("", "no rows"),
        ("player_id,level,won\na,easy,9", "line 2: this player's level has been imported already"),
        (
            "player_id,wins\na,1",
            "line 1: the first line must name the columns, and \"wins\" is not one of",
        ),
        ("level,won\neasy,1", "no column player_id"),
        ("[{}]", "one object on each line"),
        ("{\"player_id\": 1e30, \"won\": 1}", "line 1: player_id: it must be text"),
        (&format!("player_id,won\n{}", "x\n".repeat(5000)), "further bad rows are only counted"),
    ] {
        assert!(
            player(&server, &["import", "-"], file).fails_with(cause).err.lines().count() < 1010
        );
    }
}

#[tokio::test]
async fn support_sees_a_players_whole_record() {
    let database = Database::filled(Store::Sqlite);
    let server = database.server(&[]);
    let (api, today) = (&server.client(), daily(0, "LEVEL_EASY"));
    let (won, date) =
        (Game::create(api, "007", json!({ "daily": today })).await, today["date"].text());
    won.win(3725).await;
    let active = Game::start(api, "007", json!({})).await;
    player(&server, &["import", "-", "--source=old app"], CSV).ok();
    let show = |flags: &[&str]| {
        let text = player(&server, &[&["show", "007"], flags].concat(), "").ok();
        Vec::from_iter(text.split_whitespace()).join(" ")
    };
    let shown = show(&[]);
    for part in [
        "Streak: 1 now, 3 at best",
        "easy 11 9 3 1:40 13:00",
        &format!("{date} easy won 1 1:02:05 counts"),
        &format!("easy 1 0:00 {}", active.created["id"].text()),
        &format!(
            "daily of {date}, first win, ranked, timed by device {}",
            won.result().await["id"].text()
        ),
        "easy: won 8 of 10; 2 dates from 2026-03-01 to 2026-03-02 old app",
    ] {
        assert!(shown.contains(part), "no {part:?} in {shown}");
    }
    assert!(show(&["--month=2026-03"]).contains("2026-03-03 - adjusted"));
    player(&server, &["show", "008"], "").fails_with("has no games, results or adjustments");
}
