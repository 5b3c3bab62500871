//! The page that plays a game, built into the program.

use http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY};
use http::{HeaderValue, StatusCode};

use super::{Response, respond};

const SCRIPT: &str = "text/javascript; charset=utf-8";
const POLICY: &str = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

pub(super) fn file(path: &str) -> Option<Response> {
    let (content_type, text) = match path {
        "/" => ("text/html; charset=utf-8", include_str!("../../page/index.html")),
        "/style.css" => ("text/css; charset=utf-8", include_str!("../../page/style.css")),
        "/icon.svg" => ("image/svg+xml", include_str!("../../page/icon.svg")),
        "/api.js" => (SCRIPT, include_str!("../../page/api.js")),
        "/board.js" => (SCRIPT, include_str!("../../page/board.js")),
        "/layout.js" => (SCRIPT, include_str!("../../page/layout.js")),
        "/main.js" => (SCRIPT, include_str!("../../page/main.js")),
        _ => return None,
    };
    let mut response = respond(StatusCode::OK, content_type, text);
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    Some(response)
}
