//! TLS from PEM files, for servers and for their callers.

use std::{
    error::Error,
    io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use parking_lot::RwLock;
use tokio::net::TcpStream;
use tokio_rustls::{
    TlsAcceptor, TlsConnector, client,
    rustls::{
        self, ClientConfig, RootCertStore, ServerConfig,
        crypto::{CryptoProvider, ring},
        pki_types::{CertificateDer, PrivateKeyDer, ServerName, pem::PemObject},
    },
};

/// A certificate or key file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {} for TLS: {cause}", path.display())]
pub struct TlsError {
    path: PathBuf,
    cause: Box<dyn Error + Send + Sync>,
}

fn blame<E: Into<Box<dyn Error + Send + Sync>>>(path: &Path) -> impl FnOnce(E) -> TlsError {
    |cause| TlsError { path: path.into(), cause: cause.into() }
}

fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, TlsError> {
    let all: Vec<_> = CertificateDer::pem_file_iter(path).and_then(Iterator::collect).map_err(blame(path))?;
    if all.is_empty() { Err(blame(path)("it holds no PEM certificate")) } else { Ok(all) }
}

/// What a server proves itself with. Its clones are renewed with it.
#[derive(Clone)]
pub struct TlsIdentity {
    chain: PathBuf,
    key: PathBuf,
    acceptor: Arc<RwLock<TlsAcceptor>>,
}

impl TlsIdentity {
    /// Reads a certificate chain and its private key.
    pub fn from_files(chain: &Path, key: &Path) -> Result<Self, TlsError> {
        Ok(Self { acceptor: Arc::new(Self::read(chain, key)?.into()), chain: chain.into(), key: key.into() })
    }

    /// Reads the files again, for the connections to come. If they cannot be used, it stays as it was.
    pub fn renew(&self) -> Result<(), TlsError> {
        Self::read(&self.chain, &self.key).map(|renewed| *self.acceptor.write() = renewed)
    }

    pub(crate) fn acceptor(&self) -> TlsAcceptor {
        self.acceptor.read().clone()
    }

    fn read(chain: &Path, key: &Path) -> Result<TlsAcceptor, TlsError> {
        let (chain, private) = (certificates(chain)?, PrivateKeyDer::from_pem_file(key).map_err(blame(key))?);
        let mut config = ServerConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, private))
            .map_err(blame(key))?;
        config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
        Ok(Arc::new(config).into())
    }
}

/// Whom a caller trusts at an `https://` address. The default is the system's authorities, read when first needed.
#[derive(Clone, Default)]
pub struct TlsTrust(Arc<OnceLock<Arc<RootCertStore>>>);

impl TlsTrust {
    /// Trusts only the certificates in one file.
    pub fn from_file(path: &Path) -> Result<Self, TlsError> {
        Ok(Self(Arc::new(roots(certificates(path)?).into())))
    }

    pub(crate) async fn connect(&self, host: &str, tcp: TcpStream) -> io::Result<client::TlsStream<TcpStream>> {
        let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
        let mut config = self.config().map_err(io::Error::other)?;
        config.alpn_protocols = vec![b"h2".into()];
        TlsConnector::from(Arc::new(config)).connect(name, tcp).await.map_err(|error| {
            // rustls refuses the self-signed certificate that `openssl req` makes by default, in these words.
            if error.to_string().contains("CaUsedAsEndEntity") {
                return io::Error::other(
                    "its certificate is an authority's; make it anew with basicConstraints=CA:FALSE",
                );
            }
            if error.to_string().contains("invalid peer certificate") {
                return io::Error::other(format!("{error}; --ca-cert says which to trust"));
            }
            error
        })
    }

    pub(crate) fn config(&self) -> Result<ClientConfig, rustls::Error> {
        let roots = self.0.get_or_init(|| roots(rustls_native_certs::load_native_certs().certs));
        let builder = ClientConfig::builder_with_provider(provider()).with_safe_default_protocol_versions()?;
        Ok(builder.with_root_certificates(roots.clone()).with_no_client_auth())
    }
}

fn roots(authorities: Vec<CertificateDer<'static>>) -> Arc<RootCertStore> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(authorities);
    roots.into()
}

#[expect(deprecated, reason = "ring has no post-quantum key exchange, but it is small and builds with any C compiler")]
fn provider() -> Arc<CryptoProvider> {
    ring::default_provider().into()
}
