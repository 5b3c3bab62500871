//! The forms of the variants.

use ninefold_core::{Puzzle, Variant};
use ninefold_formats::{Reader, Record};

const SIX: &str = "..31.5....4...2..66..5...2....5.1...";

fn read(text: &str, variant: Variant) -> Vec<String> {
    told(Reader::new(text.as_bytes()).with_variant(variant))
}

fn told(reader: Reader<&[u8]>) -> Vec<String> {
    reader
        .map(|one| one.map_or_else(|error| error.to_string(), |one| one.grid.to_string()))
        .collect()
}

fn only(text: &str) -> Record {
    let records =
        Reader::new(text.as_bytes()).with_variant(Variant::Classic).collect::<Result<Vec<_>, _>>();
    let [record] = records.expect(text).try_into().expect("one record");
    record
}

/// Solo made these, so each has one solution if it is read rightly.
#[test]
fn solos_game_ids() {
    for (id, variant) in [
        ("3x3:a3d1_9a8_9b3_5_2e8a2_3d6_5a8c4c7c6c6a4_9d4_9a7e5_4_8b1_9a7_9d4a", Variant::Classic),
        ("2x2:a1d2b3d3a", Variant::Size4),
        ("2x3:b3_1a5d4c2b6_6b5c2d5a1_6b", Variant::Size6),
        (
            "4x4:c3b10_12c5a8_16_15h6_4_13_3_14b2_8c1b14a15a7a9_13a16_1_6_7e8_14_11b10_4_15c9_3c13a12a2a7_14_16a10d4_1a2a3_6b13_7f10c15e1_6c15a7b10a16_9a14b1a5c6_8e2c15f6_3b10_15a11a14_6d2a7_1_11a4a16a2c12_1c14_7_15b3_11_8e16_14_12_10a5_13a15a6a1b10c9_10b6_13_2_7_9h4_8_9a14c16_7b13c",
            Variant::Size16,
        ),
        ("3x3x:b2d9c7a3c4_1a6_8g1e5_6b3_7_9b2_4e7g3_8a1_3c2a5c5d9b", Variant::X),
        (
            "9j:k5_1c9a5_3b9_4c3a1a8_2b7b3a6a5b6b5_2a4a1c7_5b6_4a7c6_1k,ceb_ba____a____c__dade_c____gfabbaaaba__b__ab__a_b_bb___caacb_b",
            Variant::Jigsaw,
        ),
        (
            "3x3k:zzzc,_____aa_____a__a_____aa___a_a_a_aa_a___aa____ab_abca_ac___aa__ac______b______aaa___a______a__a_aaaa,15_17_6_14_13_11a11f13_4a12_7a5c11_13b16a8a4b3_11a13_11b12b10b17a15_10a12a12_17_4c21a7b12d20c18e",
            Variant::Killer,
        ),
    ] {
        let record = only(id);
        assert_eq!(record.layout.variant(), variant);
        assert!(Puzzle::with_layout(record.layout.clone(), record.grid).is_ok(), "{id}");
        assert_eq!(read(&id[..id.len() - 2], variant), ["line 1: this game id of Solo is damaged"]);
    }
}

/// With each row a region, 72 open lines come before the first wall: 25, 25 and 22.
#[test]
fn among_solos_walls_z_is_a_run_of_25() {
    let layout = only(&format!("9j:zzzc,zzv{}", "_".repeat(72))).layout;
    let rows = ('1'..='9').flat_map(|region| [region; 9]).collect();
    assert_eq!(layout.regions(), Some(rows));
}

#[test]
fn jsudokus_killers_and_our_own_replies() {
    let numbers = [3 * 256, 3 * 256, 17 * 256 + 2, 17 * 256 + 2].into_iter().chain(4..81);
    let cells: String = numbers.map(|number| format!("{number}:")).collect();
    let reply = r#"{"puzzles": [{"variant": "VARIANT_KILLER", "cages": [
        {"sum": 3, "cells": [{"row": 1, "column": 1}, {"row": 1, "column": 2}]}, {"sum": 17, "cells": [2, 3]}]}]}"#;
    let layout = only(&format!("3x3::k:{cells}")).layout;
    assert_eq!((layout.cages().len(), &layout), (2, &only(reply).layout));
    assert!(
        read(&format!("3x3:d:k:{cells}"), Variant::Classic)[0]
            .contains("\"3x3:d:k\" are not among")
    );
}

#[test]
fn lines_and_grids_of_other_sizes() {
    let rows: Vec<_> = (0..36).step_by(6).map(|at| &SIX[at..at + 6]).collect();
    let drawn =
        rows.iter().map(|row| format!("{} | {}\n", &row[..3], &row[3..])).collect::<Vec<_>>();
    let table = rows
        .iter()
        .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(",").replace('.', ""));
    for text in [
        format!("id,puzzle\n20260105,{}", SIX.replace('.', "0")),
        format!("Monday\n{}", rows.join("\n")),
        drawn.chunks(2).map(<[String]>::concat).collect::<Vec<_>>().join("----+----\n"),
        table.collect::<Vec<_>>().join("\n"),
        format!("{{\"rows\": {rows:?}}}"),
    ] {
        assert_eq!(read(&text, Variant::Size6), [SIX], "{text}");
    }
}

#[test]
fn a_larger_drawn_grid_gets_one_message_that_names_its_size() {
    let band = "1 . A B | . . 3 4 | C D . . | 5 G F .\n".repeat(4);
    let text = [&*band; 4].join("--------+---------+---------+--------\n");
    let message = "line 1: this grid has 16 rows of 16; for that size, give --variant 16x16";
    assert_eq!(read(&text, Variant::Classic), [message]);
}

#[test]
fn sixteen_symbols_are_read_if_they_are_plain_or_named() {
    let spelled = |symbols: &[String], empty: &str, between: &str| {
        let cell = |at: usize| {
            if at.is_multiple_of(3) { symbols[at * 7 / 3 % 16].as_str() } else { empty }
        };
        let row =
            |row: usize| (16 * row..16 * row + 16).map(cell).collect::<Vec<_>>().join(between);
        (0..16).map(row).collect::<Vec<_>>().join("\n")
    };
    let letters = |symbols: &str| symbols.chars().map(String::from).collect::<Vec<_>>();
    let (own, numbers) =
        (letters("123456789ABCDEFG"), (1..=16).map(|one| one.to_string()).collect::<Vec<_>>());
    let expected = [spelled(&own, ".", "").replace('\n', "")];
    for text in [
        expected[0].to_lowercase(),
        spelled(&own, "0", " "),
        spelled(&numbers, "0", " "),
        spelled(&numbers, "", ","),
    ] {
        assert_eq!(read(&text, Variant::Size16), expected, "{text}");
    }
    for alphabet in ["0123456789ABCDEF", "ABCDEFGHIJKLMNOP", "123456789ABCDEF0"] {
        let grid = spelled(&letters(alphabet), ".", "");
        for text in [grid.replace('\n', ""), grid] {
            assert!(read(&text, Variant::Size16)[0].contains("--alphabet"), "{text}");
            let reader = Reader::new(text.as_bytes()).with_variant(Variant::Size16);
            assert_eq!(
                told(reader.with_alphabet(alphabet.parse().expect("an alphabet"))),
                expected
            );
        }
    }
}
