//! Checking the database's certificate, as each `sslmode` asks.

use std::error::Error as _;
use std::sync::Arc;

use anyhow::{Context, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, ring, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres_rustls::MakeRustlsConnect;

/// Each but the first also checks the certificate's issuer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Nothing,
    Issuer,
    /// A certificate that is itself in `sslrootcert` needs no name: a self-signed one often has none.
    NameUnlessListed,
    Name,
}

#[derive(Debug)]
struct Verifier {
    check: Check,
    roots: RootCertStore,
    /// What `sslrootcert` holds.
    listed: Vec<CertificateDer<'static>>,
    algorithms: WebPkiSupportedAlgorithms,
}

pub fn connector(check: Check, root_file: Option<&str>) -> anyhow::Result<MakeRustlsConnect> {
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but builds far faster than what has it"
    )]
    let provider = Arc::new(ring::default_provider());
    let algorithms = provider.signature_verification_algorithms;
    let mut verifier = Verifier { check, roots: RootCertStore::empty(), listed: Vec::new(), algorithms };
    match root_file {
        _ if check == Check::Nothing => {}
        Some(file) => {
            let certificates = CertificateDer::pem_file_iter(file).and_then(Iterator::collect);
            verifier.listed = certificates.with_context(|| format!("cannot read sslrootcert, {file}"))?;
            ensure!(!verifier.listed.is_empty(), "sslrootcert, {file}, holds no certificate in PEM form");
            verifier.roots.add_parsable_certificates(verifier.listed.clone());
        }
        None => {
            verifier.roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
            ensure!(!verifier.roots.is_empty(), "this system has no root certificates: add sslrootcert=FILE");
            // The system's roots will sign anyone's name, so the issuer alone would prove nothing.
            verifier.check = Check::Name;
        }
    }
    let config = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let mut config =
        config.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth();
    config.alpn_protocols = vec![b"postgresql".into()];
    Ok(MakeRustlsConnect::new(config))
}

/// Adds what to do about a failure to connect, if it is one of TLS.
pub fn with_remedy(why: tokio_postgres::Error) -> anyhow::Error {
    let cause = why.source().map(ToString::to_string).unwrap_or_default();
    let remedy = if cause.contains("invalid peer certificate") {
        "its certificate is not trusted. Add sslrootcert=FILE to the address, with your host's certificate authority \
         (and sslmode=verify-ca if only the name is wrong), or sslmode=no-verify to encrypt without checking"
    } else if cause.contains("does not support TLS") {
        "it offers no TLS. Switch that on, or add sslmode=disable to the address if the network is private"
    } else {
        return why.into();
    };
    anyhow::Error::new(why).context(remedy)
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let is_listed = self.listed.iter().any(|listed| listed == certificate);
        let (needs_issuer, needs_name) = match self.check {
            Check::Nothing => (false, false),
            Check::Issuer => (!is_listed, false),
            Check::NameUnlessListed => (!is_listed, !is_listed),
            Check::Name => (!is_listed, true),
        };
        if needs_issuer {
            let (parsed, algorithms) = (ParsedCertificate::try_from(certificate)?, self.algorithms.all);
            verify_server_cert_signed_by_trust_anchor(&parsed, &self.roots, intermediates, now, algorithms)?;
        }
        if needs_name {
            verify_server_name(&ParsedCertificate::try_from(certificate)?, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
