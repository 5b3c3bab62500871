//! The tours at the top of release 2's three libraries. The one change is the `.clone()`.

#[test]
fn core() -> Result<(), Box<dyn std::error::Error>> {
    use ninefold_core::{Candidate, Cell, Digit, Grid, HintDetail, Level, Puzzle};

    let givens: Grid =
        ".6.51.7...1.......34.89....8.2....4.9..7...6.......5....4.6.9.3..3...8.17.......4"
            .parse()?;
    let puzzle = Puzzle::new(givens)?;

    let grade = puzzle.grade();
    assert_eq!(grade.level, Level::Easy);
    assert_eq!(grade.se_rating.unwrap().to_string(), "2.0");

    // A digit is wrong if the solution differs, even when it clashes with nothing.
    let (cell, digit) = (Cell::new(1, 3).unwrap(), Digit::new(8).unwrap());
    let check = puzzle.check_move(&givens, Candidate { cell, digit })?;
    assert!(!check.correct && check.conflicts.is_empty());

    let hint = puzzle.hint(&givens)?;
    assert_eq!(hint.text(HintDetail::Full), "In box 3, 4 has only one place left, so r2c7 is 4.");
    Ok(())
}

#[test]
fn generator() -> Result<(), Box<dyn std::error::Error>> {
    use ninefold_core::Level;
    use ninefold_generator::{Cancel, Generator, Recipe, Symmetry};

    let recipe = Recipe::new(Level::Hard, 42).with_symmetry(Symmetry::Diagonal);
    let puzzles = Generator::new(2.try_into()?)?.generate(&recipe, 0..10, &Cancel::new());

    assert_eq!(puzzles.len(), 10);
    assert!(puzzles.iter().all(|made| made.grade.level == Level::Hard));
    assert_eq!(recipe.puzzle(3, &Cancel::new()), Some(puzzles[3].clone()));
    Ok(())
}

#[test]
fn formats() -> Result<(), Box<dyn std::error::Error>> {
    use ninefold_formats::{Entry, Fields, Format, Reader, Writer};

    let file = "id;puzzle\n\
        1;060510700010000000340890000802000040900700060000005000004060903003000801700000004\n\
        2;4.3E+78\n";
    let mut reader = Reader::new(file.as_bytes());

    let record = reader.next().unwrap()?;
    assert_eq!(record.line, 2);
    assert!(reader.next().unwrap().unwrap_err().to_string().starts_with("line 3: a spreadsheet"));

    let mut text = Vec::new();
    Writer::new(&mut text, Format::Grid, Fields::Givens).write(&Entry::new(record.grid))?;
    assert!(text.starts_with(b". 6 . | 5 1 . | 7 . .\n"));
    Ok(())
}
