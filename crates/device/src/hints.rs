//! Hints, counted as the server will count them.

use std::sync::LazyLock;

use ninefold_core::Move;
use ninefold_core::language::{Catalogue, Languages};
use ninefold_proto::device::v1::{self as device, TakeHint};
use ninefold_proto::v1;
use ninefold_wire::{Error, HintRenderer, Result, read, write};

use crate::local::LocalGame;

const MAX_CATALOGUES: usize = 8;
const CATALOGUE_BYTES: usize = 1 << 20;

static BUILT_IN: LazyLock<Languages> = LazyLock::new(Languages::default);

impl LocalGame {
    pub(crate) fn take_hint(&mut self, request: &TakeHint) -> Result<v1::Hint> {
        let own = own_languages(&request.catalogues)?;
        let languages = own.as_ref().unwrap_or_else(|| &BUILT_IN);
        let renderer =
            HintRenderer::read(languages, request.detail, &request.language, request.wording)?;
        read::play_time(request.play_time)?;
        // It is counted by the move that the server will get, so that the two cannot differ.
        let mut trial = self.game.clone();
        let hint = renderer.take_hint(&mut trial, request.one_step)?;
        if trial.hints_taken() > self.game.hints_taken() {
            self.play(&[write::one_move(Move::TakeHint.into())], request.play_time, None)?;
        }
        Ok(hint)
    }
}

fn own_languages(given: &[device::Catalogue]) -> Result<Option<Languages>> {
    if given.len() > MAX_CATALOGUES {
        return Err(Error::invalid("catalogues", format!("there may be at most {MAX_CATALOGUES}")));
    }
    let parse = |(index, one): (usize, &device::Catalogue)| {
        let field = format!("catalogues[{index}]");
        if one.text.len() > CATALOGUE_BYTES {
            return Err(Error::invalid(&field, "a catalogue may have at most 1 MiB"));
        }
        Catalogue::parse(&one.language, &one.text).map_err(|cause| Error::invalid(&field, cause))
    };
    let catalogues: Vec<_> = given.iter().enumerate().map(parse).collect::<Result<_>>()?;
    Ok((!catalogues.is_empty()).then(|| Languages::with(catalogues)))
}
