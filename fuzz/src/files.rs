//! Any file is read to its end, and a record that is read can be written and read again.
#![no_main]

use ninefold_core::Variant;
use ninefold_formats::{Entry, Fields, Format, Reader, Writer};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let other = Variant::ALL[file.len() % Variant::ALL.len()];
    for record in Reader::new(file)
        .with_variant(Variant::Classic)
        .chain(Reader::new(file).with_variant(other))
    {
        let Ok(record) = record.map_err(|error| error.to_string()) else { continue };
        let (mut line, entry) =
            (Vec::new(), Entry::new(record.grid).with_layout(record.layout.clone()));
        Writer::new(&mut line, Format::Jsonl, Fields::Givens)
            .write(&entry)
            .expect("JSON Lines holds every variant");
        let again =
            Reader::new(&line[..]).with_variant(Variant::Classic).next().and_then(Result::ok);
        assert_eq!(
            again.map(|again| Entry::new(again.grid).with_layout(again.layout.clone())),
            Some(entry)
        );
    }
});
