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

/// Any shorter could be guessed.
const MIN_TOKEN_LENGTH: usize = 16;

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
    /// Whether every caller has shown a client certificate.
    callers_are_certified: bool,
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
            callers_are_certified: access.tls_client_ca.is_some(),
        };
        if tokens.game.iter().any(|token| tokens.admin.contains(token)) {
            return Err(SetupError::Tokens("a game token is also an admin token".to_owned()));
        }
        Ok(tokens)
    }

    /// Logs whether tokens are needed, so that a misspelt setting shows.
    pub(crate) fn report(&self) {
        if self.certificate_gives_game_role() {
            info!(
                admin = self.admin.len(),
                "calls need a certificate, and admin calls a token too"
            );
        } else if self.is_empty() {
            info!("calls need no token");
        } else {
            info!(game = self.game.len(), admin = self.admin.len(), "calls need a token");
        }
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.game.is_empty() && self.admin.is_empty()
    }

    const fn certificate_gives_game_role(&self) -> bool {
        self.callers_are_certified && self.game.is_empty()
    }

    pub(super) fn authorize(&self, headers: &HeaderMap, needed: Role) -> Result<(), Error> {
        match (self.role_of(headers)?, needed) {
            (Role::Game, Role::Admin) => {
                Err(Error::new(Reason::AdminOnly, "it needs an admin token"))
            }
            _ => Ok(()),
        }
    }

    fn role_of(&self, headers: &HeaderMap) -> Result<Role, Error> {
        if self.certificate_gives_game_role() && (self.is_empty() || bearer(headers).is_none()) {
            return Ok(Role::Game);
        } else if self.is_empty() {
            return Ok(Role::Admin);
        }
        let missing = || Error::new(Reason::BadToken, "send `authorization: Bearer <token>`");
        let hash = Sha256::digest(bearer(headers).ok_or_else(missing)?);
        let is_among = |known: &Hashes| {
            bool::from(known.iter().fold(Choice::from(0), |any, one| any | one.ct_eq(&hash[..])))
        };
        match (is_among(&self.admin), is_among(&self.game)) {
            (true, _) => Ok(Role::Admin),
            (_, true) => Ok(Role::Game),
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
    if tokens.is_empty() {
        return Err("it holds no token".to_owned());
    }
    let hash = |(number, token): (usize, &str)| {
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            Err(format!("token {number} has a space, or is not ASCII"))
        } else if token.len() < MIN_TOKEN_LENGTH {
            Err(format!(
                "token {number} has fewer than {MIN_TOKEN_LENGTH} characters; \
                 make one with `openssl rand -hex 32`"
            ))
        } else {
            Ok(Sha256::digest(token).into())
        }
    };
    (1..).zip(tokens).map(hash).collect()
}
