//! Whatever catalogue is accepted puts a hint into words.
#![no_main]

use std::sync::LazyLock;

use ninefold_core::language::{Catalogue, Languages, Wording};
use ninefold_core::{HintDetail, Sentence};

static SENTENCES: LazyLock<Vec<Sentence>> = LazyLock::new(|| {
    let hint = ninefold_fuzz::games()[0].take_hint().expect("the game has hints left");
    [HintDetail::Location, HintDetail::Full].map(|detail| hint.sentences(detail)).concat()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Every hint has this message, so the input begins as its text.
    let Ok(catalogue) = Catalogue::parse("pl", &format!("look = {text}")) else { return };
    Languages::with([catalogue]).get("pl").text(&SENTENCES, Wording::Names);
});
