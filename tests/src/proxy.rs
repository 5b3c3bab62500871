//! A TCP proxy on loopback, for breaking the network between two programs.

use std::net::Ipv4Addr;

use anyhow::Result;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::broadcast;
use tokio::task::JoinSet;

/// Passes bytes to a port until it is dropped.
#[derive(Debug)]
pub struct Proxy {
    /// Where it listens.
    pub port: u16,
    faults: broadcast::Sender<Fault>,
    _accepting: JoinSet<()>,
}

/// What can befall the open connections. Later ones are sound.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// They close.
    Cut,
    /// They stay open, and nothing more gets through.
    Silence,
}

impl Proxy {
    /// Starts to pass connections on to this port.
    pub async fn to(target: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let (port, faults) = (listener.local_addr()?.port(), broadcast::Sender::new(1));
        let (mut accepting, source) = (JoinSet::new(), faults.clone());
        accepting.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((near, _)) = listener.accept().await {
                connections.spawn(relay(near, target, source.subscribe()));
                while connections.try_join_next().is_some() {}
            }
        });
        Ok(Self { port, faults, _accepting: accepting })
    }

    /// Breaks the connections that are open now.
    pub fn inflict(&self, fault: Fault) {
        drop(self.faults.send(fault));
    }
}

async fn relay(
    mut near: TcpStream,
    target: u16,
    mut faults: broadcast::Receiver<Fault>,
) -> Result<()> {
    let mut far = TcpStream::connect((Ipv4Addr::LOCALHOST, target)).await?;
    near.set_nodelay(true)?;
    far.set_nodelay(true)?;
    let fault = tokio::select! {
        _ = tokio::io::copy_bidirectional(&mut near, &mut far) => return Ok(()),
        fault = faults.recv() => fault,
    };
    if let Ok(Fault::Silence) = fault {
        std::future::pending::<()>().await;
    }
    Ok(())
}
