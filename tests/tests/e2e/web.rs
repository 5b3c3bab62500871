//! JSON, gRPC-Web and browsers.

use base64::prelude::{BASE64_STANDARD, Engine};
use ninefold_proto::v1;
use prost::Message;

use crate::support::*;

const ANALYZE: &str = "POST /ninefold.v1.PuzzleService/AnalyzePuzzle";
const JSON: &str = "content-type: application/json";

#[test]
fn json_and_grpc_web_reach_the_same_handlers() {
    let database = Database::new(Store::Sqlite);
    let server = database.server(&[]);
    let (address, solution) = (&server.address, Spot::all(EASY).1);
    let body = json!({ "givens": EASY, "includeSteps": true }).to_string();
    let reply =
        http(address, ANALYZE, &["content-type: application/json; charset=utf-8"], body).json();
    assert!(
        reply["solution"] == solution
            && reply["grade"]["seRating"] == 2.0
            && reply["steps"].is_array()
    );

    let message =
        v1::AnalyzePuzzleRequest { givens: EASY.into(), ..Default::default() }.encode_to_vec();
    let reply = http(address, ANALYZE, &["content-type: application/proto"], &message);
    assert_eq!(v1::AnalyzePuzzleResponse::decode(&reply.body[..]).unwrap().solution, solution);

    let frame = [&[0, 0, 0, 0, message.len() as u8], &message[..]].concat();
    for (kind, body) in
        [("web+proto", frame.clone()), ("web-text", BASE64_STANDARD.encode(&frame).into())]
    {
        let reply =
            http(address, ANALYZE, &[&format!("content-type: application/grpc-{kind}")], body)
                .text();
        assert!(reply.contains(&solution) && reply.contains("grpc-status:0"), "{reply}");
    }
}

#[test]
fn json_of_the_wrong_type_is_blamed_on_its_field() {
    let database = Database::new(Store::Sqlite);
    let (server, body) = (database.server(&[]), r#"{"moves":[{"undo":{}},{"undo":true}]}"#);
    let reply = http(&server.address, "POST /ninefold.v1.GameService/MakeMoves", &[JSON], body);
    assert!(reply.json()["message"].text().starts_with("moves[1].undo: "), "{}", reply.text());
}

#[test]
fn json_errors_have_connects_form() {
    let database = Database::new(Store::Sqlite);
    let server = database.server(&[]);
    let fetch = "POST /ninefold.v1.PuzzleService/FetchPuzzles";
    for (request, header, body, status, code, reason) in [
        (fetch, JSON, r#"{"level":"LEVEL_EASY"}"#, 503, "unavailable", "POOL_EMPTY"),
        (fetch, JSON, "{}", 400, "invalid_argument", "INVALID_FIELD"),
        (
            fetch,
            JSON,
            r#"{"level":1,"requestID":"1"}"#,
            400,
            "invalid_argument",
            "MALFORMED_REQUEST",
        ),
        (
            fetch,
            "content-type: application/proto",
            "\x08",
            400,
            "invalid_argument",
            "MALFORMED_REQUEST",
        ),
        (fetch, JSON, "{}{}", 400, "invalid_argument", "MALFORMED_REQUEST"),
        (fetch, JSON, &" ".repeat(256 * 1024 + 1), 429, "resource_exhausted", "MESSAGE_TOO_LARGE"),
        (fetch, "content-type: text/plain", "{}", 415, "unimplemented", "UNSUPPORTED"),
        (
            "POST /ninefold.v1.PuzzleService/Nothing",
            JSON,
            "{}",
            404,
            "unimplemented",
            "UNSUPPORTED",
        ),
        ("POST /grpc.health.v1.Health/Watch", JSON, "{}", 501, "unimplemented", "UNSUPPORTED"),
    ] {
        let reply = http(&server.address, request, &[header], body);
        let details = &reply.json()["details"];
        let info = details.list().iter().find(|one| one["type"] == "google.rpc.ErrorInfo").unwrap();
        assert_eq!(
            (reply.status, reply.json()["code"].text(), info["debug"]["reason"].text()),
            (status, code, reason)
        );
    }
    assert_eq!(http(&server.address, &fetch.replace("POST", "GET"), &[], "").status, 405);
}

#[test]
fn a_page_elsewhere_cannot_call_unless_it_is_named() {
    let database = Database::new(Store::Sqlite);
    let server = database.server(&["--cors-origins=https://Tools.example/"]);
    let (address, body) = (&server.address, json!({ "givens": EASY }).to_string());
    let own = format!("origin: http://{address}");
    for (headers, status, is_shared) in [
        (&[JSON, &own][..], 200, false),
        (&[JSON, "origin: https://tools.example"], 200, true),
        (&[JSON, "origin: https://other.example"], 403, false),
        (&[JSON, "origin: null"], 403, false),
        (&[JSON, "origin: http://127.0.0.1:1"], 403, false),
        (&[JSON, "origin: http://rebound.example:1", "host: rebound.example:1"], 403, false),
    ] {
        let reply = http(address, ANALYZE, headers, &body);
        assert_eq!(
            (reply.status, reply.head.contains("allow-origin")),
            (status, is_shared),
            "{headers:?}"
        );
    }
    let preflight = |origin| {
        http(
            address,
            &ANALYZE.replace("POST", "OPTIONS"),
            &[origin, "access-control-request-headers: authorization"],
            "",
        )
    };
    assert!(
        preflight("origin: https://tools.example").head.contains("allow-headers: authorization")
    );
    assert_eq!(preflight("origin: https://other.example").status, 403);

    assert!(http(address, "GET /", &[], "").head.contains("content-security-policy"));
    assert_eq!(http(&database.server(&["--page=never"]).address, "GET /", &[], "").status, 404);
}
