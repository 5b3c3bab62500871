//! Bearer tokens.

use std::path::Path;

use http::HeaderMap;
use http::header::AUTHORIZATION;
use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};
use tracing::info;

use crate::SetupError;
use crate::error::{Error, Reason};
use crate::options::Access;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Game,
    Admin,
}

/// Only hashes are kept, which also makes every comparison the same length.
type Hashes = Vec<[u8; 32]>;

pub(crate) struct BearerTokens {
    game: Hashes,
    admin: Hashes,
}

impl BearerTokens {
    pub(crate) fn load(access: &Access) -> Result<Self, SetupError> {
        let tokens = Self {
            game: gather("game", access.game_token_file.as_deref(), access.game_tokens.as_deref())?,
            admin: gather(
                "admin",
                access.admin_token_file.as_deref(),
                access.admin_tokens.as_deref(),
            )?,
        };
        if tokens.game.iter().any(|token| tokens.admin.contains(token)) {
            return Err(SetupError::Tokens("a game token is also an admin token".to_owned()));
        }
        Ok(tokens)
    }

    /// Logs whether tokens are needed, so that a misspelt setting shows.
    pub(crate) fn report(&self) {
        if self.is_empty() {
            info!("calls need no token");
        } else {
            info!(game = self.game.len(), admin = self.admin.len(), "calls need a token");
        }
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.game.is_empty() && self.admin.is_empty()
    }

    pub(super) fn authorize(&self, headers: &HeaderMap, needed: Role) -> Result<(), Error> {
        if self.is_empty() {
            return Ok(());
        }
        let missing = || Error::new(Reason::BadToken, "send `authorization: Bearer <token>`");
        let hash = Sha256::digest(bearer(headers).ok_or_else(missing)?);
        let is_among = |known: &Hashes| {
            bool::from(known.iter().fold(Choice::from(0), |any, one| any | one.ct_eq(&hash[..])))
        };
        match (is_among(&self.admin), is_among(&self.game), needed) {
            (true, ..) | (_, true, Role::Game) => Ok(()),
            (_, true, Role::Admin) => Err(Error::new(Reason::AdminOnly, "it needs an admin token")),
            _ => Err(Error::new(Reason::BadToken, "the token is not valid")),
        }
    }
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

fn gather(role: &str, file: Option<&Path>, list: Option<&str>) -> Result<Hashes, SetupError> {
    let mut hashes = Vec::new();
    if let Some(path) = file {
        let fault = |cause| SetupError::File { path: path.to_owned(), cause };
        let text = std::fs::read_to_string(path).map_err(|error| fault(error.to_string()))?;
        let lines = text.trim_start_matches('\u{feff}').lines();
        hashes = hash_all(lines.filter(|line| !line.trim().starts_with('#'))).map_err(fault)?;
    }
    if let Some(list) = list {
        let fault = |cause| SetupError::Tokens(format!("cannot use --{role}-tokens: {cause}"));
        if Path::new(list).is_file() {
            return Err(fault(format!("it names a file; use --{role}-token-file")));
        }
        hashes.extend(hash_all(list.split(',')).map_err(fault)?);
    }
    Ok(hashes)
}

/// An empty source is an error, so that a secret which failed to load cannot open the server.
fn hash_all<'a>(tokens: impl Iterator<Item = &'a str>) -> Result<Hashes, String> {
    let tokens: Vec<&str> = tokens.map(str::trim).filter(|token| !token.is_empty()).collect();
    let is_odd = |token: &&str| !token.bytes().all(|byte| byte.is_ascii_graphic());
    match tokens.iter().position(is_odd) {
        Some(index) => Err(format!("token {} has a space, or is not ASCII", index + 1)),
        None if tokens.is_empty() => Err("it holds no token".to_owned()),
        None => Ok(tokens.iter().map(|token| Sha256::digest(token).into()).collect()),
    }
}
