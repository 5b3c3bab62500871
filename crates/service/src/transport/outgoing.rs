//! Charges a reply to its connection until the caller has taken it.
//!
//! HTTP/2 queues whatever it is handed, and says nothing of when that leaves. So each piece carries
//! its own charge, which ends when the piece is dropped.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use bytes::Bytes;
use http::HeaderValue;
use hyper::body::{Body as HttpBody, Frame, SizeHint};
use tonic::Status;
use tonic::body::Body;

use super::Response;
use super::budget::{Account, Charge, STREAM_BYTES};

/// What a reply that is only headers costs.
const HEADERS_BYTES: usize = 4 * 1024;

pub(super) struct ChargedBody {
    body: Body,
    account: Arc<Account>,
    _stream: Charge,
}

struct Piece {
    bytes: Bytes,
    _charge: Charge,
}

pub(super) fn charge(
    mut response: Response,
    account: &Arc<Account>,
    stream_bytes: usize,
) -> http::Response<ChargedBody> {
    // With no body, a header has to carry the charge.
    if response.body().is_end_stream()
        && let Some(value) = response.headers_mut().values_mut().next()
    {
        let bytes = Bytes::copy_from_slice(value.as_bytes());
        let piece = Piece { bytes, _charge: account.charge(HEADERS_BYTES) };
        if let Ok(charged) = HeaderValue::from_maybe_shared(Bytes::from_owner(piece)) {
            *value = charged;
            // This keeps it out of HTTP/2's table of recent headers, where it would live on.
            value.set_sensitive(true);
        }
    }
    let (account, _stream) = (Arc::clone(account), account.charge(stream_bytes));
    response.map(|body| ChargedBody { body, account, _stream })
}

impl AsRef<[u8]> for Piece {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl HttpBody for ChargedBody {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        Pin::new(&mut self.body).poll_frame(context).map_ok(|frame| {
            frame.map_data(|bytes| {
                let _charge = self.account.charge(STREAM_BYTES / 2 + bytes.len());
                Bytes::from_owner(Piece { bytes, _charge })
            })
        })
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
