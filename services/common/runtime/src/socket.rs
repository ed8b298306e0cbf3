//! A socket that sends many small replies in one system call.
//!
//! Given a socket that takes vectored writes, h2 writes each message over 256 bytes by itself, which is most
//! scorecards. Given one that does not, it gathers those of up to 1 KiB, and the buffer here joins a longer one to its
//! frame's header.

use std::{
    future::poll_fn,
    io, mem,
    pin::{Pin, pin},
    task::{Context, Poll},
};

use tokio::{
    io::{AsyncRead, AsyncWrite, BufWriter, ReadBuf},
    task::yield_now,
};

/// Drives a connection, but each time only after the other tasks that are ready. tokio runs a task that was just woken
/// next, so each call would otherwise have its frames written before the next call could add its own.
pub(crate) async fn after_others<F: Future>(connection: F) -> F::Output {
    let mut connection = pin!(connection);
    loop {
        let mut was_polled = false;
        let until_woken = poll_fn(|cx| match mem::replace(&mut was_polled, true) {
            false => connection.as_mut().poll(cx).map(Some),
            true => Poll::Ready(None),
        });
        match until_woken.await {
            Some(output) => return output,
            None => yield_now().await,
        }
    }
}

pub(crate) struct Socket<S>(BufWriter<S>);

impl<S: AsyncWrite> Socket<S> {
    pub(crate) fn new(stream: S) -> Self {
        Self(BufWriter::new(stream))
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncRead for Socket<S> {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(cx, buffer)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Socket<S> {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(cx)
    }
}
