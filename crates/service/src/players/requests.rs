//! Holds a player's request to what players may ask, and makes it that player's.

use std::sync::Arc;

use ninefold_core::{Game, GameOptions};
use ninefold_proto::v1;
use ninefold_proto::v1::create_game_request::Source;
use ninefold_store::PlayerId;
use prost::Message;
use prost::encoding::{DecodeContext, decode_key, skip_field, string};
use prost_reflect::MethodDescriptor;

use super::limits::Allowance;
use super::rules;
use crate::error::{Error, Reason, Result};
use crate::roles;
use crate::wire::read;

/// The table of roles for one method, by the numbers of its request's fields.
pub(crate) struct PlayerFields {
    method: MethodDescriptor,
    open: Vec<u32>,
    player_id: Option<u32>,
    moves: Option<u32>,
}

impl PlayerFields {
    pub(crate) fn of(method: &MethodDescriptor) -> Arc<Self> {
        let request = method.input();
        let open =
            request.fields().filter(|it| roles::is_open_to_players(method.name(), it.name()));
        Arc::new(Self {
            method: method.clone(),
            open: open.map(|field| field.number()).collect(),
            player_id: request.get_field_by_name("player_id").map(|field| field.number()),
            moves: request.get_field_by_name("moves").map(|field| field.number()),
        })
    }

    fn refusal(&self, number: u32, cause: &str) -> Error {
        let field = self.method.input().get_field(number);
        Error::new(Reason::NotForPlayers, cause).at(field.as_ref().map_or("", |it| it.name()))
    }
}

/// The gate puts this on every request that comes with a player's token.
#[derive(Clone)]
pub(crate) struct PlayerCall {
    pub(crate) player: PlayerId,
    pub(crate) fields: Arc<PlayerFields>,
    pub(crate) easiest_rules: GameOptions,
    pub(crate) allowance: Arc<Allowance>,
}

/// What a request that has passed its checks holds.
struct Checked {
    /// The number of `player_id`, if that has been left out.
    left_out: Option<u32>,
    moves: u32,
}

/// The message that the handler gets. Its moves count toward the player's rate.
pub(crate) fn admit<T: Message>(request: tonic::Request<T>) -> Result<T> {
    let (_, extensions, mut message) = request.into_parts();
    if let Some(call) = extensions.get::<PlayerCall>() {
        // Encoded afresh, it has just the fields that are set, however the caller wrote it.
        let encoded = message.encode_to_vec();
        let Checked { left_out, moves } = call.check_fields(&encoded)?;
        if let Some(number) = left_out {
            let mut own_id = Vec::new();
            string::encode(number, &call.player.as_str().to_owned(), &mut own_id);
            message.merge(&*own_id).map_err(Error::internal)?;
        }
        call.allowance.add_moves(moves + call.check_new_game(&encoded)?);
    }
    Ok(message)
}

impl PlayerCall {
    /// Reflection would be plainer, but this is on the path of every move.
    fn check_fields(&self, mut request: &[u8]) -> Result<Checked> {
        let (fields, mut left_out, mut moves) = (&self.fields, self.fields.player_id, 0);
        while !request.is_empty() {
            let (number, kind) = decode_key(&mut request).map_err(Error::internal)?;
            if !fields.open.contains(&number) {
                return Err(fields.refusal(number, "a player's token may not set it"));
            } else if left_out.take_if(|id| *id == number).is_some() {
                let mut named = String::new();
                string::merge(kind, &mut named, &mut request, DecodeContext::default())
                    .map_err(Error::internal)?;
                if named != self.player.as_str() {
                    return Err(fields.refusal(number, "it is not the player of the token"));
                }
            } else {
                moves += u32::from(fields.moves == Some(number));
                skip_field(kind, number, &mut request, DecodeContext::default())
                    .map_err(Error::internal)?;
            }
        }
        Ok(Checked { left_out, moves: moves.min(read::MAX_MOVES as u32) })
    }

    /// Checks the rules of any game that the request starts, and returns how many moves that copies.
    fn check_new_game(&self, request: &[u8]) -> Result<u32> {
        if self.fields.method.name() != "CreateGame" {
            return Ok(0);
        }
        let request = v1::CreateGameRequest::decode(request).map_err(Error::internal)?;
        // A copy has the rules of a game that the player was allowed.
        if let Some(Source::CopyOf(game)) = request.source {
            return Ok(read::etag(&game.etag).unwrap_or_default().min(Game::MAX_MOVES));
        }
        let options = request.options.unwrap_or_default();
        rules::check(options, self.easiest_rules).map_err(|error| error.at("options"))?;
        Ok(0)
    }
}
