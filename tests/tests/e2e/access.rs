//! Tokens, TLS, and the refusal to listen unprotected.

use std::io::Read;

use tonic::transport::{Certificate, ClientTlsConfig, Endpoint, Identity};

use crate::support::*;

const TOKEN: &str = "sixteen-letters!";

#[tokio::test]
async fn tokens_have_roles_and_are_never_logged() {
    let database = Database::filled(Store::Sqlite);
    let file = database.path("tokens");
    std::fs::write(
        &file,
        "\u{feff}# rotated monthly\r\nold-rather-long-secret\r\n\r\n new-rather-long-secret \r\n",
    )
    .unwrap();
    let server = database.server(&[
        "--game-token-file",
        &file,
        "--admin-tokens=a-rather-long-secret,b-rather-long-secret",
        "--log-level=debug",
    ]);
    let (api, easy) = (server.client(), json!({ "level": "LEVEL_EASY" }));

    api.await_health("", "SERVING").await;
    for stranger in [
        api.clone(),
        api.with_token("old-rather-long-secre"),
        api.with_token("old-rather-long-secrets"),
        api.with_token(""),
    ] {
        stranger.fails("FetchPuzzles", easy.clone()).await.is(Code::Unauthenticated, "BAD_TOKEN");
    }
    for token in [
        "old-rather-long-secret",
        "new-rather-long-secret",
        "a-rather-long-secret",
        "b-rather-long-secret",
    ] {
        api.with_token(token).ok("FetchPuzzles", easy.clone()).await;
    }
    api.with_token("b-rather-long-secret").ok("GetPoolStatus", json!({})).await;
    api.with_token("new-rather-long-secret")
        .fails("GetPoolStatus", json!({}))
        .await
        .is(Code::PermissionDenied, "ADMIN_ONLY");

    let post = |headers: &[&str], body| {
        http(&server.address, "POST /ninefold.v1.AdminService/GetPoolStatus", headers, body)
    };
    let json = "content-type: application/json";
    assert_eq!(post(&[json], "{}").status, 401);
    assert_eq!(post(&[json, "authorization: Bearer old-rather-long-secret"], "{}").status, 403);
    assert_eq!(post(&[json, "authorization: bearer a-rather-long-secret"], "{}").status, 200);
    assert!(
        post(&["content-type: application/grpc-web"], "\0\0\0\0\0")
            .head
            .contains("grpc-status: 16")
    );

    let mut fetch = program("ninefold", &["fetch", "--level=easy", "--server", &server.address]);
    Run::of(&mut fetch, "").fails_with("Unauthenticated");
    Run::of(fetch.env("NINEFOLD_TOKEN", "new-rather-long-secret"), "").ok();
    assert!(!server.program.log().contains("secre"));
}

#[test]
fn unsafe_settings_are_refused_before_anything_is_opened() {
    let database = Database::new(Store::Sqlite);
    let empty = database.path("empty");
    std::fs::write(&empty, "# none yet\n").unwrap();
    let [game, admin] = ["game", "admin"].map(|role| format!("--{role}-tokens={TOKEN}"));
    for (flags, cause) in [
        (&["--listen=0.0.0.0:0"][..], "--allow-unauthenticated"),
        (&["--game-token-file", &empty], "holds no token"),
        (&["--admin-tokens="], "holds no token"),
        (&["--game-tokens", &empty], "use --game-token-file"),
        (&[&game, &admin], "also an admin token"),
        (&["--game-tokens=a"], "token 1 has fewer than 16 characters"),
        (&[&format!("{admin},fifteen-letters")], "token 2 has fewer than 16 characters"),
        (&["--listen=0.0.0.0:0", &game], "--allow-plaintext"),
        (&["--listen=0.0.0.0:0", &admin, "--allow-unauthenticated"], "--allow-plaintext"),
        (&["--tls-cert", &empty, "--tls-key", &empty], "holds no PEM certificate"),
        (&["--cors-origins=*"], "an origin is like"),
        (&["--keep-request-ids=0s"], "at least 1s"),
        (&["--target=9", "--cap=8"], "above --cap"),
    ] {
        Run::of(program("ninefold-server", &["--database", &database.name]).args(flags), "")
            .fails_with(cause);
    }
    assert!(!std::fs::exists(&database.name).unwrap());
}

#[test]
fn tls_and_mutual_tls() {
    let (database, ours, theirs) =
        (Database::filled(Store::Sqlite), Certificates::new(), Certificates::new());
    let identity = |of: &Certificates| {
        [
            format!("--tls-cert={}", of.path("leaf.pem")),
            format!("--tls-key={}", of.path("leaf.key")),
        ]
    };
    let fetch = |server: &Server, trusted: &Certificates, own: &[String]| {
        let address = server.address.replace("127.0.0.1", "localhost");
        let flags = [
            "fetch",
            "--level=easy",
            "--wait=0s",
            "--server",
            &address,
            "--tls-ca",
            &trusted.path("ca.pem"),
        ];
        Run::of(program("ninefold", &flags).args(own), "")
    };
    let [chain, key] = &identity(&ours);

    let server = database.server(&[chain, key]);
    fetch(&server, &ours, &[]).ok();
    fetch(&server, &theirs, &[]).fails_with("certificate");
    ninefold(&["fetch", "--level=easy", "--wait=0s", "--server", &server.address], "")
        .fails_with("cannot reach");

    let server = database.server(&[chain, key, "--tls-client-ca", &ours.path("ca.pem")]);
    fetch(&server, &ours, &identity(&ours)).ok();
    fetch(&server, &ours, &[]).fails_with("cannot reach");
    fetch(&server, &ours, &identity(&theirs)).fails_with("cannot reach");
}

#[test]
fn sighup_takes_in_new_tokens_and_certificates_or_keeps_the_old() {
    const OLD: &str = "the-token-of-last-month";
    const NEW: &str = "the-token-of-this-month";
    let (database, old, new) =
        (Database::filled(Store::Sqlite), Certificates::new(), Certificates::new());
    let [tokens, chain, key] = ["tokens", "leaf.pem", "leaf.key"].map(|name| database.path(name));
    let install = |of: &Certificates, token: &str| {
        std::fs::copy(of.path("leaf.pem"), &chain).unwrap();
        std::fs::copy(of.path("leaf.key"), &key).unwrap();
        std::fs::write(&tokens, token).unwrap();
    };
    install(&old, OLD);
    let server =
        database.server(&["--game-token-file", &tokens, "--tls-cert", &chain, "--tls-key", &key]);
    let fetch = |trusted: &Certificates, token| {
        let address = server.address.replace("127.0.0.1", "localhost");
        let flags = ["--server", &address, "--tls-ca", &trusted.path("ca.pem"), "--token", token];
        ninefold(&[&["fetch", "--level=easy", "--wait=0s"], &flags[..]].concat(), "")
    };

    install(&new, "");
    server.program.signal(Signal::HUP).unwrap();
    server.program.wait_for("as they were").unwrap();
    fetch(&old, OLD).ok();

    install(&new, NEW);
    server.program.signal(Signal::HUP).unwrap();
    server.program.wait_for("reloaded").unwrap();
    fetch(&new, NEW).ok();
    fetch(&new, OLD).fails_with("Unauthenticated");
    fetch(&old, NEW).fails_with("certificate");
}

#[tokio::test]
async fn a_client_certificate_gives_the_game_role_and_no_more() {
    let (database, ours) = (Database::filled(Store::Sqlite), Certificates::new());
    let [authority, chain, key] = ["ca.pem", "leaf.pem", "leaf.key"].map(|name| ours.path(name));
    let read = |path| std::fs::read(path).unwrap();
    let start = |more: &[&str]| {
        let tls = ["--tls-cert", &chain, "--tls-key", &key, "--tls-client-ca", &authority];
        let server = database.server(&[&tls, more].concat());
        let tls = ClientTlsConfig::new()
            .domain_name("localhost")
            .ca_certificate(Certificate::from_pem(read(&authority)))
            .identity(Identity::from_pem(read(&chain), read(&key)));
        let endpoint = Endpoint::from_shared(format!("https://{}", server.address)).unwrap();
        (Client::new(vec![endpoint.tls_config(tls).unwrap().connect_lazy()]), server)
    };
    let (easy, player) = (json!({ "level": "LEVEL_EASY" }), json!({ "player_id": "p" }));

    let (api, _server) = start(&[]);
    api.ok("FetchPuzzles", easy.clone()).await;
    for caller in [api.clone(), api.with_token(TOKEN)] {
        caller.fails("DeletePlayer", player.clone()).await.is(Code::PermissionDenied, "ADMIN_ONLY");
    }

    let (api, _server) = start(&["--admin-tokens", TOKEN]);
    api.ok("FetchPuzzles", easy.clone()).await;
    api.fails("DeletePlayer", player.clone()).await.is(Code::PermissionDenied, "ADMIN_ONLY");
    api.with_token(TOKEN).ok("DeletePlayer", player).await;

    let (api, _server) = start(&["--game-tokens", TOKEN]);
    api.fails("FetchPuzzles", easy.clone()).await.is(Code::Unauthenticated, "BAD_TOKEN");
    api.with_token(TOKEN).ok("FetchPuzzles", easy).await;
}

/// `0.0.0.0` leads to this machine, and is no loopback address.
#[test]
fn fetch_sends_no_token_unencrypted_beyond_loopback() {
    const TLS_HANDSHAKE: u8 = 22;
    const HTTP2_PREFACE: u8 = b'P';
    let fetch = |server: &str, more: &[&str]| {
        let mut fetch = program("ninefold", &["fetch", "--level=easy", "--wait=0s", "--server"]);
        fetch.arg(server).args(more).env("NINEFOLD_TOKEN", TOKEN);
        fetch
    };
    for (host, more, expected) in [
        ("0.0.0.0", &[][..], TLS_HANDSHAKE),
        ("grpcs://127.0.0.1", &[], TLS_HANDSHAKE),
        ("HTTPS://127.0.0.1", &[], TLS_HANDSHAKE),
        ("localhost", &[], HTTP2_PREFACE),
        ("0.0.0.0", &["--allow-plaintext"], HTTP2_PREFACE),
        ("grpc://0.0.0.0", &["--allow-plaintext"], HTTP2_PREFACE),
    ] {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let server = format!("{host}:{}", listener.local_addr().unwrap().port());
        let (_fetch, mut first) = (Program::start(&mut fetch(&server, more)).unwrap(), [0]);
        listener.accept().unwrap().0.read_exact(&mut first).unwrap();
        assert_eq!(first, [expected], "{host} {more:?}");
    }
    let port = free_port().unwrap();
    Run::of(&mut fetch(&format!("http://0.0.0.0:{port}"), &[]), "").fails_with("--allow-plaintext");
    Run::of(&mut fetch(&format!("tls://0.0.0.0:{port}"), &[]), "")
        .fails_with("begins with https://");
}
