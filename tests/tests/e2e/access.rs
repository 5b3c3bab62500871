//! Tokens, TLS, and the refusal to listen unprotected.

use crate::support::*;

#[tokio::test]
async fn tokens_have_roles_and_are_never_logged() {
    let database = Database::filled(Store::Sqlite);
    let file = database.path("tokens");
    std::fs::write(&file, "\u{feff}# rotated monthly\r\nold-secret\r\n\r\n new-secret \r\n")
        .unwrap();
    let server = database.server(&[
        "--game-token-file",
        &file,
        "--admin-tokens=a-secret,b-secret",
        "--log-level=debug",
    ]);
    let (api, easy) = (server.client(), json!({ "level": "LEVEL_EASY" }));

    api.await_health("", "SERVING").await;
    for stranger in [
        api.clone(),
        api.with_token("old-secre"),
        api.with_token("old-secrets"),
        api.with_token(""),
    ] {
        stranger.fails("FetchPuzzles", easy.clone()).await.is(Code::Unauthenticated, "BAD_TOKEN");
    }
    for token in ["old-secret", "new-secret", "a-secret", "b-secret"] {
        api.with_token(token).ok("FetchPuzzles", easy.clone()).await;
    }
    api.with_token("b-secret").ok("GetPoolStatus", json!({})).await;
    api.with_token("new-secret")
        .fails("GetPoolStatus", json!({}))
        .await
        .is(Code::PermissionDenied, "ADMIN_ONLY");

    let post = |headers: &[&str], body| {
        http(&server.address, "POST /ninefold.v1.AdminService/GetPoolStatus", headers, body)
    };
    let json = "content-type: application/json";
    assert_eq!(post(&[json], "{}").status, 401);
    assert_eq!(post(&[json, "authorization: Bearer old-secret"], "{}").status, 403);
    assert_eq!(post(&[json, "authorization: bearer a-secret"], "{}").status, 200);
    assert!(
        post(&["content-type: application/grpc-web"], "\0\0\0\0\0")
            .head
            .contains("grpc-status: 16")
    );

    let mut fetch = program("ninefold", &["fetch", "--level=easy", "--server", &server.address]);
    Run::of(&mut fetch, "").fails_with("Unauthenticated");
    Run::of(fetch.env("NINEFOLD_TOKEN", "new-secret"), "").ok();
    assert!(!server.program.log().contains("secre"));
}

#[test]
fn unsafe_settings_are_refused_before_anything_is_opened() {
    let database = Database::new(Store::Sqlite);
    let empty = database.path("empty");
    std::fs::write(&empty, "# none yet\n").unwrap();
    for (flags, cause) in [
        (&["--listen=0.0.0.0:0"][..], "--allow-unauthenticated"),
        (&["--game-token-file", &empty], "holds no token"),
        (&["--admin-tokens="], "holds no token"),
        (&["--game-tokens", &empty], "use --game-token-file"),
        (&["--game-tokens=a,b", "--admin-tokens=b"], "also an admin token"),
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
    let (database, old, new) =
        (Database::filled(Store::Sqlite), Certificates::new(), Certificates::new());
    let [tokens, chain, key] = ["tokens", "leaf.pem", "leaf.key"].map(|name| database.path(name));
    let install = |of: &Certificates, token: &str| {
        std::fs::copy(of.path("leaf.pem"), &chain).unwrap();
        std::fs::copy(of.path("leaf.key"), &key).unwrap();
        std::fs::write(&tokens, token).unwrap();
    };
    install(&old, "old");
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
    fetch(&old, "old").ok();

    install(&new, "new");
    server.program.signal(Signal::HUP).unwrap();
    server.program.wait_for("reloaded").unwrap();
    fetch(&new, "new").ok();
    fetch(&new, "old").fails_with("Unauthenticated");
    fetch(&old, "new").fails_with("certificate");
}
