//! One step of bringing a game and the server together: what came of a call decides the next.

mod calls;
mod outcomes;
mod requests;

use ninefold_proto::device::v1::sync::Outcome;
use ninefold_proto::device::v1::{Failure, Response, Sync};
use ninefold_wire::{Code, Error, Reason, Result};

use self::calls::{Call, SyncCursor};
use crate::history;
use crate::local::LocalGame;
use crate::outbox::MAX_ID_BYTES;

/// One step.
struct Step<'a> {
    request: &'a Sync,
    /// `None` while a game is fetched for a device that has no save of it.
    local: Option<LocalGame>,
    /// For the next call.
    progress: SyncCursor,
}

/// What the app does next.
enum Next {
    Call(Box<Call>),
    Done,
    Fail(Failure),
}

impl From<Call> for Next {
    fn from(call: Call) -> Self {
        Self::Call(Box::new(call))
    }
}

pub(crate) fn sync(save: &[u8], request: &Sync) -> Result<Response> {
    if request.key.is_empty() || request.key.len() > MAX_ID_BYTES {
        return Err(Error::invalid("key", format!("it must have 1 to {MAX_ID_BYTES} bytes")));
    }
    let is_fetch = save.is_empty() && !request.game_id.is_empty();
    let local = (!is_fetch).then(|| LocalGame::load_unproven(save)).transpose()?;
    let mut step = Step { request, local, progress: SyncCursor::default() };
    let call = match step.next()? {
        Next::Fail(failure) => {
            return Ok(Response { failure: Some(failure), ..Response::default() });
        }
        Next::Done => None,
        Next::Call(call) => {
            step.progress.count(&call)?;
            step.progress.sync_position = step.sync_position();
            Some(call.write(&request.player_id, &step.progress))
        }
    };
    let response = Response { call, ..Response::default() };
    Ok(match step.local {
        Some(local) => local.reply(response),
        None => response,
    })
}

impl Step<'_> {
    fn next(&mut self) -> Result<Next> {
        let Some(call) = &self.request.call else {
            return Ok(self.plan(self.request.refresh));
        };
        let (call, progress) = Call::read(call)?;
        self.progress.creations = progress.creations;
        // Another loop over the same save has got further, so this outcome may be out of date.
        if progress.sync_position != self.sync_position() {
            return Ok(self.plan(self.request.refresh));
        }
        match self.request.outcome.as_ref().ok_or_else(|| Error::required("reply"))? {
            Outcome::Reply(bytes) => match outcomes::Reply::decode(&call, bytes) {
                Some(reply) => self.take_reply(reply, progress),
                // A hotel's login page, perhaps.
                None => self.retry(call, progress, "the reply is not the server's"),
            },
            Outcome::Failure(failure) if is_temporary(&failure.reason) => {
                self.retry(call, progress, &failure.message)
            }
            Outcome::Failure(failure) => self.take_refusal(&call, failure),
            _ => Err(Error::required("reply")),
        }
    }

    /// The call that the save itself asks for. With `must_fetch` it gets even a game that is synced.
    fn plan(&mut self, must_fetch: bool) -> Next {
        let named = &self.request.game_id;
        let Some(local) = &mut self.local else { return requests::get_game(named).into() };
        let outbox = &mut local.outbox;
        if outbox.game_id.is_empty() {
            // A puzzle that was only opened must not use up the player's first attempt.
            if !self.request.refresh
                && named.is_empty()
                && outbox.logged == 0
                && history::are_idle(&outbox.unsent)
            {
                return Next::Done;
            }
            return match !named.is_empty() && outbox.separations == 0 {
                true => requests::get_game(named).into(),
                false => requests::create_game(local, &self.request.key).into(),
            };
        }
        match outbox.is_confirmed.then(|| outbox.next_batch()) {
            Some(Some(batch)) => Call::MakeMoves(batch).into(),
            Some(None) if !must_fetch => Next::Done,
            _ => requests::get_game(&outbox.game_id).into(),
        }
    }

    fn retry(&mut self, call: Call, mut progress: SyncCursor, cause: &str) -> Result<Next> {
        if !progress.may_retry() {
            let cause = format!("the server has not answered; sync again later ({cause})");
            return Err(Error::new(Reason::ServerUnreachable, cause));
        }
        self.progress = progress;
        Ok(call.into())
    }

    fn sync_position(&self) -> String {
        let outbox = self.local.as_ref().map(|local| &local.outbox);
        outbox
            .map(|it| format!("{} {} {}", it.separations, it.logged, it.game_id))
            .unwrap_or_default()
    }
}

fn is_temporary(reason: &str) -> bool {
    let passes = |reason: Reason| {
        reason == Reason::RateLimited
            || matches!(reason.code(), Code::Unavailable | Code::DeadlineExceeded | Code::Internal)
    };
    reason.is_empty() || Reason::named(reason).is_some_and(passes)
}
