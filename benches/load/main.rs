//! The load run: the release binary over real sockets on loopback, beside its peers. Every reply is checked.
//!
//! `cargo bench --bench load -- proxy rolls` runs only the parts named.

#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

mod bowlers;
mod client;
mod desk;
mod etcd;
mod history;
mod json;
mod night;
mod peers;
mod replay;
mod rolls;
mod rounds;
mod scoring;
mod screens;
mod seasons;
mod sheet;
#[allow(dead_code, unused_imports, unused_macros)]
#[path = "../../tests/support/mod.rs"]
mod support;
mod watchers;

use futures_util::{FutureExt, future::LocalBoxFuture};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let parts: [(&str, LocalBoxFuture<()>); 16] = [
        ("proxy", scoring::through_proxies().boxed_local()),
        ("service", scoring::at_the_service().boxed_local()),
        ("protocols", scoring::as_json().boxed_local()),
        ("rolls", rolls::on_sqlite().boxed_local()),
        ("postgres", rolls::on_postgres().boxed_local()),
        ("watchers", watchers::run().boxed_local()),
        ("screens", screens::run().boxed_local()),
        ("json", json::run().boxed_local()),
        ("seasons", seasons::run().boxed_local()),
        ("night", night::run().boxed_local()),
        ("history", history::run().boxed_local()),
        ("desk", desk::run().boxed_local()),
        ("bowlers", bowlers::run().boxed_local()),
        ("sheet", sheet::run().boxed_local()),
        ("replay", replay::run().boxed_local()),
        ("idle", idle().boxed_local()),
    ];
    let named: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, part) in parts {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            part.await;
        }
    }
}

async fn idle() {
    let server = support::Server::start(&[]);
    tokio::time::sleep(std::time::Duration::from_secs(5)).await;
    println!("  peak memory of an idle venue: {:.1} MiB", server.peak_mib());
}
