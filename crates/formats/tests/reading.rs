//! Files, as data fed to one helper.

use ninefold_core::Grid;
use ninefold_formats::{Entry, Fields, Format, Reader, Writer};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const A: &str = ".6.51.7...1.......34.89....8.2....4.9..7...6.......5....4.6.9.3..3...8.17.......4";
/// Its first and fifth rows are empty.
const B: &str = "..............3.85..1.2.......5.7............9.......5......73..2.1........4...9.";

fn solution() -> String {
    ninefold_core::Puzzle::new(A.parse().expect("a grid")).expect("a puzzle").solution().to_string()
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let records = Reader::new(bytes.as_ref());
    records
        .map(|one| one.map_or_else(|error| error.to_string(), |one| one.grid.to_string()))
        .collect()
}

/// Each expected item is a grid, or the start of a message.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2], bom: &str| {
        format!("{bom}{text}").encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>()
    };
    for bytes in [
        Vec::from(text),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}\n\n").into(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
    ] {
        let found = read(bytes);
        let agrees =
            found.iter().zip(expected).all(|(found, expected)| found.starts_with(expected));
        assert!(agrees && found.len() == expected.len(), "{text}\ngave {found:#?}");
    }
}

/// Nine lines, with `between` between cells and `empty` in the empty ones.
fn rows(puzzle: &str, between: &str, empty: &str) -> Vec<String> {
    let cell = |c: &u8| if *c == b'.' { empty.to_owned() } else { char::from(*c).to_string() };
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(between) + "\n";
    puzzle.as_bytes().chunks(9).map(row).collect()
}

fn banded(rows: &[String], border: &str) -> String {
    rows.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(border)
}

#[test]
fn one_line_forms() {
    let (zeros, solution) = (A.replace('.', "0"), solution());
    for empty in ["0", "_", "-", "*"] {
        check(&format!("{}\n\n{B}", A.replace('.', empty)), &[A, B]);
    }
    check(&format!("# mine\n// {B}\n00015097c6c3 {zeros}  7.2\n#2 {B} # hard"), &[A, B]);
    check(&format!("Puzzle 1\n{A}\nPuzzle 2\n{B} ED=9.0/1.2/1.2"), &[A, B]);
    check(&format!("My pack\nsolution;Puzzle\n\"{solution}\";=\"{zeros}\""), &[A]);
    check(&format!("Rätsel\tLösung\n{A}\t{solution}"), &[A]);
    check(&format!("id,note,puzzle\n1,\"two\nlines\",{A}\n2,,{B}"), &[A, B]);
    check(&format!("{{\"solution\":\"{solution}\",\"puzzle\":\"{A}\"}}"), &[A]);
    check(&solution, &[&solution]);
    check(&format!("{}\n{A}\n########", "-".repeat(81)), &[A]);
    check(&format!("```text\nPuzzle: {A}\nSolution: {solution}\n```"), &[A]);
    for (between, empty) in [(" ", "0"), (",", ""), ("\t", "")] {
        check(
            &rows(A, between, empty)
                .iter()
                .map(|row| row.replace('\n', ""))
                .collect::<Vec<_>>()
                .join(between),
            &[A],
        );
    }
    check(&rows(A, "", ".").concat().trim().replace('\n', "/"), &[A]);
}

#[test]
fn nine_line_forms() {
    for (between, empty) in
        [("", "."), ("", "-"), (" ", "_"), ("|", "*"), (",", ""), (";", "0"), ("\t", "")]
    {
        let (a, b) = (rows(A, between, empty), rows(B, between, empty));
        for gap in ["", "\n", "Grid 02\n", "#Ctitle\n", "2.\n", "=====\n"] {
            check(&format!("{}{gap}{}", a.concat(), b.concat()), &[A, B]);
        }
        for border in ["\n", "---+---+---\n", "------|------|------\n", "├───┼───┼───┤\n"]
        {
            check(&format!("{}\n{}", banded(&b, border), banded(&a, border)), &[B, A]);
        }
        check(&format!("{}\n{}", b.join("\n"), a.join("\n")), &[B, A]);
    }
    check(&[A, B, A].map(|one| rows(one, ",", "").concat()).join(",,,,,,,,\n"), &[A, B, A]);
    check(&rows(A, ",", "").concat().replace('6', "6.0"), &[A]);
    let a = rows(A, "", ".");
    check(&banded(&a, "---------\n"), &[A]);
    check(&format!("[Puzzle]\n{}[State]\n{}", a.concat(), rows(B, "", ".").concat()), &[A]);
    check(&format!("*---------*\n{}*---------*\n\nI001\nE450023", a.concat()), &[A]);
    for header in ["c1,c2,c3,c4,c5,c6,c7,c8,c9", "0,1,2,3,4,5,6,7,8"] {
        check(&format!("{header}\n{}", rows(A, ",", "").concat()), &[A]);
    }
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on() {
    let solution = solution();
    for (bad, message) in [
        (A[1..].to_owned(), "line 2: a puzzle has 81 cells, and this has 80"),
        (format!("{A}1"), "line 2: a puzzle has 81 cells, and this has 82"),
        (format!("{},{solution}", &A[1..]), "line 2: a puzzle has 81 cells, and this has 80"),
        ("12345678".to_owned(), "line 2: a puzzle has 81 cells, and this has 8"),
        (A.replacen('8', "x", 1), "line 2: 'x' is no cell"),
        (A.replacen('8', "%", 1), "line 2: '%' is no cell"),
        (A.replace('.', "x"), "line 2: 'x' is no cell"),
        (
            format!("4.3E+78,{solution}"),
            "line 2: a spreadsheet turned the puzzle into the number 4.3E+78",
        ),
        (format!("{A} {B}"), "line 2: there are several"),
        (format!("[{{\"puzzle\":\"{A}\"}}]"), "line 2: this is a JSON document"),
        (format!("#VALUE!,{solution}"), "line 2: a spreadsheet wrote the error #VALUE!"),
        (format!("########;{solution}"), "line 2: a spreadsheet wrote the error ###"),
        (
            "3.0865e79".to_owned(),
            "line 2: a spreadsheet turned the puzzle into the number 3.0865e79",
        ),
        (format!("NaN,{solution}"), "line 2: this record has a solution and no"),
        (format!("{},{B}", &A[1..]), "line 2: a puzzle has 81 cells, and this has 80"),
        (format!(":0000:x:+2{}:::", &A[1..]), "line 2: the digits after + are a player's"),
        ("not a puzzle".to_owned(), "line 2: there is no puzzle"),
        ("{\"puzzle\":4}".to_owned(), "line 2: this is no JSON object"),
        ("9".repeat(5 << 20), "line 2: the line is longer"),
    ] {
        check(&format!("{A}\n{bad}\n{B}"), &[A, message, B]);
    }
    check(&format!("puzzle,solution\n,{solution}"), &["line 2: this record has a solution and no"]);
    assert_eq!(read([0x1f, 0x8b, 8, 0, b'\n', 1]).len(), 1);
}

#[test]
fn a_bad_grid_borrows_no_row_from_the_next() {
    let (a, b) = (rows(A, "", "."), rows(B, "", ".").concat());
    check(
        &format!("{}\n{b}", a[1..].concat()),
        &["line 1: a grid has 9 rows, and the lines from here make 8", B],
    );
    check(&format!("{}\n{b}", banded(&a[..8], "\n")), &["line 1: a grid has 9 rows", B]);
    check(&format!("{}{}\n{b}", a[0], a.concat()), &["line 1: a grid has 9 rows", B]);
    check(
        &format!("{}{b}", a[1..].concat()),
        &["line 1: a grid has 9 rows, and the lines from here make 17"],
    );
    check(
        &format!("{}{b}", a.concat().replacen("34.", "34", 1)),
        &["line 3: a grid's row has 9 cells", B],
    );
    check(
        &"| 1 78 38 | 2 49 6 | 47 39 5 |\n".repeat(9),
        &["line 1: this is a grid of pencil marks"],
    );
}

#[test]
fn opensudoku() {
    let start = format!(
        "<?xml version=\"1.0\"?>\n<opensudoku>\n<game data=\"{}\"/>\n",
        A.replace('.', "0")
    );
    let whole = format!(
        "{start}<!-- <game data=\"1\"/>\n --><game\n data='12'/>\n<game data='{B}'></game></opensudoku>"
    );
    assert_eq!(read(whole), [A, "line 5: a puzzle has 81 cells, and this has 2", B]);
    assert_eq!(read(start), [A, "line 4: cannot read the XML: the file is cut short"]);
    assert_eq!(read("<html/>"), ["line 1: cannot read the XML: it has no OpenSudoku <game>"]);
}

#[test]
fn what_is_written_reads_back() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut random = |_| {
        let empty = rng.random_range(0..40);
        let cell =
            |_| char::from(*b"123456789".get(rng.random_range(0..9 + empty)).unwrap_or(&b'.'));
        (0..81).map(cell).collect::<String>()
    };
    let grids: Vec<String> = (0..1500).map(&mut random).collect();
    for &format in Format::ALL {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes, format, Fields::Givens);
        grids
            .iter()
            .for_each(|grid| writer.write(&Entry::new(grid.parse::<Grid>().unwrap())).unwrap());
        assert_eq!(read(bytes), grids, "{format}");
    }
    assert_eq!(read(grids.iter().flat_map(|grid| rows(grid, "", "0")).collect::<String>()), grids);
}

/// Set `FUZZ_ROUNDS` for a longer search.
#[test]
fn mangled_files_never_panic_and_report_real_lines() {
    let seeds = [
        format!("id,puzzle,solution\n\"1\",{A},{}\n2,4,3E+78\n#3 {B}", solution()),
        format!(
            "Grid é\n{}[State]\n{}",
            banded(&rows(A, " ", "-"), "---|---|---\n"),
            rows(B, ",", "").concat()
        ),
        format!("<opensudoku><game data=\"{A}\"/></opensudoku>"),
        format!("{{\"puzzle\":\"{A}\"}}\n"),
    ];
    let pieces = ["\n", "\r", "\"", ",", "\t", "#", "E+", "é", "─", "-", "<", "{", "\0", "0", " "];
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(5_000, |rounds| rounds.parse().unwrap());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for round in 0..rounds {
        let mut bytes = seeds[round % seeds.len()].clone().into_bytes();
        for _ in 0..rng.random_range(1..12) {
            let start = rng.random_range(0..=bytes.len());
            let end = bytes.len().min(start + rng.random_range(0..4usize).pow(3));
            match pieces.get(rng.random_range(0..pieces.len() + 2)) {
                Some(piece) => drop(bytes.splice(start..end, piece.bytes())),
                None => bytes.insert(start, rng.random()),
            }
        }
        let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
        for item in Reader::new(&bytes[..]) {
            let line = item.map_or_else(|error| error.line(), |record| record.line);
            assert!((1..=lines).contains(&line), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}
