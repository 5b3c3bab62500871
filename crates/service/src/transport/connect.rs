//! The unary form of the Connect protocol, as a translation to and from gRPC.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use bytes::Bytes;
use http::header::{CONTENT_ENCODING, CONTENT_TYPE, WWW_AUTHENTICATE};
use http::{HeaderValue, StatusCode};
use http_body_util::{BodyExt, Full, Limited};
use prost::Message;
use prost_reflect::{DynamicMessage, MessageDescriptor, MethodDescriptor};
use serde_json::{Value, json};
use tonic::body::Body;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use super::{Request, Response, respond};
use crate::error::{Error, Reason};

const JSON: &str = "application/json";
const PROTO: &str = "application/proto";
/// A gRPC message begins with a compression flag and its length.
const FRAME_HEADER: usize = 5;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Json,
    Proto,
}

impl Encoding {
    pub(super) fn of(content_type: &[u8]) -> Option<Self> {
        let essence = content_type.split(|&byte| byte == b';').next()?.trim_ascii();
        let is = |name: &str| essence.eq_ignore_ascii_case(name.as_bytes());
        is(JSON).then_some(Self::Json).or(is(PROTO).then_some(Self::Proto))
    }
}

pub(super) async fn to_grpc(
    request: Request,
    encoding: Encoding,
    method: &MethodDescriptor,
    max_bytes: usize,
) -> Result<Request, Error> {
    let (mut parts, body) = request.into_parts();
    if method.is_client_streaming() || method.is_server_streaming() {
        return Err(Error::new(Reason::Unsupported, "a streaming method needs gRPC"));
    }
    if parts.headers.get(CONTENT_ENCODING).is_some_and(|name| name != "identity") {
        return Err(Error::new(Reason::Unsupported, "the only content encoding is identity"));
    }
    let body = Limited::new(body, max_bytes).collect().await.map_err(|_| {
        Error::new(Reason::MessageTooLarge, format!("the limit is {max_bytes} bytes"))
    })?;
    let message = match encoding {
        Encoding::Json => parse_json(&body.to_bytes(), method.input())?,
        // Decoded here, because gRPC calls a message that it cannot decode the server's fault.
        Encoding::Proto => DynamicMessage::decode(method.input(), body.to_bytes())
            .map_err(|error| Error::new(Reason::MalformedRequest, error))?,
    }
    .encode_to_vec();
    let frame = [&[0], &(message.len() as u32).to_be_bytes()[..], &message].concat();
    parts.headers.clear();
    parts.headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
    Ok(Request::from_parts(parts, Body::new(Full::new(Bytes::from(frame)))))
}

/// An unknown field is refused: ignoring a misspelt `requestId` could cost a player a life.
fn parse_json(text: &[u8], descriptor: MessageDescriptor) -> Result<DynamicMessage, Error> {
    let mut json = serde_json::Deserializer::from_slice(text);
    let mut track = serde_path_to_error::Track::new();
    let tracked = serde_path_to_error::Deserializer::new(&mut json, &mut track);
    let message = DynamicMessage::deserialize(descriptor, tracked);
    message.and_then(|message| json.end().map(|()| message)).map_err(|error| {
        let is_enum = error.to_string().contains("enum value");
        let advice =
            if is_enum { "; enums are spelled as in the proto, like LEVEL_HARD" } else { "" };
        let (error, path) = (
            Error::new(Reason::MalformedRequest, format!("in the JSON: {error}{advice}")),
            track.path(),
        );
        // The path can hold an unknown name of any length.
        let field: String = path.to_string().chars().take(100).collect();
        if path.iter().next().is_some() { error.at(&field) } else { error }
    })
}

pub(super) async fn from_grpc(
    response: Response,
    encoding: Encoding,
    method: &MethodDescriptor,
) -> Result<Response, Status> {
    let (parts, body) = response.into_parts();
    let body = body.collect().await?;
    let status = Status::from_header_map(body.trailers().unwrap_or(&parts.headers));
    if let Some(status) = status.filter(|status| status.code() != Code::Ok) {
        return Err(status);
    }
    let frame = body.to_bytes();
    let message = frame.slice(FRAME_HEADER.min(frame.len())..);
    Ok(match encoding {
        Encoding::Proto => respond(StatusCode::OK, PROTO, message),
        Encoding::Json => {
            let message =
                DynamicMessage::decode(method.output(), message).map_err(Error::internal)?;
            respond(StatusCode::OK, JSON, serde_json::to_vec(&message).map_err(Error::internal)?)
        }
    })
}

pub(super) fn unsupported_type() -> Response {
    let cause = format!("the Content-Type must be {JSON}, {PROTO}, or that of gRPC or gRPC-Web");
    let mut response = failure(&Error::new(Reason::Unsupported, cause).into());
    *response.status_mut() = StatusCode::UNSUPPORTED_MEDIA_TYPE;
    response
}

pub(super) fn failure(status: &Status) -> Response {
    let (code, http_status) = describe(status.code());
    let readable = status.get_error_details();
    let packed = tonic_types::pb::Status::decode(status.details()).unwrap_or_default().details;
    let details = packed.iter().map(|detail| {
        let name = detail.type_url.rsplit('/').next().unwrap_or_default();
        let value = BASE64_STANDARD_NO_PAD.encode(&detail.value);
        json!({ "type": name, "value": value, "debug": as_json(name, &readable) })
    });
    let body =
        json!({ "code": code, "message": status.message(), "details": Vec::from_iter(details) });
    let mut response = respond(http_status, JSON, body.to_string());
    if status.code() == Code::Unauthenticated {
        response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}

/// One detail, for clients that have no protobuf library.
fn as_json(name: &str, details: &ErrorDetails) -> Option<Value> {
    match name {
        "google.rpc.ErrorInfo" => {
            details.error_info().map(|info| json!({ "reason": info.reason, "domain": info.domain }))
        }
        "google.rpc.RetryInfo" => {
            let delay = details.retry_info()?.retry_delay?;
            Some(json!({ "retryDelay": format!("{:.3}s", delay.as_secs_f64()) }))
        }
        "google.rpc.BadRequest" => {
            let violations = details.bad_request()?.field_violations.iter();
            let each =
                violations.map(|one| json!({ "field": one.field, "description": one.description }));
            Some(json!({ "fieldViolations": Vec::from_iter(each) }))
        }
        _ => None,
    }
}

pub(super) fn code_name(code: Code) -> &'static str {
    describe(code).0
}

/// Connect's name and HTTP status for a code.
fn describe(code: Code) -> (&'static str, StatusCode) {
    let (name, status) = match code {
        Code::Ok => ("ok", 200),
        Code::Cancelled => ("canceled", 499),
        Code::Unknown => ("unknown", 500),
        Code::InvalidArgument => ("invalid_argument", 400),
        Code::DeadlineExceeded => ("deadline_exceeded", 504),
        Code::NotFound => ("not_found", 404),
        Code::AlreadyExists => ("already_exists", 409),
        Code::PermissionDenied => ("permission_denied", 403),
        Code::ResourceExhausted => ("resource_exhausted", 429),
        Code::FailedPrecondition => ("failed_precondition", 400),
        Code::Aborted => ("aborted", 409),
        Code::OutOfRange => ("out_of_range", 400),
        Code::Unimplemented => ("unimplemented", 501),
        Code::Internal => ("internal", 500),
        Code::Unavailable => ("unavailable", 503),
        Code::DataLoss => ("data_loss", 500),
        Code::Unauthenticated => ("unauthenticated", 401),
    };
    (name, StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR))
}
