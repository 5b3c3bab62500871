//! The life of one connection.

use std::convert::Infallible;
use std::future::pending;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use http::header::CONNECTION;
use http::{HeaderValue, Version};
use hyper::body::Incoming;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto::Builder;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::SetOnce;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};
use tonic::body::Body;
use tower::BoxError;

use super::budget::{Account, STREAM_BYTES};
use super::deadline::CALL_TIME;
use super::outgoing::{self, ChargedBody};
use super::pacing::Pacer;
use super::{Connections, incoming};

const STREAMS: u32 = 1024;
/// Streams that the caller cancelled before the server saw them. h2 closes the connection past this.
const EARLY_CANCELS: usize = 4 * STREAMS as usize;
/// What may be sent ahead on a connection. Only a streaming call can leave it unread.
const WINDOW_BYTES: u32 = 1024 * 1024;
const HTTP1_HEAD_BYTES: usize = 32 * 1024;
/// For the TLS handshake and the first request's headers. It stops silent peers taking every place.
const OPENING_TIME: Duration = Duration::from_secs(30);
const PING_INTERVAL: Duration = Duration::from_secs(60);
/// Balancers must be the first to close an idle connection, and Google's keeps one for 600 s.
const HTTP1_IDLE_TIME: Duration = Duration::from_secs(620);
/// For the last replies to leave, once no call is in flight.
pub(super) const LINGER: Duration = Duration::from_millis(500);

struct Connection {
    shared: Arc<Connections>,
    account: Arc<Account>,
    turn: Pacer,
    opened: Instant,
    /// When its client is asked to connect afresh, and so perhaps to another replica.
    retires: Option<Instant>,
    /// That of its first request.
    version: SetOnce<Version>,
}

pub(super) async fn open(shared: Arc<Connections>, stream: TcpStream) -> Result<(), BoxError> {
    stream.set_nodelay(true)?;
    let (opened, age) = (Instant::now(), shared.limits.max_connection_age);
    // At random, so that clients which connected together do not all come back together.
    let age = age - age / 1000 * rand::random_range(0..100);
    let connection = Arc::new(Connection {
        account: shared.budget.open_account(),
        retires: opened.checked_add(age).filter(|_| !age.is_zero()),
        turn: Pacer::default(),
        opened,
        version: SetOnce::new(),
        shared,
    });
    let serve = async {
        match connection.shared.credentials.tls() {
            None => connection.serve(stream).await,
            Some(tls) => {
                connection
                    .serve(timeout_at(opened + OPENING_TIME, tls.accept(stream)).await??)
                    .await
            }
        }
    };
    tokio::select! {
        biased;
        () = connection.account.evicted() => Ok(()),
        result = connection.turn.each(&connection.account, serve) => result,
    }
}

impl Connection {
    async fn serve(
        self: &Arc<Self>,
        stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    ) -> Result<(), BoxError> {
        let builder = protocols();
        let service = service_fn(|request| Arc::clone(self).answer(request));
        let mut connection =
            pin!(builder.serve_connection(TokioIo::new(self.turn.pace(stream)), service));
        let is_silent =
            async { timeout_at(self.opened + OPENING_TIME, self.version.wait()).await.is_err() };
        tokio::select! {
            result = &mut connection => return result,
            true = is_silent => {}
            () = self.http2_retires() => {}
            () = self.shared.closing.cancelled() => {}
        }
        connection.as_mut().graceful_shutdown();
        if let Ok(result) = timeout(LINGER, &mut connection).await {
            return result;
        }
        // A health watch never ends, and every other call does within its time.
        timeout(if self.version.initialized() { CALL_TIME } else { Duration::ZERO }, connection)
            .await?
    }

    /// HTTP/1 has no way to warn an idle client, so there a reply says that it is the last.
    async fn http2_retires(&self) {
        match (self.version.wait().await, self.retires) {
            (&Version::HTTP_2, Some(retires)) => sleep_until(retires).await,
            _ => pending().await,
        }
    }

    /// The request is charged here, and not once its task runs, so that a burst cannot outrun it.
    fn answer(
        self: Arc<Self>,
        request: http::Request<Incoming>,
    ) -> impl Future<Output = Result<http::Response<ChargedBody>, Infallible>> {
        self.turn.count_call();
        let version = request.version();
        _ = self.version.set(version);
        let max_bytes = self.shared.router.max_message_bytes(&request);
        let is_streaming = max_bytes.is_none();
        let stream_bytes = STREAM_BYTES + if is_streaming { WINDOW_BYTES as usize } else { 0 };
        let stream = self.account.charge(stream_bytes);
        let mut contents = self.account.charge(incoming::size_of_head(&request));
        let in_flight = self.shared.requests.token();
        async move {
            let mut request = request.map(Body::new);
            let received = incoming::receive(&mut request, max_bytes, &mut contents).await;
            // From here the server sets the pace, and the limit on calls bounds the rest.
            drop(stream);
            let call = self.shared.router.call_of(&request);
            // Boxed, because it is large, and a stream that only waits should not have room for it.
            let answer = Box::pin(self.shared.router.answer(request, received));
            let mut response = match call {
                Some(call) => call.run(answer).await,
                None => answer.await,
            };
            let is_old = self.retires.is_some_and(|retires| retires <= Instant::now());
            if version < Version::HTTP_2 && (is_old || self.shared.leaving.is_cancelled()) {
                response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
            }
            drop((contents, in_flight));
            Ok(outgoing::charge(response, &self.account, stream_bytes))
        }
    }
}

fn protocols() -> Builder<TokioExecutor> {
    let mut builder = Builder::new(TokioExecutor::new());
    builder
        .http1()
        .timer(TokioTimer::new())
        .header_read_timeout(HTTP1_IDLE_TIME)
        .max_buf_size(HTTP1_HEAD_BYTES);
    builder
        .http2()
        .timer(TokioTimer::new())
        .max_concurrent_streams(STREAMS)
        .max_pending_accept_reset_streams(EARLY_CANCELS)
        .initial_connection_window_size(WINDOW_BYTES)
        .keep_alive_interval(PING_INTERVAL);
    builder
}
