//! What every call goes through: its token, the limit on calls in flight, its deadline, metrics.

use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};
use tonic::{Code, Status};

use super::deadline::Deadline;
use super::methods::Method;
use super::{Credentials, Request, Response};
use crate::error::{Error, Reason};

/// The deadline of a request that has arrived, or why it has not.
pub(super) type Received = Result<Deadline, Error>;

pub(crate) struct Gate {
    credentials: Arc<Credentials>,
    places: Semaphore,
}

impl Gate {
    pub(crate) fn new(credentials: Arc<Credentials>, most: u32) -> Self {
        Self { credentials, places: Semaphore::new(most as usize) }
    }

    pub(super) async fn pass<F: Future<Output = Result<Response, Status>>>(
        &self,
        method: &Method,
        request: Request,
        received: Received,
        call: impl FnOnce(Request) -> F,
    ) -> Result<Response, Status> {
        let mut measurement = method.meter.measure();
        let result = async {
            // Health is open to all, and is answered at once however busy the server is.
            let _place = match method.role {
                None => None,
                Some(role) => {
                    self.credentials.tokens().authorize(request.headers(), role)?;
                    Some(self.places.try_acquire().map_err(|_| overloaded())?)
                }
            };
            let deadline = received?;
            if deadline.at <= Instant::now() {
                return Err(deadline.missed().into());
            }
            timeout_at(deadline.at, call(request)).await.map_err(|_| deadline.missed())?
        };
        let result = result.await;
        measurement.code = match &result {
            Ok(response) => code_of(response),
            Err(status) => status.code(),
        };
        let is_servers_fault = matches!(
            measurement.code,
            Code::Internal | Code::Unavailable | Code::DeadlineExceeded | Code::Unimplemented
        );
        ninefold_process::Call::record_status(measurement.code.into(), is_servers_fault);
        result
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
