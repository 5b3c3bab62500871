//! Every query of the Grafana dashboard has data in a real Prometheus that scrapes a server.

use std::process::Command;

use crate::support::*;

/// The samples of a query, or `None` while Prometheus is starting.
fn query(prometheus: &str, text: &str) -> Option<Vec<f64>> {
    let escaped = String::from_iter(text.bytes().map(|byte| format!("%{byte:02x}")));
    let reply = try_http(prometheus, &format!("GET /api/v1/query?query={escaped}"), &[], "")?;
    assert_ne!(reply.status, 400, "{text}: {}", reply.text());
    let reply = (reply.status == 200).then(|| reply.json())?;
    Some(
        reply["data"]["result"]
            .list()
            .iter()
            .map(|one| one["value"][1].text().parse().unwrap())
            .collect(),
    )
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_query_has_data() {
    if !has("prometheus") {
        return;
    }
    let (database, monitor, address) =
        (Database::new(Store::Sqlite), free_address(), free_address());
    let flags = ["--database", &database.name, "--metrics-listen", &monitor];
    let server = Server::start(&[&flags[..], &SMALL_POOL].concat());
    let job = json!({ "job_name": "sudoku", "scrape_interval": "200ms", "static_configs": [{ "targets": [monitor] }] });
    std::fs::write(database.path("prometheus.yml"), json!({ "scrape_configs": [job] }).to_string())
        .unwrap();
    let mut command = Command::new("prometheus");
    command.args([
        "--config.file=prometheus.yml",
        "--storage.tsdb.path=data",
        "--web.listen-address",
        &address,
    ]);
    let _prometheus = Program::start(command.current_dir(&database.folder)).unwrap();

    let dashboard: Value = include_str!("../../../deploy/dashboard.json").parse().unwrap();
    let targets =
        dashboard["panels"].list().iter().filter_map(|panel| panel["targets"].as_array()).flatten();
    let mut queries = Vec::from_iter(targets.map(|target| target["expr"].text()));
    let jobs = dashboard["templating"]["list"][1]["query"].text();
    queries
        .push(jobs.strip_prefix("label_values(").and_then(|it| it.strip_suffix(", job)")).unwrap());
    assert!(queries.len() > 15);
    let (api, start) = (&server.client(), std::time::Instant::now());
    while !queries.is_empty() {
        assert!(
            start.elapsed() < ninefold_tests::program::WAIT_TIMEOUT,
            "no data for {queries:#?}"
        );
        let game = Game::start(api, "p", json!({})).await;
        api.ok("TakeHint", game.key.clone()).await;
        game.win(100).await;
        queries.retain(|text| {
            let text = text.replace("$__rate_interval", "1m").replace("$job", "sudoku");
            query(&address, &text).is_none_or(|samples| !samples.iter().any(|it| it.is_finite()))
        });
        tokio::time::sleep(std::time::Duration::from_millis(200)).await;
    }
}
