//! The settings of TCP and HTTP on a server's port.

use std::{io, time::Duration};

use hyper_util::{rt::TokioTimer, server::conn::auto};
use tokio::net::TcpStream;

use super::IDLE_TIMEOUT;
use crate::admission::Spawner;

/// Above admission's bounds, so that one call too many is refused, not left to wait at its caller.
const MAX_STREAMS_PER_CONNECTION: u32 = 16_384;
const MAX_HTTP1_HEAD_BYTES: usize = 64 << 10;
const MAX_HTTP2_HEAD_BYTES: u32 = 16 << 10;

const PING_EVERY: Duration = Duration::from_secs(30);

pub(super) fn tune(tcp: &TcpStream) -> io::Result<()> {
    // Or the kernel would queue megabytes of old states for a slow reader. Not every sandbox has the option.
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(tcp).set_tcp_notsent_lowat(16 << 10).ok();
    tcp.set_nodelay(true)
}

pub(super) fn http() -> auto::Builder<Spawner> {
    let mut builder = auto::Builder::new(Spawner);
    builder
        .http1()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE_TIMEOUT)
        .max_buf_size(MAX_HTTP1_HEAD_BYTES)
        // Has hyper keep a reply's bytes until they are written, which is how a reply learns that they are.
        .writev(true);
    builder
        .http2()
        .timer(TokioTimer::new())
        .keep_alive_interval(PING_EVERY)
        .max_concurrent_streams(MAX_STREAMS_PER_CONNECTION)
        // A gateway cancels all of a lost client's calls at once, which must not pass for an attack.
        .max_pending_accept_reset_streams(MAX_STREAMS_PER_CONNECTION as usize)
        .max_header_list_size(MAX_HTTP2_HEAD_BYTES);
    builder
}
