//! The short texts that callers and operators give: grids, ids, cursors and database URLs.
#![no_main]

use std::fmt::Display;
use std::str::FromStr;

use ninefold_core::{Grid, Layout, PuzzleId, Variant};
use ninefold_formats::Alphabet;
use ninefold_store::{
    CollectionName, GameCursor, GameId, Location, PlayerId, ResultCursor, ShelfId, Variants,
};

/// What is read is written in a form that reads as the same.
fn reads_back<T: FromStr + Display>(text: &str) {
    let spelled = |text: &str| text.parse::<T>().ok().map(|value| value.to_string());
    if let Some(once) = spelled(text) {
        assert_eq!(spelled(&once), Some(once));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    reads_back::<Grid>(text);
    reads_back::<PuzzleId>(text);
    reads_back::<GameId>(text);
    reads_back::<CollectionName>(text);
    reads_back::<GameCursor>(text);
    reads_back::<ResultCursor>(text);
    reads_back::<ShelfId>(text);
    reads_back::<Variants>(text);
    drop(text.parse::<PlayerId>());
    let _ = text.parse::<Alphabet>();
    drop(Layout::with(Variant::Jigsaw, Some(text), &[]));
    for variant in Variant::ALL {
        let _ = Grid::parse(*variant, text);
    }
    Location::new(format!("postgres://{text}").as_ref()).to_string();
});
