//! The threads that read. Reads that waited together share one transaction, which saves each the
//! locking and keeps pages cached between them.

use std::iter;
use std::sync::mpsc::Receiver;

use parking_lot::Mutex;
use rusqlite::Connection;

/// Keeps a transaction short, because the log cannot be reused while one is open.
const GROUP: usize = 64;

pub(super) type Read = Box<dyn FnOnce(&Connection) + Send>;

pub(super) fn run(connection: &Connection, queue: &Mutex<Receiver<Read>>) {
    // A group is closed before its transaction begins, so each read sees all earlier writes.
    let next_group = || {
        let queue = queue.lock();
        Some(iter::once(queue.recv().ok()?).chain(queue.try_iter()).take(GROUP).collect::<Vec<_>>())
    };
    while let Some(group) = next_group() {
        let _transaction = (group.len() > 1).then(|| connection.unchecked_transaction());
        group.into_iter().for_each(|read| read(connection));
    }
}
