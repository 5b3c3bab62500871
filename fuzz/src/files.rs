//! Any file is read to its end, and a record that is read can be written and read again.
#![no_main]

use ninefold_core::variants::Variant;
use ninefold_formats::variants::{Entry, Reader};
use ninefold_formats::{Fields, Format, Writer};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let other = Variant::ALL[file.len() % Variant::ALL.len()];
    for record in Reader::new(file, Variant::Classic).chain(Reader::new(file, other)) {
        let Ok(record) = record.map_err(|error| error.to_string()) else { continue };
        let (mut line, entry) = (Vec::new(), Entry::new(record.layout(), record.givens()));
        Writer::new(&mut line, Format::Jsonl, Fields::Givens)
            .write_variant(&entry)
            .expect("JSON Lines holds every variant");
        let again = Reader::new(&line[..], Variant::Classic).next().and_then(Result::ok);
        assert_eq!(again.map(|again| Entry::new(again.layout(), again.givens())), Some(entry));
    }
});
