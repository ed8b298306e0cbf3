//! A loopback TCP proxy whose connections can go silent, as when a cable is pulled or a firewall forgets them.

use std::{
    net,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use tokio::{
    io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, copy, sink},
    net::{TcpListener, TcpStream},
    runtime,
    sync::oneshot,
    time::timeout,
};

use super::free_port;

/// How long a server is left with a silent connection that its client has given up. It outlasts the timeouts that free
/// a lost client's locks, and keeps a long soak from using up PostgreSQL's connections.
const LINGER: Duration = Duration::from_secs(15);

/// It has a thread of its own, since tests block theirs. It stops when dropped.
pub(crate) struct Proxy {
    pub(crate) address: String,
    switches: Arc<Switches>,
    _stop: oneshot::Sender<()>,
}

#[derive(Default)]
struct Switches {
    /// One for each connection that is not silent. Dropping it silences that connection.
    open: Mutex<Vec<oneshot::Sender<()>>>,
    silence_new: AtomicBool,
    carried: AtomicUsize,
}

impl Proxy {
    pub(crate) fn to(target: &str) -> Self {
        let (address, target) = (format!("127.0.0.1:{}", free_port()), target.to_owned());
        let listener = net::TcpListener::bind(&address).unwrap();
        listener.set_nonblocking(true).unwrap();
        let (stop, stopped) = oneshot::channel();
        let proxy = Self { address, switches: Arc::default(), _stop: stop };
        let switches = proxy.switches.clone();
        thread::spawn(move || {
            let runtime = runtime::Builder::new_current_thread().enable_all().build().unwrap();
            runtime.spawn(accept(listener, target, switches));
            runtime.block_on(stopped).ok();
        });
        proxy
    }

    /// Those that still carry bytes.
    pub(crate) fn open_connections(&self) -> usize {
        self.switches.open.lock().unwrap().iter().filter(|switch| !switch.is_closed()).count()
    }

    /// The bytes passed on so far, in both directions.
    pub(crate) fn carried(&self) -> usize {
        self.switches.carried.load(SeqCst)
    }

    /// From now on they swallow every byte, and neither end learns that the other has closed. New ones work.
    pub(crate) fn silence_open_connections(&self) {
        self.switches.open.lock().unwrap().clear();
    }

    /// Whether connections are silent from their start. One that is stays so.
    pub(crate) fn silence_new_connections(&self, silent: bool) {
        self.switches.silence_new.store(silent, SeqCst);
    }
}

async fn accept(listener: net::TcpListener, target: String, switches: Arc<Switches>) {
    let listener = TcpListener::from_std(listener).unwrap();
    loop {
        let (client, _) = listener.accept().await.unwrap();
        let Ok(server) = TcpStream::connect(&target).await else { continue };
        let (switch, silenced) = oneshot::channel();
        let mut open = switches.open.lock().unwrap();
        open.retain(|switch| !switch.is_closed());
        open.extend((!switches.silence_new.load(SeqCst)).then_some(switch));
        tokio::spawn(relay(client, server, silenced, switches.clone()));
    }
}

async fn relay(mut client: TcpStream, mut server: TcpStream, silenced: oneshot::Receiver<()>, switches: Arc<Switches>) {
    client.set_nodelay(true).and_then(|()| server.set_nodelay(true)).ok();
    {
        let ((mut from_client, mut to_client), (mut from_server, mut to_server)) = (client.split(), server.split());
        tokio::select! {
            biased;
            _ = silenced => {}
            _ = carry(&mut from_client, &mut to_server, &switches.carried) => return,
            _ = carry(&mut from_server, &mut to_client, &switches.carried) => return,
        }
    }
    copy(&mut client, &mut sink()).await.ok();
    timeout(LINGER, copy(&mut server, &mut sink())).await.ok();
}

async fn carry(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    count: &AtomicUsize,
) -> io::Result<()> {
    let mut buffer = [0; 8192];
    while let size @ 1.. = from.read(&mut buffer).await? {
        count.fetch_add(size, SeqCst);
        to.write_all(&buffer[..size]).await?;
    }
    Ok(())
}
