//! HTTP/2 stream by stream, for a caller that leaves things open.

use anyhow::Result;
use bytes::Bytes;
use h2::SendStream;
use h2::client::{Builder, ResponseFuture, SendRequest};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

/// The path of a call that needs no token.
pub const HEALTH_CHECK: &str = "/grpc.health.v1.Health/Check";
/// A gRPC message with no fields.
pub const EMPTY_MESSAGE: Bytes = Bytes::from_static(&[0; 5]);

/// One connection. Dropping it closes it.
#[derive(Debug)]
pub struct Http2 {
    requests: SendRequest<Bytes>,
    address: String,
    socket: JoinSet<Result<(), h2::Error>>,
}

/// A request that has not been ended, and its reply.
pub type Stream = (ResponseFuture, SendStream<Bytes>);

impl Http2 {
    /// The server may send `window` bytes of each reply before the caller reads any.
    pub async fn connect(address: &str, window: u32) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let (requests, connection) =
            Builder::new().initial_window_size(window).handshake(stream).await?;
        let mut socket = JoinSet::new();
        socket.spawn(connection);
        Ok(Self { requests, address: address.to_owned(), socket })
    }

    /// Sends the headers of a POST.
    pub async fn begin(&self, path: &str, content_type: &str) -> Result<Stream> {
        let request = http::Request::post(format!("http://{}{path}", self.address));
        let request = request.header("content-type", content_type).body(())?;
        Ok(self.requests.clone().ready().await?.send_request(request, false)?)
    }

    /// Opens up to this many gRPC streams, and sends each these bytes. It stops if the server
    /// closes the connection.
    pub async fn leave_open(
        &self,
        count: usize,
        path: &str,
        sent: &Bytes,
        ends: bool,
    ) -> Vec<Stream> {
        let mut streams = Vec::new();
        while streams.len() < count
            && let Ok((reply, mut request)) = self.begin(path, "application/grpc").await
            && request.send_data(sent.clone(), ends).is_ok()
        {
            streams.push((reply, request));
        }
        streams
    }

    /// Whether the connection has ended.
    pub fn is_closed(&mut self) -> bool {
        self.socket.try_join_next();
        self.socket.is_empty()
    }
}
