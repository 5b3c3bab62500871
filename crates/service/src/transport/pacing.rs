//! Has connections take turns at starting calls.
//!
//! One read can hold a thousand requests, and HTTP/2 starts a task for each before anything else
//! runs. Forty such connections would keep other callers waiting for a second, and take memory
//! faster than closing them frees it. So a connection is fed in small pieces, and goes to the back
//! of the queue once it has started its share. One whose calls only pile up sits out a while.

use std::future::poll_fn;
use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncBufRead, AsyncRead, AsyncWrite, BufReader, ReadBuf};
use tokio::time::sleep;

use super::budget::{Account, STREAM_BYTES};

/// A turn ends after this many calls, or this many pieces.
const SHARE: usize = 16;
/// Two ordinary requests, or forty of the smallest.
const PIECE_BYTES: usize = 512;
/// Past this, a connection pauses whenever it holds more than it ever has.
const PILE_BYTES: usize = 128 * STREAM_BYTES;
const PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone, Default)]
pub(super) struct Pacer(Arc<Counts>);

#[derive(Default)]
struct Counts {
    calls: AtomicUsize,
    /// What has not been read of the current piece.
    bytes_left: AtomicUsize,
}

/// A stream that can be read only within [`Pacer::each`].
pub(super) struct Paced<S> {
    stream: BufReader<S>,
    turn: Pacer,
}

impl Pacer {
    pub(super) fn count_call(&self) {
        self.0.calls.fetch_add(1, Relaxed);
    }

    /// Runs a connection in turns. It is polled once for each piece, and starts that piece's calls.
    pub(super) async fn each<T>(
        &self,
        account: &Account,
        connection: impl Future<Output = T>,
    ) -> T {
        let (Counts { calls, bytes_left }, mut connection) = (&*self.0, pin!(connection));
        let mut most_held = PILE_BYTES;
        loop {
            let turn = poll_fn(|context| {
                calls.store(0, Relaxed);
                for _ in (0..SHARE).take_while(|_| calls.load(Relaxed) < SHARE) {
                    bytes_left.store(PIECE_BYTES, Relaxed);
                    let state = connection.as_mut().poll(context);
                    if state.is_ready() || bytes_left.load(Relaxed) > 0 {
                        return state.map(Some);
                    }
                }
                Poll::Ready(None)
            });
            if let Some(end) = turn.await {
                return end;
            }
            if calls.load(Relaxed) >= SHARE && account.held() > most_held {
                most_held = account.held();
                sleep(PAUSE).await;
            } else {
                go_to_the_back().await;
            }
        }
    }

    pub(super) fn pace<S: AsyncRead>(&self, stream: S) -> Paced<S> {
        Paced { stream: BufReader::new(stream), turn: self.clone() }
    }
}

/// tokio's `yield_now` would wait for the thread to run out of other work, or nearly.
async fn go_to_the_back() {
    let mut has_waited = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

impl<S: AsyncRead + Unpin> AsyncRead for Paced<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let bytes_left = self.turn.0.bytes_left.load(Relaxed);
        if bytes_left == 0 {
            // It needs no waker, because the pacer polls again.
            return Poll::Pending;
        }
        let waiting = ready!(Pin::new(&mut self.stream).poll_fill_buf(context))?;
        let length = waiting.len().min(buffer.remaining()).min(bytes_left);
        buffer.put_slice(&waiting[..length]);
        self.turn.0.bytes_left.store(bytes_left - length, Relaxed);
        Pin::new(&mut self.stream).consume(length);
        Poll::Ready(Ok(()))
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncWrite for Paced<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
