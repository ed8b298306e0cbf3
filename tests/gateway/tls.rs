//! TLS on the gateway, and the command as its client.

use std::fs;

use crate::support::{Server, boliche, run, run_with};

#[test]
fn the_command_reaches_a_gateway_whose_certificate_it_trusts() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for name in ["own", "other"] {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        fs::write(path(&format!("{name}.pem")), made.cert.pem()).unwrap();
        fs::write(path(&format!("{name}.key")), made.signing_key.serialize_pem()).unwrap();
    }
    let server = Server::start(&["--tls-cert", &path("own.pem"), "--tls-key", &path("own.key")]);
    let url = format!("https://{}", server.address);

    assert_eq!(run(&["health", &url, "--ca-cert", &path("own.pem")]).stdout, "SERVING\n");
    let played = run_with(
        boliche().args(["play", "--gateway", &url, "--lane", "1", "--ca-cert", &path("own.pem")]),
        "Ana\n{3, 4}\n",
    );
    assert!(played.stdout.contains("-> 7 pontos"), "{played:?}");
    for distrustful in [run(&["health", &url]), run(&["health", &url, "--ca-cert", &path("other.pem")])] {
        assert!(distrustful.code == Some(1) && distrustful.stderr.contains("certificate"), "{distrustful:?}");
    }
    assert_eq!(run(&["health", &server.url]).code, Some(1));

    let mismatched = [
        "serve",
        "gateway",
        "--listen",
        &server.address,
        "--tls-cert",
        &path("own.pem"),
        "--tls-key",
        &path("other.key"),
    ];
    assert!(run(&mismatched).stderr.contains("other.key for TLS"));
}
