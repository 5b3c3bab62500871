//! The one thread that writes. Waiting for the disk costs more than the writes do, so all the
//! writes that arrived during one commit share the next.

use std::iter;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use rusqlite::{Connection, TransactionBehavior, params_from_iter};
use tokio::sync::oneshot;

use super::checkpoints::Checkpoints;
use super::open::BUSY_TIMEOUT;
use crate::Error;
use crate::sql::Statement;

/// Keeps a commit short enough for another process to get its turn.
const GROUP: usize = 512;

/// The number of rows changed.
type WriteResult = Result<u64, Error>;

pub(super) struct Write {
    statements: Vec<Statement>,
    /// When it stops waiting for another process's lock. Time in the queue counts.
    deadline: Instant,
    empties_log: bool,
    reply: oneshot::Sender<WriteResult>,
}

impl Write {
    pub(super) fn new(statements: Vec<Statement>) -> (Self, oneshot::Receiver<WriteResult>) {
        let (reply, outcome) = oneshot::channel();
        let deadline = Instant::now() + BUSY_TIMEOUT;
        (Self { statements, deadline, empties_log: false, reply }, outcome)
    }

    pub(super) fn then_empty_log(self) -> Self {
        Self { empties_log: true, ..self }
    }
}

pub(super) fn run(mut connection: Connection, queue: &Receiver<Write>) {
    let (mut group, mut checkpoints) = (Vec::<Write>::new(), Checkpoints::default());
    loop {
        if group.is_empty() {
            let Ok(first) = queue.recv() else { return };
            group.push(first);
        }
        group.extend(queue.try_iter().take(GROUP - group.len()));
        checkpoints.adapt(&connection, group.len());
        let outcomes = match commit(&mut connection, &group) {
            Ok(outcomes) => outcomes,
            // The oldest has waited long enough. The others try again.
            Err(Error::Busy) => {
                let overdue = group.partition_point(|write| write.deadline <= Instant::now());
                vec![Err(Error::Busy); overdue.max(1)]
            }
            Err(error) => vec![Err(error); group.len()],
        };
        if group.iter().any(|write| write.empties_log) {
            checkpoints.request_empty_log();
        }
        checkpoints.empty_log_if_due(&connection);
        for (write, outcome) in iter::zip(group.drain(..outcomes.len()), outcomes) {
            // The caller may have gone.
            drop(write.reply.send(outcome));
        }
    }
}

/// Each write's own result, unless the commit fails as a whole.
///
/// A savepoint copies every page that is touched, and few writes fail. So the group runs without
/// any, and runs again with them if one fails half-way.
fn commit(connection: &mut Connection, group: &[Write]) -> Result<Vec<WriteResult>, Error> {
    connection.busy_timeout(group[0].deadline.saturating_duration_since(Instant::now()))?;
    let mut results = vec![Ok(0); group.len()];
    let mut careful = false;
    'group: loop {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let execute = |text| transaction.prepare_cached(text)?.execute([]);
        for (write, result) in iter::zip(group, &mut results) {
            if careful {
                execute("SAVEPOINT one")?;
            }
            let changes = transaction.total_changes();
            *result = apply(&transaction, &write.statements);
            match result {
                // After some errors, such as a full disk, SQLite has rolled everything back.
                Err(error) if transaction.is_autocommit() => return Err(error.clone()),
                Err(_) if careful => drop(execute("ROLLBACK TO one")?),
                Err(_) if transaction.total_changes() != changes => {
                    careful = true;
                    continue 'group;
                }
                _ => {}
            }
            if careful {
                execute("RELEASE one")?;
            }
        }
        transaction.commit()?;
        return Ok(results);
    }
}

fn apply(connection: &Connection, statements: &[Statement]) -> WriteResult {
    let execute = |statement: &Statement| {
        let mut prepared = connection.prepare_cached(statement.text)?;
        let parameters = params_from_iter(&statement.parameters);
        let rows = match prepared.readonly() {
            true => prepared.exists(parameters)?.into(),
            false => prepared.execute(parameters)? as u64,
        };
        statement.check(rows)
    };
    statements.iter().map(execute).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sql::sql;
    use crate::sql::sqlite::open;

    fn add(name: &str) -> Statement {
        sql!("INSERT INTO names VALUES (?1)", name)
    }

    fn conflict() -> Statement {
        sql!("DELETE FROM names WHERE name = 'absent'").or_conflict()
    }

    /// Queues the writes so that they form one group. Returns their results, and the names stored.
    fn run_together(writes: Vec<Vec<Statement>>) -> (Vec<WriteResult>, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("test.db");
        let (connection, _) = open::for_writing(&path).unwrap();
        connection.execute_batch("CREATE TABLE names (name TEXT UNIQUE)").unwrap();
        let (sender, queue) = std::sync::mpsc::channel();
        let enqueue = |statements| {
            let (write, result) = Write::new(statements);
            sender.send(write).unwrap();
            result
        };
        let results: Vec<_> = writes.into_iter().map(enqueue).collect();
        drop(sender);
        run(connection, &queue);
        let select = "SELECT group_concat(name, ' ') FROM (SELECT name FROM names ORDER BY name)";
        let names = open::for_reading(&path).unwrap().query_one(select, [], |row| row.get(0));
        (results.into_iter().map(|one| one.blocking_recv().unwrap()).collect(), names.unwrap())
    }

    #[test]
    fn a_write_that_fails_half_way_leaves_nothing_and_spares_its_group() {
        let (results, names) = run_together(vec![
            vec![add("a")],
            vec![conflict(), add("never")],
            vec![add("half"), conflict()],
            vec![add("b"), add("c")],
            vec![add("twice"), add("a")],
            vec![add("half")],
        ]);
        let conflict = Err(Error::Conflict);
        assert_eq!(results[..4], [Ok(1), conflict.clone(), conflict, Ok(2)]);
        assert!(matches!(results[4..], [Err(Error::Failed(_)), Ok(1)]), "{results:?}");
        assert_eq!(names, "a b c half");
    }

    #[test]
    fn behind_a_lock_each_write_waits_until_its_own_deadline() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("test.db");
        let [ours, theirs] = [(); 2].map(|()| open::for_writing(&path).unwrap().0);
        theirs.execute_batch("BEGIN IMMEDIATE").unwrap();
        let (sender, queue) = std::sync::mpsc::channel();
        let [overdue, patient] = [0, 3600].map(|seconds| {
            let (write, outcome) = Write::new(vec![sql!("UPDATE pool SET revision = 1")]);
            let deadline = Instant::now() + std::time::Duration::from_secs(seconds);
            sender.send(Write { deadline, ..write }).unwrap();
            outcome
        });
        std::thread::spawn(move || run(ours, &queue));
        assert_eq!(overdue.blocking_recv().unwrap(), Err(Error::Busy));
        theirs.execute_batch("ROLLBACK").unwrap();
        assert_eq!(patient.blocking_recv().unwrap(), Ok(1));
    }

    /// In WAL mode only FULL, which is 2, and EXTRA sync the log at each commit. On macOS a plain
    /// sync stops at the disk's cache.
    #[test]
    fn commits_wait_for_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let (connection, _) = open::for_writing(&folder.path().join("test.db")).unwrap();
        let pragma = |name| connection.pragma_query_value(None, name, |row| row.get(0)).unwrap();
        let found: [i64; 3] = ["synchronous", "fullfsync", "checkpoint_fullfsync"].map(pragma);
        assert_eq!(found, [2, 1, 1]);
    }
}
