//! PostgreSQL as hosts and failovers present it. Where psql connects, so do we, and nowhere else.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::Command;

use futures_util::future::join_all;
use ninefold_tests::postgres::{PASSWORD, Postgres, find, hand_over};
use ninefold_tests::proxy::{Fault, Proxy};
use tempfile::TempDir;

use crate::support::*;

fn status(url: &str) -> Command {
    program("ninefold", &["pool", "status", "--database", url])
}

/// The databases here are empty.
fn has_connected(status: &Run) -> bool {
    status.err.contains("not a Ninefold database")
}

/// Checks that psql and Ninefold both connect, or both refuse. Returns what Ninefold said.
#[track_caller]
fn agree(url: &str, variables: &[(&str, &str)], connects: bool) -> String {
    let mut psql = Command::new(find("psql").unwrap());
    psql.args(["-Xw", url, "-c", "SELECT 1"]);
    let [theirs, ours] =
        [psql, status(url)].map(|mut one| Run::of(one.envs(variables.to_vec()), ""));
    assert_eq!(
        [theirs.code == 0, has_connected(&ours)],
        [connects; 2],
        "{url} {theirs:?} {ours:?}"
    );
    ours.err
}

fn with_tls(chain: &str, key: &str, more: &str) -> Postgres {
    Postgres::new(&format!("ssl = on\nssl_cert_file = '{chain}'\nssl_key_file = '{key}'\n{more}"))
        .unwrap()
}

#[test]
fn tls_is_checked_as_the_url_or_the_variables_say() {
    if !has_postgres_tls() {
        return;
    }
    let (ours, theirs) = (Certificates::new(), Certificates::new());
    let secure = with_tls(&ours.path("leaf.pem"), &ours.path("leaf.key"), "");
    let (by_address, by_name) = (secure.url(), secure.url().replace("127.0.0.1", "localhost"));
    agree(&format!("{by_address}?sslmode=require&channel_binding=require"), &[], true);
    for (url, mode, root, connects) in [
        (&by_name, "verify-full", &ours, true),
        (&by_address, "verify-ca", &ours, true),
        (&by_address, "verify-full", &ours, false),
        (&by_name, "verify-full", &theirs, false),
        (&by_name, "require", &theirs, false),
    ] {
        let root = root.path("ca.pem");
        let said = [
            agree(&format!("{url}?sslmode={mode}&sslrootcert={root}"), &[], connects),
            agree(url, &[("PGSSLMODE", mode), ("PGSSLROOTCERT", &root)], connects),
        ];
        assert!(connects || said.iter().all(|said| said.contains("certificate")), "{said:?}");
    }

    let home = TempDir::new().unwrap();
    std::fs::create_dir(home.path().join(".postgresql")).unwrap();
    std::fs::copy(theirs.path("ca.pem"), home.path().join(".postgresql/root.crt")).unwrap();
    agree(&format!("{by_name}?sslmode=require"), &[("HOME", home.path().to_str().unwrap())], false);
    let plain = Postgres::new("").unwrap();
    assert!(agree(&plain.url(), &[("PGSSLMODE", "require")], false).contains("TLS"));
}

/// `0.0.0.0` leads to this machine, and is no loopback address.
#[test]
fn beyond_loopback_the_server_is_verified_unless_the_url_asks_for_less() {
    if !has_postgres_tls() {
        return;
    }
    let (ours, plain) = (Certificates::new(), Postgres::new("").unwrap());
    let secure = with_tls(&ours.path("leaf.pem"), &ours.path("leaf.key"), "");
    let root = format!("sslrootcert={}", ours.path("ca.pem"));
    for (server, query, connects) in [
        (&plain, String::new(), false),
        (&plain, "host=localhost&hostaddr=0.0.0.0".to_owned(), false),
        (&plain, "sslmode=disable".to_owned(), true),
        (&secure, String::new(), false),
        (&secure, root.clone(), false),
        (&secure, format!("{root}&host=localhost&hostaddr=0.0.0.0"), true),
        (&secure, format!("{root}&sslmode=verify-ca"), true),
        (&secure, "sslmode=require".to_owned(), true),
    ] {
        let url = format!("{}?{query}", server.url().replace("127.0.0.1", "0.0.0.0"));
        let run = Run::of(&mut status(&url), "");
        assert_eq!(has_connected(&run), connects, "{query}: {run:?}");
        assert_eq!(run.err.contains("ask for less with sslmode="), !connects, "{query}: {run:?}");
    }
}

#[test]
fn the_protocols_versions_may_be_bounded() {
    if !has("initdb") {
        return;
    }
    let server = Postgres::new("").unwrap();
    let run = |query| Run::of(&mut status(&format!("{}?{query}", server.url())), "");
    assert!(has_connected(&run("min_protocol_version=3.0&max_protocol_version=latest")));
    run("min_protocol_version=3.2").fails_with("min_protocol_version is 3.0");
}

#[test]
fn the_certificates_of_the_manuals_recipes_are_accepted() {
    if !has_postgres_tls() || !has("openssl") {
        return;
    }
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for line in [
        "req -new -x509 -nodes -out own.crt -keyout own.key -subj /CN=localhost",
        "req -new -x509 -nodes -out address.crt -keyout address.key -subj /CN=127.0.0.1",
        "req -new -x509 -nodes -out root.crt -keyout root.key -subj /CN=root",
        "req -new -nodes -out v1.csr -keyout v1.key -subj /CN=localhost",
        "x509 -req -in v1.csr -CA root.crt -CAkey root.key -CAcreateserial -out v1.crt",
    ] {
        Run::of(Command::new("openssl").args(line.split(' ')).current_dir(&folder), "").ok();
    }
    hand_over(folder.path()).unwrap();
    for (name, root, host, other_host) in [
        ("own", "own.crt", "localhost", "127.0.0.1"),
        ("address", "address.crt", "127.0.0.1", "localhost"),
        ("v1", "root.crt", "localhost", "127.0.0.1"),
    ] {
        let (chain, key) = (path(&format!("{name}.crt")), path(&format!("{name}.key")));
        hand_over(key.as_ref()).unwrap();
        let server = with_tls(&chain, &key, "ssl_max_protocol_version = 'TLSv1.2'");
        let url = format!("{}?sslmode=verify-full&sslrootcert={}", server.url(), path(root));
        agree(&url.replace("127.0.0.1", host), &[], true);
        agree(&url.replace("127.0.0.1", other_host), &[], false);
    }
}

#[test]
fn parameters_and_variables_are_libpqs() {
    if !has("initdb") {
        return;
    }
    let folder = Certificates::new();
    let (sockets, passwords) = (folder.path(""), folder.path("leaf.key"));
    let server = Postgres::new(&format!("unix_socket_directories = '{sockets}'")).unwrap();
    let (url, port) = (server.url(), &server.port.to_string());
    for query in [
        "target_session_attrs=primary",
        "gssencmode=disable&keepalives_count=3&connect_timeout=20&sslcompression=0",
        &format!("host={sockets}&sslmode=require"),
    ] {
        agree(&format!("{url}?{query}"), &[], true);
    }
    agree(&url.replace(&format!(":{port}/postgres"), &format!("/postgres?port={port}")), &[], true);
    assert!(agree(&format!("{url}?gssencmode=require"), &[], false).contains("use sslmode"));
    agree(&format!("{url}?target_session_attrs=standby"), &[], false);

    let place = [
        ("PGHOST", "127.0.0.1"),
        ("PGPORT", port),
        ("PGUSER", "ninefold"),
        ("PGDATABASE", "postgres"),
    ];
    std::fs::write(&passwords, format!("127.0.0.1:{port}:*:ninefold:{PASSWORD}\n")).unwrap();
    agree("postgres://", &place, false);
    for secret in [("PGPASSWORD", PASSWORD), ("PGPASSFILE", &passwords)] {
        agree("postgres://", &[&place[..], &[secret]].concat(), true);
    }
}

#[test]
fn a_full_pooler_is_waited_for() {
    let pooler = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://me@{}/games?sslmode=disable", pooler.local_addr().unwrap());
    let daemon = Program::start(&mut program("ninefold-daemon", &["--database", &url])).unwrap();
    let (mut stream, _) = pooler.accept().unwrap();
    let fields = b"SFATAL\0VFATAL\0CXX000\0MMax client connections reached\0\0";
    let length = (fields.len() as u32 + 4).to_be_bytes();
    assert!(stream.read(&mut [0; 512]).unwrap() > 0);
    stream.write_all(&[b"E", &length[..], fields].concat()).unwrap();
    daemon.wait_for("the database is unavailable: Max client connections reached").unwrap();
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_silent_failover_costs_one_timeout_and_not_one_for_each_connection() {
    if !has("initdb") {
        return;
    }
    let mut database = Database::filled(Store::Postgres);
    let postgres = database.postgres.as_ref().unwrap();
    let proxy = Proxy::to(postgres.port).await.unwrap();
    database.name = postgres.url_at(proxy.port);
    let server = database.server(&[]);
    let api = &server.client();
    join_all((0..64).map(|_| api.ok("GetPoolStatus", json!({})))).await;
    let open = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'ninefold'";
    assert!(database.sql(open).parse::<u32>().unwrap() > 8);

    proxy.inflict(Fault::Silence);
    api.fails("GetPoolStatus", json!({})).await.is(Code::Unavailable, "DATABASE_UNAVAILABLE");
    api.ok("CreateGame", json!({ "player_id": "p", "level": "LEVEL_EASY" })).await;
    api.await_health("", "SERVING").await;
}

#[test]
fn a_host_that_hangs_is_passed_over() {
    if !has("initdb") {
        return;
    }
    let (hanging, server) = (TcpListener::bind("127.0.0.1:0").unwrap(), Postgres::new("").unwrap());
    let url = server.url().replace('@', &format!("@{},", hanging.local_addr().unwrap()));
    assert!(has_connected(&Run::of(&mut status(&url), "")));
}
