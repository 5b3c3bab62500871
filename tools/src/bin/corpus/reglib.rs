//! HoDoKu's regression library: positions, each with what one technique must find there.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ninefold_core::Technique::{self, *};
use ninefold_core::inspect::{self, Analyzer, Finding};
use ninefold_core::{Candidate, Cell, Digit, Puzzle};

use crate::Report;

type Candidates = BTreeSet<Candidate>;

/// These chains have an almost locked set as a node, which is no technique of ours.
const WITH_ALS_NODES: [&str; 5] = ["0709-2", "0710-3", "0710-4", "0711-3", "0711-4"];

/// How a case's result must come about.
enum Expect {
    /// One step has it exactly.
    Pattern(&'static [Technique]),
    /// Several steps have it between them, as in a dual or a Siamese pattern.
    Together(&'static [Technique]),
    /// Steps of these techniques reach it, in as many rounds as it takes.
    Reached(&'static [Technique]),
}

fn expectation(code: &str) -> Option<Expect> {
    use Expect::*;
    const CHAINS: &[Technique] = &[XChain, XyChain, Aic];
    Some(match code {
        "0000" => Pattern(&[FullHouse]),
        "0002" => Pattern(&[HiddenSingleBox, HiddenSingleLine]),
        "0003" => Pattern(&[NakedSingle]),
        "0100" => Pattern(&[Pointing]),
        "0101" => Pattern(&[Claiming]),
        "0110" | "0200" => Together(&[NakedPair]),
        "0111" | "0201" => Together(&[NakedTriple]),
        "0202" => Pattern(&[NakedQuad]),
        "0210" => Pattern(&[HiddenPair]),
        "0211" => Pattern(&[HiddenTriple]),
        "0212" => Pattern(&[HiddenQuad]),
        "0300" => Pattern(&[XWing]),
        "0301" => Pattern(&[Swordfish]),
        "0302" => Pattern(&[Jellyfish]),
        "0310" | "0311" | "0312" => Pattern(&[FinnedFish]),
        "0320" | "0321" | "0322" => Pattern(&[SashimiFish]),
        "03111" | "03121" | "03211" | "03221" => Together(&[FinnedFish, SashimiFish]),
        "0400" => Pattern(&[Skyscraper]),
        "0401" => Pattern(&[TwoStringKite]),
        "0402" => Pattern(&[EmptyRectangle]),
        "0403" => Pattern(&[TurbotFish, Skyscraper, TwoStringKite]),
        "0404" => Together(&[TwoStringKite]),
        "0405" => Together(&[EmptyRectangle]),
        "0600" => Pattern(&[UniqueRectangle1]),
        "0601" => Pattern(&[UniqueRectangle2]),
        "0602" => Pattern(&[UniqueRectangle3]),
        "0603" => Pattern(&[UniqueRectangle4]),
        "0610" => Pattern(&[BugPlusOne]),
        "0800" => Pattern(&[XyWing]),
        "0801" => Pattern(&[XyzWing]),
        "0803" => Pattern(&[WWing]),
        "0701" => Reached(&[XChain]),
        "0702" | "0703" => Reached(&[XyChain]),
        "0706" | "0707" | "0708" => Reached(CHAINS),
        "0709" | "0710" | "0711" => Reached(&[XChain, XyChain, Aic, GroupedAic]),
        "0901" => Reached(&[AlsXz]),
        _ => return None,
    })
}

pub(crate) fn check(folder: &Path, report: &mut Report) -> Result<()> {
    let text = String::from_utf8_lossy(&std::fs::read(folder.join("reglib-1.3.txt"))?).into_owned();
    let (mut required, mut exempt) = ((0, Vec::new()), (0, Vec::new()));
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| line.starts_with(':')) {
        let [_, name, _, givens, deleted, eliminations, placements, ..] =
            line.split(':').collect::<Vec<_>>()[..]
        else {
            bail!("line {number} has too few fields")
        };
        let (code, variant) = name.split_once('-').unwrap_or((name, ""));
        let Some(expect) = expectation(code) else { continue };
        let puzzle = Puzzle::new(givens.replace('+', "").parse()?)?;
        let (deleted, placed) = (candidates(deleted)?, candidates(placements)?);
        let position = &mut *inspect::start(&puzzle);
        position.remove(&mut |one| deleted.contains(&one));
        let mut wanted = candidates(eliminations)?;
        wanted.extend(placed.iter().flat_map(|&entry| others_in_cell(position, entry)));
        let is_right = is_found(position, &expect, &wanted, &placed) != (variant == "x");
        let (cases, faults) =
            if WITH_ALS_NODES.contains(&name) { &mut exempt } else { &mut required };
        *cases += 1;
        faults.extend((!is_right).then(|| format!("line {number}: {name}")));
    }
    report.none_of(&required.1, required.0, "HoDoKu's cases of our techniques are found");
    println!("     {} of {} chains with ALS nodes are not reached", exempt.1.len(), exempt.0);
    Ok(())
}

/// Entries like `436`, which is 4 in r3c6.
fn candidates(list: &str) -> Result<Candidates> {
    let one = |entry: &str| match entry
        .bytes()
        .map(|byte| byte.wrapping_sub(b'0'))
        .collect::<Vec<_>>()[..]
    {
        [digit, row, column] => {
            Some(Candidate { cell: Cell::new(row, column)?, digit: Digit::new(digit)? })
        }
        _ => None,
    };
    list.split_whitespace()
        .map(|entry| one(entry).with_context(|| format!("{entry} is no candidate")))
        .collect()
}

/// A placement is compared as the elimination of these.
fn others_in_cell(position: &dyn Analyzer, entry: Candidate) -> Candidates {
    position.remaining().into_iter().filter(|&one| one.cell == entry.cell && one != entry).collect()
}

fn is_found(
    position: &mut dyn Analyzer,
    expect: &Expect,
    wanted: &Candidates,
    placed: &Candidates,
) -> bool {
    match *expect {
        Expect::Pattern(techniques) => steps(position, techniques).iter().any(|step| {
            placed.iter().all(|&entry| step.placement == Some(entry))
                && effect(position, step) == *wanted
        }),
        Expect::Together(techniques) => wanted.is_subset(&all_effects(position, techniques)),
        Expect::Reached(techniques) => loop {
            let gone = all_effects(position, techniques);
            position.remove(&mut |one| gone.contains(&one));
            let is_reached = !position.remaining().iter().any(|one| wanted.contains(one));
            if is_reached || gone.is_empty() {
                break is_reached;
            }
        },
    }
}

fn steps<'a>(position: &'a dyn Analyzer, techniques: &[Technique]) -> Vec<Finding<'a>> {
    techniques.iter().flat_map(|&technique| position.find(technique, usize::MAX)).collect()
}

fn effect(position: &dyn Analyzer, step: &Finding<'_>) -> Candidates {
    match step.placement {
        Some(entry) => others_in_cell(position, entry),
        None => step.eliminations.iter().copied().collect(),
    }
}

fn all_effects(position: &dyn Analyzer, techniques: &[Technique]) -> Candidates {
    steps(position, techniques).iter().flat_map(|step| effect(position, step)).collect()
}
