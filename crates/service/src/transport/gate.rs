//! What every call goes through: its token, the limit on calls in flight, a time limit, metrics.

use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::timeout;
use tonic::{Code, Status};

use super::methods::Method;
use super::{Request, Response, Tokens};
use crate::error::{Error, Reason};

/// It frees the place of a caller who stops in mid-request.
const CALL_TIME: Duration = Duration::from_secs(30);

pub(crate) struct Gate {
    tokens: Tokens,
    most: u32,
    places: Semaphore,
}

impl Gate {
    pub(crate) fn new(tokens: Tokens, most: u32) -> Self {
        Self { tokens, most, places: Semaphore::new(most as usize) }
    }

    pub(super) async fn pass<F: Future<Output = Result<Response, Status>>>(
        &self,
        method: &Method,
        request: Request,
        call: impl FnOnce(Request) -> F,
    ) -> Result<Response, Status> {
        let mut measurement = method.meter.measure();
        let result = async {
            // Health is open to all, and is answered however busy the server is.
            let _place = match method.role {
                None => None,
                Some(role) => {
                    self.tokens.authorize(request.headers(), role)?;
                    Some(self.places.try_acquire().map_err(|_| overloaded())?)
                }
            };
            timeout(CALL_TIME, call(request)).await.map_err(|_| timed_out())?
        };
        let result = result.await;
        measurement.code = match &result {
            Ok(response) => code_of(response),
            Err(status) => status.code(),
        };
        result
    }

    /// Refuses further calls, and waits for those in flight.
    pub(super) async fn close(&self) {
        if let Ok(all) = self.places.acquire_many(self.most).await {
            all.forget();
        }
    }
}

/// A unary call that fails has its status in the headers.
fn code_of(response: &Response) -> Code {
    let status = response.headers().get(Status::GRPC_STATUS);
    status.map_or(Code::Ok, |status| Code::from_bytes(status.as_bytes()))
}

fn overloaded() -> Error {
    Error::new(Reason::Overloaded, "the server takes no more calls just now")
}

fn timed_out() -> Error {
    Error::new(Reason::TimedOut, format!("the call did not finish within {CALL_TIME:?}"))
}
