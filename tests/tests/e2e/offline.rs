//! Random games on the device library, which the server must replay to the same result.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use ninefold_core::{Candidate, Checking, Move, NotesMode, Puzzle, Variant};
use ninefold_proto::device::v1::request::Action;
use ninefold_proto::device::v1::{MakeMoves, TakeHint};
use ninefold_proto::v1;
use ninefold_proto::v1::game_options::{HintLimit, LifeLimit};
use ninefold_wire::{Numbered, read, write};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use crate::support::*;

on_each_store!(random_games_reach_the_server_as_they_were_played);

async fn random_games_reach_the_server_as_they_were_played(store: Store) {
    let world =
        World::with(store, &[], &["--variants=all", "--target=2", "--daily-days-back=0"]).await;
    let channels = &world.api.channels;
    let seeds = if store == Store::Sqlite { 0..1000 } else { 1000..1100 };
    let play = |seed: u64| {
        tokio::spawn(play_a_game(
            Games::new(channels[seed as usize % channels.len()].clone()),
            seed,
        ))
    };
    let endings: Vec<_> =
        stream::iter(seeds).map(play).buffer_unordered(4).map(Result::unwrap).collect().await;
    for state in
        [v1::GameState::Active, v1::GameState::Won, v1::GameState::Lost, v1::GameState::Resigned]
    {
        assert!(endings.contains(&state), "no game ended as {state:?}");
    }
}

fn random_request(rng: &mut Rng, player: &str) -> v1::CreateGameRequest {
    let variant = Variant::ALL.choose(rng).unwrap();
    let level = variant.levels().iter().take(5).choose(rng).unwrap().number();
    let options = v1::GameOptions {
        life_limit: *[None, Some(LifeLimit::UnlimitedLives(true))].choose(rng).unwrap(),
        hint_limit: *[None, Some(HintLimit::MaxHints(2))].choose(rng).unwrap(),
        notes_mode: [NotesMode::PencilMarks, NotesMode::Possibilities]
            .choose(rng)
            .unwrap()
            .number(),
        tidy_notes: rng.random(),
        idle_timeout: write::duration(Duration::from_secs(30)).filter(|_| rng.random()),
        checking: [Checking::On, Checking::Off].choose(rng).unwrap().number(),
    };
    let (source, variant) = (Some(v1::create_game_request::Source::Level(level)), variant.number());
    v1::CreateGameRequest {
        player_id: player.into(),
        source,
        variant,
        options: Some(options),
        ..Default::default()
    }
}

fn open_entries(puzzle: &Puzzle) -> impl Iterator<Item = Candidate> {
    puzzle.solution().entries().filter(|entry| puzzle.givens().get(entry.cell).is_none())
}

fn random_move(rng: &mut Rng, puzzle: &Puzzle) -> v1::Move {
    let (right, variant) = (open_entries(puzzle).choose(rng).unwrap(), puzzle.layout().variant());
    let (cell, digit) = (right.cell, variant.digits().choose(rng).unwrap());
    let moves = [
        (Move::Place(right), 60),
        (Move::Place(Candidate { cell, digit }), 10),
        (Move::Strike(Candidate { cell, digit }), 10),
        (Move::SetNotes(cell, variant.digits().filter(|_| rng.random()).collect()), 15),
        (Move::Erase(cell), 5),
        (Move::FillNotes, 5),
        (Move::Undo, 20),
        (Move::Redo, 15),
        (Move::Check, 5),
        (Move::Reveal(cell), 3),
        (Move::Restart, 2),
        (Move::Pause, 4),
        (Move::Resume, 4),
        (Move::Resign, 1),
    ];
    write::one_move(moves.choose_weighted(rng, |one| one.1).unwrap().0.into())
}

/// A move or a hint, by a timer that sometimes runs backward.
fn tap(rng: &mut Rng, phone: &mut Phone, puzzle: &Puzzle, turn: u64) {
    let time = Duration::from_micros(turn * 3_000_000 + rng.random_range(0..5_000_000));
    let play_time = write::duration(time).filter(|_| rng.random_ratio(9, 10));
    let action = if rng.random_ratio(1, 10) {
        Action::TakeHint(TakeHint { one_step: rng.random(), play_time, ..TakeHint::default() })
    } else {
        let time = Some((std::time::UNIX_EPOCH + time).into()).filter(|_| rng.random());
        Action::MakeMoves(MakeMoves { moves: vec![random_move(rng, puzzle)], play_time, time })
    };
    if let Err(failure) = phone.call(action) {
        let expected = ["WRONG_NOTES_MODE", "NO_HINTS_LEFT", "GAME_OVER"];
        assert!(expected.contains(&&*failure.reason), "{failure:?}");
    }
}

async fn play_a_game(mut server: Games, seed: u64) -> v1::GameState {
    let (rng, player) = (&mut Rng::seed_from_u64(seed), &format!("p{seed}"));
    let game =
        server.create_game(random_request(rng, player)).await.unwrap().into_inner().game.unwrap();
    let (mut phone, puzzle) =
        (Phone::start(&game), read::puzzle(game.puzzle.as_ref().unwrap()).unwrap());
    for turn in 0..rng.random_range(1..60) {
        tap(rng, &mut phone, &puzzle, turn);
        let before = phone.clone();
        let Some(batch) = rng.random_ratio(1, 10).then(|| phone.batch(player, &game.id)).flatten()
        else {
            continue;
        };
        let results = server.make_moves(batch.clone()).await.unwrap().into_inner().results;
        match rng.random_range(0..4) {
            // The reply is lost, so the batch is sent again after more taps.
            0 => {}
            1 => {
                assert_eq!(
                    server.make_moves(batch.clone()).await.unwrap().into_inner().results,
                    results
                );
                assert_eq!(phone.acknowledge(&batch), phone.acknowledge(&batch));
            }
            // The app dies before it has kept the save that knows of the batch.
            2 => {
                phone = before;
                tap(rng, &mut phone, &puzzle, turn);
                phone.ok(Action::CatchUp(as_on_server(&mut server, player, &game.id).await));
            }
            _ => _ = phone.acknowledge(&batch),
        }
    }
    if rng.random_ratio(1, 4) {
        let entries = open_entries(&puzzle).map(|entry| write::one_move(Move::Place(entry).into()));
        phone.play(&entries.collect::<Vec<_>>());
    }
    let played = phone.game();
    phone.send(&mut server, player, &game.id).await;
    assert_eq!(phone.game(), played);
    played.state()
}
