//! An HTTP/2 proxy with one of a real proxy's habits. It relays frames, and so needs no header tables of its own.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use h2::Reason;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::support::tunnel;

const DATA: u8 = 0;
const HEADERS: u8 = 1;
const RST_STREAM: u8 = 3;
const SETTINGS: u8 = 4;
const GOAWAY: u8 = 7;

#[derive(Clone, Copy)]
pub(super) enum Habit {
    /// Sends a GOAWAY with this call of a connection, and ignores later ones.
    GoAwayAfter(u32),
    /// Refuses one call in so many.
    RefuseEvery(u32),
    MaxStreams(u32),
    /// Resets each of the first so many streams after its first message.
    ResetFirst(u32),
    None,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) open_connections: AtomicUsize,
    pub(super) calls: AtomicUsize,
    /// Has so many connections closed as soon as they are accepted.
    pub(super) hang_ups: AtomicUsize,
    /// Has new calls wait for ever, as at a busy service.
    pub(super) stall: AtomicBool,
    /// Loses the next call's reply, and hangs up with a GOAWAY that counts the call as processed.
    pub(super) lose_next_reply: AtomicBool,
}

pub(super) async fn start(server: &str, habit: Habit) -> (String, Arc<State>) {
    let state = Arc::new(State::default());
    let shared = state.clone();
    let address = tunnel(server, move |client, server| {
        let state = shared.clone();
        async move {
            if state.hang_ups.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1)).is_ok() {
                return;
            }
            state.open_connections.fetch_add(1, SeqCst);
            relay(Peer(client, Vec::new()), Peer(server, Vec::new()), habit, &state).await.ok();
            state.open_connections.fetch_sub(1, SeqCst);
        }
    });
    (address.await, state)
}

async fn relay(mut client: Peer, mut server: Peer, habit: Habit, state: &State) -> io::Result<()> {
    let mut preface = [0; 24];
    client.0.read_exact(&mut preface).await?;
    server.0.write_all(&preface).await?;
    let mut doomed = None;
    loop {
        tokio::select! {
            frame = client.read() => {
                let frame = frame?;
                let call = frame.stream.div_ceil(2);
                state.calls.fetch_add(usize::from(frame.kind == HEADERS), SeqCst);
                match (habit, frame.kind) {
                    (Habit::GoAwayAfter(last), _) if call > last => continue,
                    (Habit::GoAwayAfter(last), HEADERS) if call == last => client.go_away(frame.stream).await?,
                    // The service has the headers, but cannot act without the message.
                    (Habit::RefuseEvery(period), DATA) if call % period == 0 => {
                        server.reset(frame.stream, Reason::CANCEL).await?;
                        client.reset(frame.stream, Reason::REFUSED_STREAM).await?;
                        continue;
                    }
                    (_, DATA) if state.stall.load(SeqCst) => continue,
                    (_, HEADERS) if state.lose_next_reply.swap(false, SeqCst) => doomed = Some(frame.stream),
                    _ => {}
                }
                server.write(&frame).await?;
            }
            frame = server.read() => {
                let mut frame = frame?;
                if doomed == Some(frame.stream) {
                    return client.go_away(frame.stream).await;
                }
                if let (Habit::MaxStreams(most), SETTINGS, 0) = (habit, frame.kind, frame.flags) {
                    // Of two values for a setting, the last counts.
                    frame.payload.extend([0, 3].into_iter().chain(most.to_be_bytes()));
                }
                client.write(&frame).await?;
                if let (Habit::ResetFirst(count), DATA) = (habit, frame.kind)
                    && frame.stream.div_ceil(2) <= count
                {
                    server.reset(frame.stream, Reason::CANCEL).await?;
                    client.reset(frame.stream, Reason::INTERNAL_ERROR).await?;
                }
            }
        }
    }
}

struct Frame {
    kind: u8,
    flags: u8,
    stream: u32,
    payload: Vec<u8>,
}

/// A socket, and what has been read from it.
struct Peer(TcpStream, Vec<u8>);

impl Peer {
    async fn read(&mut self) -> io::Result<Frame> {
        loop {
            if let Some((&[a, b, c, kind, flags, ref stream @ ..], rest)) = self.1.split_first_chunk::<9>()
                && let Some(payload) = rest.get(..u32::from_be_bytes([0, a, b, c]) as usize)
            {
                let frame = Frame { kind, flags, stream: u32::from_be_bytes(*stream), payload: payload.into() };
                self.1.drain(..9 + frame.payload.len());
                return Ok(frame);
            }
            if self.0.read_buf(&mut self.1).await? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
    }

    async fn write(&mut self, Frame { kind, flags, stream, payload }: &Frame) -> io::Result<()> {
        let length = u32::try_from(payload.len()).unwrap().to_be_bytes();
        self.0.write_all(&[&length[1..], &[*kind, *flags], &stream.to_be_bytes(), payload].concat()).await
    }

    async fn reset(&mut self, stream: u32, reason: Reason) -> io::Result<()> {
        self.write(&Frame { kind: RST_STREAM, flags: 0, stream, payload: u32::from(reason).to_be_bytes().into() }).await
    }

    async fn go_away(&mut self, last_stream: u32) -> io::Result<()> {
        let payload = [last_stream.to_be_bytes(), [0; 4]].concat();
        self.write(&Frame { kind: GOAWAY, flags: 0, stream: 0, payload }).await
    }
}
