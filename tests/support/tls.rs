//! A certificate for 127.0.0.1, and tunnels that give TLS to the tests' plain clients and servers.

use std::{fs, sync::Arc};

use tempfile::TempDir;
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
};
use tokio_rustls::{
    TlsAcceptor, TlsConnector,
    rustls::{
        ClientConfig, RootCertStore, ServerConfig,
        crypto::{CryptoProvider, ring},
        pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    },
};

pub(crate) struct Certificate {
    pub(crate) cert: String,
    pub(crate) key: String,
    _folder: TempDir,
}

impl Certificate {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let [cert, key] = ["cert.pem", "key.pem"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        fs::write(&cert, made.cert.pem()).unwrap();
        fs::write(&key, made.signing_key.serialize_pem()).unwrap();
        Self { cert, key, _folder: folder }
    }

    /// An address that takes TLS, and leads to a plain server.
    pub(crate) async fn serve(&self, server: &str) -> String {
        let builder = ServerConfig::builder_with_provider(provider()).with_safe_default_protocol_versions().unwrap();
        let key = PrivateKeyDer::from_pem_file(&self.key).unwrap();
        let mut config = builder.with_no_client_auth().with_single_cert(vec![self.der()], key).unwrap();
        config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
        let acceptor = TlsAcceptor::from(Arc::new(config));
        tunnel(server, move |client, mut server| {
            let handshake = acceptor.accept(client);
            async move { copy_bidirectional(&mut handshake.await?, &mut server).await }
        })
        .await
    }

    /// A plain address that leads to a server with this certificate, in `h2` or `http/1.1`.
    pub(crate) async fn reach(&self, server: &str, protocol: &str) -> String {
        let mut roots = RootCertStore::empty();
        roots.add(self.der()).unwrap();
        let builder = ClientConfig::builder_with_provider(provider()).with_safe_default_protocol_versions().unwrap();
        let mut config = builder.with_root_certificates(roots).with_no_client_auth();
        config.alpn_protocols = vec![protocol.into()];
        let connector = TlsConnector::from(Arc::new(config));
        tunnel(server, move |mut client, server| {
            let handshake = connector.connect("127.0.0.1".try_into().unwrap(), server);
            async move { copy_bidirectional(&mut client, &mut handshake.await?).await }
        })
        .await
    }

    fn der(&self) -> CertificateDer<'static> {
        CertificateDer::from_pem_file(&self.cert).unwrap()
    }
}

#[expect(deprecated, reason = "the product uses ring too")]
fn provider() -> Arc<CryptoProvider> {
    ring::default_provider().into()
}

/// Listens on a free port, and gives `relay` each client with a connection to `server`.
pub(crate) async fn tunnel<F>(server: &str, relay: impl Fn(TcpStream, TcpStream) -> F + Send + 'static) -> String
where
    F: Future<Output: Send> + Send + 'static,
{
    let (listener, server) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), server.to_owned());
    let address = listener.local_addr().unwrap().to_string();
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            let Ok(server) = TcpStream::connect(&server).await else { continue };
            client.set_nodelay(true).and_then(|()| server.set_nodelay(true)).ok();
            tokio::spawn(relay(client, server));
        }
    });
    address
}
