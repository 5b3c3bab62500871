//! The one thread that writes. Waiting for the disk costs more than the writes do, so all the
//! writes that arrived during one commit share the next.

use std::iter;
use std::sync::mpsc::Receiver;

use rusqlite::{Connection, TransactionBehavior, params_from_iter};
use tokio::sync::oneshot;

use crate::Error;
use crate::sql::Statement;

/// Keeps a commit short enough for another process to get its turn.
const GROUP: usize = 512;

pub(super) struct Write {
    pub(super) statements: Vec<Statement>,
    pub(super) reply: oneshot::Sender<Result<(), Error>>,
}

pub(super) fn run(mut connection: Connection, queue: &Receiver<Write>) {
    while let Ok(first) = queue.recv() {
        let group: Vec<Write> = iter::once(first).chain(queue.try_iter()).take(GROUP).collect();
        let results =
            commit(&mut connection, &group).unwrap_or_else(|error| vec![Err(error); group.len()]);
        for (write, result) in iter::zip(group, results) {
            // The caller may have gone.
            drop(write.reply.send(result));
        }
    }
}

/// Each write's own result, unless the commit fails as a whole.
///
/// A savepoint copies every page that is touched, and few writes fail. So the group runs without
/// any, and runs again with them if one fails half-way.
fn commit(connection: &mut Connection, group: &[Write]) -> Result<Vec<Result<(), Error>>, Error> {
    let mut results = vec![Ok(()); group.len()];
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

fn apply(connection: &Connection, statements: &[Statement]) -> Result<(), Error> {
    for statement in statements {
        let mut prepared = connection.prepare_cached(statement.text)?;
        if prepared.execute(params_from_iter(&statement.parameters))? == 0 && statement.must_change
        {
            return Err(Error::Conflict);
        }
    }
    Ok(())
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
    fn run_together(writes: Vec<Vec<Statement>>) -> (Vec<Result<(), Error>>, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("test.db");
        let connection = open::for_writing(&path).unwrap();
        connection.execute_batch("CREATE TABLE names (name TEXT UNIQUE)").unwrap();
        let (sender, queue) = std::sync::mpsc::channel();
        let enqueue = |statements| {
            let (reply, result) = oneshot::channel();
            sender.send(Write { statements, reply }).unwrap();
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
        assert_eq!(results[..4], [Ok(()), conflict.clone(), conflict, Ok(())]);
        assert!(matches!(results[4..], [Err(Error::Failed(_)), Ok(())]), "{results:?}");
        assert_eq!(names, "a b c half");
    }

    /// In WAL mode only FULL, which is 2, and EXTRA sync the log at each commit.
    #[test]
    fn commits_wait_for_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let connection = open::for_writing(&folder.path().join("test.db")).unwrap();
        let level: i64 = connection.query_one("PRAGMA synchronous", [], |row| row.get(0)).unwrap();
        assert!(level >= 2, "{level}");
    }
}
