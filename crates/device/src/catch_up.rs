//! Taking over a game that has changed on the server.

use ninefold_core::Game;
use ninefold_proto::device::v1::CatchUp;
use ninefold_proto::v1;
use ninefold_proto::v1::logged_move::Event;
use ninefold_wire::{Error, Reason, Result, read, write};

use crate::local::LocalGame;

impl LocalGame {
    /// The undo steps and the positions of hints are in no reply, so the log is played again. The
    /// outcome must be the server's game.
    pub(crate) fn of_server(CatchUp { game, log }: &CatchUp) -> Result<Self> {
        let theirs = game.as_ref().ok_or_else(|| Error::required("game"))?;
        let mut local =
            Self::start(theirs.puzzle.clone(), theirs.options).map_err(|error| error.at("game"))?;
        local.outbox.belong_to("game.id", theirs.id.clone())?;
        local.outbox.logged = read::etag(&theirs.etag).map_err(|error| error.at("game"))?;
        let (logged, game) = (local.outbox.logged, &mut local.game);
        for (index, number) in (1..=logged).enumerate() {
            let lacking = || Error::invalid("log", format!("it lacks entry {number} of {logged}"));
            let entry = log.get(index).filter(|entry| entry.number == write::count(number));
            replay(game, entry.ok_or_else(lacking)?)
                .map_err(|error| error.at(&format!("log[{index}]")))?;
        }
        let played = read::play_time(theirs.play_time).map_err(|error| error.at("game"))?;
        game.set_play_time(played.unwrap_or_default());
        if essentials(&write::play(game)) != essentials(theirs) {
            let cause = "it does not lead to this game, so it is another's or has other rules";
            return Err(Error::new(Reason::LogMismatch, cause).at("log"));
        }
        Ok(local)
    }

    /// Makes the moves of `own` that the server never got.
    pub(crate) fn take_over(
        &mut self,
        own: &Self,
        log: &[v1::LoggedMove],
    ) -> Result<Vec<v1::MoveResult>> {
        let (ours, theirs) = (&own.outbox, &self.outbox);
        let is_same_puzzle =
            own.game.layout() == self.game.layout() && own.game.givens() == self.game.givens();
        if !is_same_puzzle || (ours.logged > 0 && ours.game_id != theirs.game_id) {
            return Err(Error::invalid("game", "the save is of another game"));
        }
        let since = log.get(ours.logged as usize..theirs.logged as usize);
        let since = since
            .ok_or_else(|| Error::invalid("game", "it is older than the save; get it again"))?;
        // A batch may have arrived, though its reply did not. Its etag fixes its place in the log.
        let is_logged = |(entry, made): &(&v1::LoggedMove, &v1::Move)| matches!(&entry.event, Some(Event::Move(logged)) if logged == *made);
        let arrived = since.iter().zip(&ours.unsent).take_while(is_logged).count();
        self.play(&ours.unsent[arrived..], None, None).map_err(|error| error.at("save"))
    }
}

fn replay(game: &mut Game, entry: &v1::LoggedMove) -> Result<()> {
    match &entry.event {
        Some(Event::Move(made)) => {
            game.play_timed(&[read::timed_move(game.layout().variant(), made)?])?;
        }
        Some(Event::HintTaken(_)) => _ = game.count_hint(),
        Some(Event::LifeGranted(_)) => _ = game.grant_life()?,
        Some(Event::HintGranted(_)) => _ = game.grant_hint()?,
        _ => return Err(Error::required("event")),
    }
    Ok(())
}

fn essentials(game: &v1::Game) -> impl PartialEq {
    (
        &game.board,
        &game.notes,
        game.state,
        game.mistakes,
        game.lives_left,
        game.hints_taken,
        game.hints_left,
    )
}
