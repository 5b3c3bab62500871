//! A TCP proxy on loopback, for breaking the network between two programs.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use anyhow::Result;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::broadcast;
use tokio::task::JoinSet;

/// Passes bytes to a port until it is dropped.
#[derive(Debug)]
pub struct Proxy {
    /// Where it listens.
    pub port: u16,
    target: Arc<AtomicU16>,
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
        let target = Arc::new(AtomicU16::new(target));
        let latest = Arc::clone(&target);
        accepting.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((near, _)) = listener.accept().await {
                connections.spawn(relay(near, latest.load(Ordering::SeqCst), source.subscribe()));
                while connections.try_join_next().is_some() {}
            }
        });
        Ok(Self { port, target, faults, _accepting: accepting })
    }

    /// Cuts the open connections, and passes later ones on to another port.
    pub fn redirect(&self, target: u16) {
        self.target.store(target, Ordering::SeqCst);
        self.inflict(Fault::Cut);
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
