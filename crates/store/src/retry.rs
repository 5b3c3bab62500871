use std::time::Duration;

/// Each conflict means that another writer got through, so this many in a row is a crowd.
const ATTEMPTS: u32 = 40;

/// Runs `attempt` again, after a short random pause, for as long as it ends in a conflict.
pub async fn retry_conflicts<T, E, F: Future<Output = Result<T, E>>>(
    is_conflict: fn(&E) -> bool,
    attempt: impl Fn() -> F,
) -> Result<T, E> {
    for failures in 0..ATTEMPTS - 1 {
        match attempt().await {
            Err(error) if is_conflict(&error) => {}
            result => return result,
        }
        let pause = rand::random_range(0..1 << failures.min(5));
        tokio::time::sleep(Duration::from_millis(pause)).await;
    }
    attempt().await
}
