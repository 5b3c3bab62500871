//! The files of `ninefold player import`, whose reader is part of a program.
#![no_main]

#[path = "../../bins/cli/src/player/row.rs"]
mod row;
#[path = "../../bins/cli/src/player/rows.rs"]
mod rows;

/// Most inputs would fail on their first line without one of these.
const OPENINGS: [&str; 3] = [
    "",
    "player_id,level,won,best_time,streak_dates\n",
    "{\"player_id\": \"p\", \"level\": \"easy\", \"mean_time\": ",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(row::source(&String::from_utf8_lossy(bytes)));
    for opening in OPENINGS {
        let input = std::io::Cursor::new([opening.as_bytes(), bytes].concat());
        let Ok(rows) = rows::read(Box::new(input), Vec::new()) else { continue };
        for fields in rows.map_while(Result::ok).filter_map(|(_, fields)| fields.ok()) {
            let Ok(made) = row::adjustment(&fields, "import") else { continue };
            assert!(!made.player_id.is_empty() && made.streak_dates.is_sorted());
            assert!(made.add_stats.iter().all(|stats| stats.played >= 0 && stats.won >= 0));
        }
    }
});
