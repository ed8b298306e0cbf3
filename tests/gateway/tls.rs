//! TLS on the gateway, and the command as its client.

use crate::support::{Certificate, Server, boliche, run, run_with};

#[test]
fn the_command_reaches_a_gateway_whose_certificate_it_trusts() {
    let (own, other) = (Certificate::new(), Certificate::new());
    let server = Server::start(&["--tls-cert", &own.cert, "--tls-key", &own.key]);
    let url = format!("https://{}", server.address);

    assert_eq!(run(&["health", &url, "--ca-cert", &own.cert]).stdout, "SERVING\n");
    let played =
        run_with(boliche().args(["play", "--gateway", &url, "--lane", "1", "--ca-cert", &own.cert]), "Ana\n{3, 4}\n");
    assert!(played.stdout.contains("-> 7 pontos"), "{played:?}");
    for distrustful in [run(&["health", &url]), run(&["health", &url, "--ca-cert", &other.cert])] {
        assert!(distrustful.code == Some(1) && distrustful.stderr.contains("certificate"), "{distrustful:?}");
    }
    assert_eq!(run(&["health", &server.url]).code, Some(1));

    let mismatched =
        ["serve", "gateway", "--listen", &server.address, "--tls-cert", &own.cert, "--tls-key", &other.key];
    assert!(run(&mismatched).stderr.contains(&format!("{} for TLS", other.key)));
}
