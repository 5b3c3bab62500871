//! The model against simulated play, whose truths are known.

use std::collections::{HashMap, HashSet};

use ninefold_core::Level;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Mean, Pace, Shelves, learn};

const PLAYERS: usize = 10_000;
const LEVELS: usize = Level::ALL.len();

#[derive(Clone, Copy)]
struct Win {
    player: usize,
    /// Its level is the remainder by the number of levels.
    puzzle: usize,
    time: f64,
    /// The truth, unless the player is a bot or an idler.
    pace: Option<f64>,
}

struct World {
    puzzles: Vec<f64>,
    wins: Vec<Win>,
}

#[derive(Default)]
struct Model {
    shelves: Shelves,
    puzzles: HashMap<usize, Mean>,
    paces: HashMap<usize, Pace>,
}

fn normal(rng: &mut Xoshiro256PlusPlus, deviation: f64) -> f64 {
    deviation * ((0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0)
}

fn mean(values: &[f64]) -> f64 {
    assert!(values.len() > 20, "there are only {} values", values.len());
    values.iter().sum::<f64>() / values.len() as f64
}

impl World {
    /// Players arrive over this many times the length of a hundred games. Each shelf's grades are
    /// off by a factor of its own, and each puzzle's by about a quarter more.
    fn new(seed: u64, puzzles_per_level: usize, arrivals: f64) -> Self {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let shelves = [0; LEVELS].map(|_| 0.3 + normal(rng, 0.15));
        let puzzle = |number| shelves[number % LEVELS] + normal(rng, 0.25);
        let puzzles = Vec::from_iter((0..LEVELS * puzzles_per_level).map(puzzle));
        let mut dated = Vec::new();
        for player in 0..PLAYERS {
            let (skill, practice) = (normal(rng, 0.45), rng.random_range(0.0..0.12));
            let (start, mut seen) = (arrivals * rng.random::<f64>(), HashSet::new());
            for game in 0..1 + (-25.0 * (1.0 - rng.random::<f64>()).ln()) as u32 {
                // It averages 0 over everyone's first twelve games.
                let pace = skill - practice * (f64::from(game).ln_1p() - 1.6);
                let level = (3.0 - pace / 0.3 + normal(rng, 1.0)).round().clamp(0.0, 6.0);
                let puzzle = LEVELS * rng.random_range(0..puzzles_per_level) + level as usize;
                let honest = puzzles[puzzle] + pace + normal(rng, 0.5);
                let (time, pace) = match player % 100 {
                    0 => (-1.5 - 0.4 * level, None),
                    1 => (honest + rng.random_range(0.5..3.5), None),
                    _ => (honest, Some(pace)),
                };
                let win = Win { player, puzzle, time, pace };
                dated.extend(seen.insert(puzzle).then_some((start + f64::from(game) / 100.0, win)));
            }
        }
        dated.sort_by(|one, other| one.0.total_cmp(&other.0));
        Self { puzzles, wins: dated.into_iter().map(|(_, win)| win).collect() }
    }

    /// Fits both parts to these wins at once, by least squares. It is told who the bots and idlers are.
    fn batch_fit(&self, wins: &[Win]) -> impl Fn(&Win) -> f64 + use<> {
        let (mut puzzles, mut paces) = (Vec::new(), vec![0.0; PLAYERS]);
        let fit = |size, prior: f64, rest: &dyn Fn(&Win) -> (usize, f64)| {
            let mut sums = vec![(0.0, prior); size];
            for (index, value) in wins.iter().filter(|win| win.pace.is_some()).map(rest) {
                sums[index] = (sums[index].0 + value, sums[index].1 + 1.0);
            }
            Vec::from_iter(sums.into_iter().map(|(sum, count)| sum / count))
        };
        for _ in 0..20 {
            puzzles =
                fit(self.puzzles.len(), 0.1, &|win| (win.puzzle, win.time - paces[win.player]));
            paces = fit(PLAYERS, 1.25, &|win| (win.player, win.time - puzzles[win.puzzle]));
        }
        move |win| puzzles[win.puzzle] + paces[win.player]
    }
}

impl Model {
    fn learn(&mut self, player: usize, puzzle: usize, time: f64) {
        let (own, pace) =
            (self.puzzles.entry(puzzle).or_default(), self.paces.entry(player).or_default());
        learn(&mut self.shelves, Level::ALL[puzzle % LEVELS], own, pace, time);
    }

    fn typical(&self, puzzle: usize) -> f64 {
        self.shelves[puzzle % LEVELS]
            .typical(self.puzzles.get(&puzzle).copied().unwrap_or_default())
    }

    fn pace(&self, player: usize) -> f64 {
        self.paces.get(&player).map_or(0.0, |pace| pace.time.value)
    }
}

/// Steady arrivals, everyone at once, and a few puzzles that all play.
fn worlds() -> [World; 3] {
    [World::new(1, 150, 2.5), World::new(2, 300, 0.0), World::new(3, 20, 2.5)]
}

#[test]
fn puzzles_and_paces_come_close_to_the_truth() {
    for world in worlds() {
        let (mut model, mut wins) = (Model::default(), vec![0; world.puzzles.len()]);
        let (mut puzzle_errors, mut pace_errors) = (Vec::new(), Vec::new());
        for &Win { player, puzzle, time, pace } in &world.wins {
            model.learn(player, puzzle, time);
            wins[puzzle] += 1;
            if wins[puzzle] == 50 {
                puzzle_errors.push((model.typical(puzzle) - world.puzzles[puzzle]).exp_m1().abs());
            }
            if let Some(truth) = pace.filter(|_| model.paces[&player].wins == 10) {
                pace_errors.push((model.pace(player) - truth).exp_m1().abs());
            }
        }
        // The hardest level's players take half the time of typical ones.
        let level_error = |level: usize| {
            let puzzles = (level..wins.len()).step_by(LEVELS).cycle().take(300);
            mean(&Vec::from_iter(puzzles.map(|one| model.typical(one) - world.puzzles[one])))
        };
        let (puzzles, paces) = (mean(&puzzle_errors), mean(&pace_errors));
        let tilt = level_error(LEVELS - 1) - level_error(0);
        println!(
            "errors: puzzles {puzzles:.3}, paces {paces:.3}, hardest against easiest {tilt:.3}"
        );
        assert!(puzzles < 0.12 && paces < 0.2 && tilt.abs() < 0.2);
    }
}

#[test]
fn each_players_last_win_is_predicted_nearly_as_well_as_by_a_batch_fit() {
    for world in worlds() {
        let (mut players, mut known, mut held_out) = (HashSet::new(), Vec::new(), Vec::new());
        for &win in world.wins.iter().rev() {
            let is_last = win.pace.is_some() && players.insert(win.player);
            if is_last { held_out.push(win) } else { known.push(win) }
        }
        let mut model = Model::default();
        known.iter().rev().for_each(|win| model.learn(win.player, win.puzzle, win.time));
        let error = |predict: &dyn Fn(&Win) -> f64| {
            mean(&Vec::from_iter(held_out.iter().map(|win| (predict(win) - win.time).powi(2))))
                .sqrt()
        };
        let online = error(&|win| model.typical(win.puzzle) + model.pace(win.player));
        let batch = error(&world.batch_fit(&known));
        println!("held-out error: online {online:.3}, batch {batch:.3}");
        assert!(online < 1.03 * batch);
    }
}

#[test]
fn one_player_hardly_moves_a_well_played_puzzle() {
    // A bot, a phone on a table, and one that is each of those on one level.
    let habits: [fn(usize) -> f64; 3] =
        [|_| -5.0, |_| 7.0, |puzzle| if puzzle % LEVELS == 0 { -5.0 } else { 7.0 }];
    for (habit, limit) in habits.into_iter().zip([0.03, 0.03, 0.1]) {
        let mut model = Model::default();
        (0..200).for_each(|player| model.learn(player, player % 2, 0.2));
        let before = model.typical(0);
        for puzzle in (0..5000).flat_map(|number| [LEVELS * number, LEVELS * number + 1]) {
            model.learn(200, puzzle, habit(puzzle));
        }
        let change = model.typical(0) - before;
        println!("one player moved it by {change:.3}");
        assert!(change.abs() < limit);
    }
}

#[test]
fn a_puzzle_that_only_experts_choose_does_not_look_easy() {
    let (mut model, chosen) = (Model::default(), LEVELS * 20);
    let pace = |player| if player % 4 == 0 { -0.9 } else { 0.3 };
    for (puzzle, player) in (0..20).flat_map(|puzzle| (0..200).map(move |player| (puzzle, player)))
    {
        model.learn(player, LEVELS * puzzle, pace(player));
    }
    (0..200).step_by(4).for_each(|expert| model.learn(expert, chosen, pace(expert)));
    assert!(model.typical(chosen).abs() < 0.15, "{}", model.typical(chosen));
}
