//! HTTP/1.0 by hand, so that a test controls every header.

use std::io::{Read, Write};
use std::net::TcpStream;

#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    /// In lower case.
    pub(crate) head: String,
    pub(crate) body: Vec<u8>,
}

impl Reply {
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

/// `request` is a method and a path.
pub(crate) fn http(
    address: &str,
    request: &str,
    headers: &[&str],
    body: impl AsRef<[u8]>,
) -> Reply {
    try_http(address, request, headers, body).expect("no reply came")
}

pub(crate) fn try_http(
    address: &str,
    request: &str,
    headers: &[&str],
    body: impl AsRef<[u8]>,
) -> Option<Reply> {
    let (body, mut stream) = (body.as_ref(), TcpStream::connect(address).ok()?);
    stream.set_read_timeout(Some(super::WAIT_TIMEOUT)).unwrap();
    let mut head = format!("{request} HTTP/1.0\r\ncontent-length: {}\r\n", body.len());
    if !headers.iter().any(|header| header.starts_with("host:")) {
        head += &format!("host: {address}\r\n");
    }
    head.extend(headers.iter().map(|header| format!("{header}\r\n")));
    // A server that refuses early may hang up before all is sent, and its reply is still there.
    drop(stream.write_all(&[head.as_bytes(), b"\r\n", body].concat()));
    let mut reply = Vec::new();
    drop(stream.read_to_end(&mut reply));
    let end = reply.windows(4).position(|window| window == b"\r\n\r\n")?;
    let head = String::from_utf8_lossy(&reply[..end]).to_lowercase();
    Some(Reply { status: head[9..12].parse().unwrap(), head, body: reply[end + 4..].to_vec() })
}
