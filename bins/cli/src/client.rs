//! Calls to a server, with its token and with retries.

use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use tonic::metadata::AsciiMetadataValue;
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::Channel;
use tonic::{Code, Request, Response, Status};

use crate::connection::Connection;

const RETRY_PAUSE: Duration = Duration::from_millis(250);

/// What the generated clients are built on.
pub(crate) type Service = InterceptedService<Channel, Token>;

#[derive(Clone)]
pub(crate) struct Token(Option<AsciiMetadataValue>);

impl Interceptor for Token {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        if let Some(token) = &self.0 {
            request.metadata_mut().insert("authorization", token.clone());
        }
        Ok(request)
    }
}

pub(crate) struct Client<'a> {
    connection: &'a Connection,
    service: Service,
}

impl<'a> Client<'a> {
    pub(crate) fn new(connection: &'a Connection) -> anyhow::Result<Self> {
        let token = connection.token.as_ref().map(|it| format!("Bearer {}", it.trim()).parse());
        let token = Token(token.transpose().context("the token is not plain ASCII")?);
        Ok(Self { connection, service: InterceptedService::new(connection.channel()?, token) })
    }

    /// Makes a call that is safe to retry, again and again while the server is unavailable.
    pub(crate) async fn try_call<T>(
        &self,
        call: impl AsyncFn(Service) -> Result<Response<T>, Status>,
    ) -> Result<T, Status> {
        let (start, wait) = (Instant::now(), self.connection.wait);
        loop {
            match call(self.service.clone()).await {
                Err(status) if status.code() == Code::Unavailable && start.elapsed() < wait => {
                    tokio::time::sleep(RETRY_PAUSE).await;
                }
                result => return result.map(Response::into_inner),
            }
        }
    }

    /// As [`Self::try_call`], with an error for people.
    pub(crate) async fn call<T>(
        &self,
        call: impl AsyncFn(Service) -> Result<Response<T>, Status>,
    ) -> anyhow::Result<T> {
        self.try_call(call).await.map_err(|status| self.failure(status))
    }

    pub(crate) fn failure(&self, status: Status) -> anyhow::Error {
        let (code, message) = (status.code(), status.message().to_owned());
        if std::error::Error::source(&status).is_none() {
            let advice = if code == Code::Unauthenticated { "; set NINEFOLD_TOKEN" } else { "" };
            return anyhow!("{message} ({code:?}){advice}");
        }
        let cause = anyhow::Error::from(status).root_cause().to_string();
        let advice = if cause.contains("refused") {
            "is it running?"
        } else {
            "do http:// or https:// and the certificates match the server's settings?"
        };
        anyhow!("cannot reach {}: {cause}; {advice}", self.connection.server)
    }
}
