//! What is written for people to copy works as it is written: deploy/, `--help` and the manual.

use std::process::Command;

use ninefold_tests::postgres::PASSWORD;

use crate::support::*;

const TOKEN: &str = "a-token-that-is-long-enough";

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The lines of a text that set one of our variables, as `NAME=value` or `NAME: value`.
fn variables(text: &str) -> Vec<(&str, &str)> {
    let lines = text.lines().filter(|line| !line.trim().starts_with('#'));
    let settings = lines.filter_map(|line| line[line.find("NINEFOLD_")?..].split_once(['=', ':']));
    settings.map(|(name, value)| (name, value.trim().trim_matches('"'))).collect()
}

/// `0.0.0.0` stands for the database's container: it is no loopback address, and leads here.
#[tokio::test]
async fn the_settings_of_the_compose_file_start_both_programs() {
    if !has("initdb") {
        return;
    }
    let (database, port) = (Database::new(Store::Postgres), free_port().unwrap());
    let host = format!("0.0.0.0:{}/postgres", database.postgres.as_ref().unwrap().port);
    let files = (read("deploy/Dockerfile") + &read("deploy/compose.yaml"))
        .replace("${POSTGRES_PASSWORD:?}@postgres/ninefold", &format!("{PASSWORD}@{host}"))
        .replace("${NINEFOLD_GAME_TOKENS:?}", TOKEN)
        .replace("${NINEFOLD_ADMIN_TOKENS:?}", &TOKEN.repeat(2))
        .replace("0.0.0.0:9464", "127.0.0.1:0")
        .replace("50051", &port.to_string());
    let start = |name, flags: &[&str]| {
        Program::start(program(name, flags).envs(variables(&files))).unwrap()
    };
    let server = start("ninefold-server", &["--no-generator"]);
    server.wait_for("listening").unwrap();
    start("ninefold-daemon", &SMALL_POOL).wait_for("the pool is stocked").unwrap();
    let address = format!("127.0.0.1:{port}");
    ninefold(&["fetch", "--level=easy", "--server", &address, "--token", TOKEN], "").ok();
}

#[test]
fn the_settings_of_the_systemd_units_start_both_programs() {
    let database = Database::new(Store::Sqlite);
    for (name, started) in [("ninefold-server", "listening"), ("ninefold-daemon", "stocking")] {
        let unit = read(&format!("deploy/{name}.service"))
            .replace("/var/lib/ninefold/", &database.path(""));
        let mut command = program(name, &[]);
        command.envs(variables(&unit)).env("NINEFOLD_LISTEN", "127.0.0.1:0");
        Program::start(&mut command).unwrap().wait_for(started).unwrap();
    }
}

fn examples(command: &str) -> Vec<String> {
    let words: Vec<_> = command.split(' ').chain(["--help"]).collect();
    let help = Run::of(&mut program(words[0], &words[1..]), "").ok().replace("\\\n", " ");
    let lines = help.split_once("\nExample").unwrap().1.lines().skip(1);
    lines.take_while(|line| line.starts_with(' ')).map(|line| line.trim().to_owned()).collect()
}

/// Only the addresses are changed, to those of the test's own servers.
#[test]
fn every_example_in_the_help_works() {
    if !has("initdb") {
        return;
    }
    let (postgres, certificates) = (Database::new(Store::Postgres), Certificates::new());
    let path = |name| postgres.path(name);
    for (from, to) in [("leaf.pem", "server.pem"), ("leaf.key", "server.key")] {
        std::fs::copy(certificates.path(from), path(to)).unwrap();
    }
    std::fs::write(path("game.tokens"), TOKEN).unwrap();
    let files = ["puzzles.txt", "catalogue.csv", "levels.jsonl", "pack.opensudoku"];
    for (name, seed) in files.into_iter().zip(["1", "2", "3", "4"]) {
        let puzzle = ninefold(&["generate", "--level=hard", "--seed", seed], "").ok();
        std::fs::write(path(name), puzzle).unwrap();
    }
    std::fs::write(path("players.csv"), "player_id,level,won\np1,easy,3\n").unwrap();
    let (plain, secure) = (free_address(), free_port().unwrap());
    let ninefold = program("ninefold", &[]);
    let programs = std::path::Path::new(ninefold.get_program()).parent().unwrap().display();
    let shell = |line: &str| {
        let line = line
            .replace("postgres://ninefold@localhost/ninefold", &postgres.name)
            .replace("https://sudoku.example.com", &format!("https://localhost:{secure}"))
            .replace("0.0.0.0:50051", &format!("0.0.0.0:{secure}"))
            .replace("=...", &format!("={TOKEN}"));
        let mut bash = Command::new("bash");
        bash.args(["-o", "pipefail", "-c", &line]).current_dir(&postgres.folder);
        bash.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
        bash.env("NINEFOLD_LISTEN", &plain).env("NINEFOLD_SERVER", &plain);
        bash.env("SSL_CERT_FILE", certificates.path("ca.pem")).env("NINEFOLD_TARGET", "500");
        bash
    };
    let run = |line: &str| Run::of(&mut shell(line), "").ok();
    let start = |line: &str, started| {
        let running = Program::start(&mut shell(&format!("exec {line}"))).unwrap();
        running.wait_for(started).unwrap();
        running
    };

    let [once, daemon] = &examples("ninefold-daemon")[..] else { panic!("run the new example") };
    let [server, replica] = &examples("ninefold-server")[..] else { panic!("run the new example") };
    run(once);
    run("cp pool.db ninefold.db");
    examples("ninefold pool").iter().for_each(|line| drop(run(line)));
    start(daemon, "stocking the pool");
    let _servers = [server, replica].map(|line| start(line, "listening"));
    for command in [
        "",
        " generate",
        " solve",
        " grade",
        " explain",
        " convert",
        " fetch",
        " player",
        " player import",
        " completions",
    ] {
        examples(&format!("ninefold{command}")).iter().for_each(|line| drop(run(line)));
    }
}

#[test]
fn scripts_and_recipes_use_no_flag_that_only_gnu_has() {
    let docs = std::fs::read_dir(format!("{}/../docs", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let docs = docs.map(|file| format!("docs/{}", file.unwrap().file_name().display()));
    let others = ["Makefile", "README.md", "deploy/dist.sh", "device/build.sh", "fuzz/run.sh"];
    for path in docs.filter(|path| path.ends_with(".md")).chain(others.map(String::from)) {
        for flag in ["realpath -", "readlink -f", "date -d", "date -u -d", "sed -i", "stat -c"] {
            assert!(!read(&path).contains(flag), "{path} has {flag}");
        }
    }
}
