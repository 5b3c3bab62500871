//! Limits, metrics, logs, reflection, and starting and stopping.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::net::UnixDatagram;

use futures_util::future::select;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use crate::support::*;

/// Begins a call, and holds back the last byte, which is `}`.
fn stalled_call(server: &Server) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    let head = "POST /ninefold.v1.AdminService/GetPoolStatus HTTP/1.1\r\nhost: localhost\r\n\
        content-type: application/json\r\ncontent-length: 2\r\nexpect: 100-continue\r\n\r\n{";
    stream.write_all(head.as_bytes()).unwrap();
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    stream
}

#[tokio::test]
async fn past_a_limit_the_answer_is_retryable() {
    let database = Database::filled(Store::Sqlite);
    let server = database.server(&["--max-calls=1", "--max-connections=2"]);
    let (api, frozen) = (server.client(), rusqlite::Connection::open(&database.name).unwrap());
    frozen.execute_batch("BEGIN IMMEDIATE").unwrap();
    let create = || api.call("CreateGame", json!({ "player_id": "p", "level": "LEVEL_EASY" }));
    let (refused, waiting) = select(Box::pin(create()), Box::pin(create())).await.factor_first();
    assert!(
        refused.unwrap_err().is(Code::Unavailable, "OVERLOADED").message.contains("no more calls")
    );
    api.await_health("liveness", "SERVING").await;
    drop(frozen);
    waiting.await.unwrap();

    let _second = stalled_call(&server);
    assert_eq!(TcpStream::connect(&server.address).unwrap().read(&mut [0]).unwrap(), 0);
    let huge = api.fails("AnalyzePuzzle", json!({ "givens": "1".repeat(300_000) })).await;
    assert!(huge.code == Code::OutOfRange && huge.message.contains("262144"), "{huge:?}");
    let huge = api.fails("Check", json!({ "service": "1".repeat(2000) })).await;
    assert_eq!(huge.code, Code::OutOfRange);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn sigterm_finishes_calls_in_flight_and_outlasts_no_watcher() {
    let database = Database::filled(Store::Sqlite);
    let mut server = database.server(&["--drain-time=1h"]);
    let mut health = HealthClient::new(server.client().channels.remove(0));
    let mut watch = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    assert_eq!(watch.message().await.unwrap().unwrap().status().as_str_name(), "SERVING");
    let mut call = stalled_call(&server);

    server.program.signal(Signal::TERM).unwrap();
    assert_eq!(watch.message().await.unwrap().unwrap().status().as_str_name(), "NOT_SERVING");
    call.write_all(b"}").unwrap();
    assert!(std::io::read_to_string(call).unwrap().starts_with("HTTP/1.1 200"));
    assert!(server.program.wait().unwrap().success());

    let mut server = database.server(&["--drain-time=100ms"]);
    let _never_finished = stalled_call(&server);
    assert!(server.program.stop(Signal::TERM).unwrap().success());
    assert!(server.program.log().contains("still busy"));
}

#[tokio::test]
async fn metrics_and_json_logs() {
    let database = Database::new(Store::Sqlite);
    let [of_server, of_daemon] = [(); 2].map(|()| free_address());
    let daemon = database.daemon(&["--metrics-listen", &of_daemon, "--log-format=json"]);
    daemon.wait_for("the pool is stocked").unwrap();
    let server = database.server(&["--metrics-listen", &of_server, "--log-format=json"]);
    assert!(daemon.log().contains(r#""message":"stocking","puzzles":"#));
    let api = server.client();
    let game = Game::start(&api, "player-one", json!({})).await;
    for _ in 0..2 {
        api.ok("TakeHint", game.key.clone()).await;
    }
    game.lose().await;
    server.client().fails("GetGame", json!({})).await;

    let metrics =
        [&of_server, &of_daemon].map(|address| http(address, "GET /metrics", &[], "").text());
    for (of, line) in [
        (0, "ninefold_calls_total{method=\"MakeMoves\",code=\"ok\"} 1\n"),
        (0, "ninefold_calls_total{method=\"GetGame\",code=\"invalid_argument\"} 1\n"),
        (0, "ninefold_calls_total{method=\"MakeMoves\",code=\"internal\"} 0\n"),
        (0, "ninefold_call_seconds_count{method=\"CreateGame\"} 1\n"),
        (0, "ninefold_store_write_seconds_count 3\n"),
        (0, "ninefold_games_started_total{variant=\"classic\",level=\"easy\"} 1\n"),
        (0, "ninefold_games_ended_total{variant=\"classic\",level=\"easy\",state=\"lost\"} 1\n"),
        (0, "ninefold_hints_total{variant=\"classic\",level=\"easy\"} 1\n"),
        (1, "ninefold_pool_puzzles{variant=\"classic\",level=\"extreme\"} 10\n"),
        (1, "ninefold_stocker_puzzles_total{variant=\"classic\",level=\"hard\",fate=\"added\"} "),
        (1, "ninefold_stocker_last_success_timestamp_seconds{level=\"hard\"} "),
    ] {
        assert!(metrics[of].contains(line), "no {line} in {}", metrics[of]);
    }
    assert!(!metrics[0].contains("player-one"));
    assert_eq!(
        ["GET /livez", "GET /readyz"].map(|probe| http(&of_daemon, probe, &[], "").status),
        [200; 2]
    );
    for line in (daemon.log() + &server.program.log()).lines() {
        assert_eq!(serde_json::from_str::<Value>(line).unwrap()["level"], "INFO");
    }
}

#[test]
fn every_flag_has_a_variable_and_systemd_is_notified() {
    for name in ["ninefold-server", "ninefold-daemon"] {
        let help = Run::of(&mut program(name, &["--help"]), "")
            .ok()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let (options, _examples) = help.split_once("Examples:").unwrap();
        for flag in options.split(' ').filter_map(|word| word.strip_prefix("--")) {
            let variable = format!("[env: NINEFOLD_{}", flag.to_uppercase().replace('-', "_"));
            assert!(help.contains(&variable) || ["help", "version"].contains(&flag), "{flag}");
        }

        let database = Database::new(Store::Sqlite);
        let socket = UnixDatagram::bind(database.path("notify")).unwrap();
        let variables = [
            ("NOTIFY_SOCKET", &*database.path("notify")),
            ("NINEFOLD_DATABASE", &database.name),
            ("NINEFOLD_LISTEN", "127.0.0.1:0"),
            ("NINEFOLD_GAME_TOKEN", "misspelt"),
        ];
        let mut running = Program::start(program(name, &[]).envs(variables)).unwrap();
        let mut message = [0; 7];
        socket.recv(&mut message).unwrap();
        assert!(&message == b"READY=1" && std::fs::exists(&database.name).unwrap());
        assert!(running.stop(Signal::TERM).unwrap().success());
        assert!(!std::fs::exists(database.path("pool.db-wal")).unwrap());
        let log = running.log();
        assert!(log.contains("no such setting variable=\"NINEFOLD_GAME_TOKEN\""), "{log}");
        assert!(!log.contains("misspelt") && log.matches("no such setting").count() == 1, "{log}");
    }
}

#[tokio::test]
async fn reflection_lists_the_services() {
    use tonic_reflection::pb::v1::server_reflection_client::ServerReflectionClient;
    use tonic_reflection::pb::v1::server_reflection_request::MessageRequest::ListServices;

    let database = Database::new(Store::Sqlite);
    let server = database.server(&[]);
    let request = tonic_reflection::pb::v1::ServerReflectionRequest {
        host: String::new(),
        message_request: Some(ListServices(String::new())),
    };
    let mut client = ServerReflectionClient::new(server.client().channels.remove(0));
    let mut replies = client
        .server_reflection_info(futures_util::stream::iter([request]))
        .await
        .unwrap()
        .into_inner();
    let listed = format!("{:?}", replies.message().await.unwrap());
    for service in ["v1.PuzzleService", "v1.GameService", "v1.AdminService", "v1.Health"] {
        assert!(listed.contains(service), "{listed}");
    }
}

#[test]
fn the_daemon_logs_its_progress_and_the_status_has_a_json_form() {
    let database = Database::new(Store::Sqlite);
    let flags = ["--database", &database.name, "--once", "--target=2", "--daily-days-back=0"];
    let log = Run::of(&mut program("ninefold-daemon", &flags), "").err;
    // Seven shelves, each with two puzzles and nine dailies.
    assert!(log.contains("stocking puzzles=0 of=77"), "{log}");
    let status: Value = database.pool(&["status", "--format=json"], "").ok().parse().unwrap();
    status.has(json!({ "variant": "classic", "target": 2, "stocked_variants": ["classic"] }));
    status["shelves"][6]
        .has(json!({ "level": "extreme", "available": 2, "retired": 0, "dailies": 9 }));
}
