//! TLS and passwords for PostgreSQL, as hosts hand them out.

use crate::browser::{Browser, round};
use crate::cluster::Cluster;
use crate::database::Database;
use crate::peer::seated;
use crate::program::{Program, command, failure};

const NEW_KEY: &str = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2";

/// It lets nobody in without TLS, so a server that works has it on every connection.
fn tls_only(make_certificate: &str) -> Cluster {
    let cluster = Cluster::new().unwrap();
    cluster.run(make_certificate).unwrap();
    cluster.run("chmod 600 data/server.key; echo 'hostssl all all all trust' >data/pg_hba.conf").unwrap();
    cluster.start().unwrap();
    cluster
}

async fn connects(address: &str) {
    Browser::with(&Program::spawn(&mut command(address, &[])).await, &[round(1, 1)]).await;
}

async fn is_distrusted(address: &str) {
    let log = failure(&mut command(address, &[])).await;
    assert!(log.contains("sslrootcert=FILE") && log.contains("sslmode=no-verify"), "{log}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test installs"]
async fn a_host_s_own_authority_is_trusted_for_the_names_that_it_signed() {
    let cluster = tls_only(&format!(
        "openssl req -x509 {NEW_KEY} -subj /CN=authority -keyout ca.key -out ca.crt &&
         openssl req -x509 {NEW_KEY} -subj /CN=another -keyout other.key -out other.crt &&
         openssl req -x509 {NEW_KEY} -subj /CN=database -CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost \
            -addext basicConstraints=CA:FALSE -keyout data/server.key -out data/server.crt"
    ));
    let address = |host: &str, mode: &str, roots: &str| {
        let start = cluster.address().replace("127.0.0.1", host);
        format!("{start}?sslmode={mode}&sslrootcert={}", cluster.file(roots).display())
    };
    for mode in ["verify-full", "require", "prefer"] {
        connects(&address("localhost", mode, "ca.crt")).await;
        is_distrusted(&address("127.0.0.1", mode, "ca.crt")).await;
        is_distrusted(&address("localhost", mode, "other.crt")).await;
    }
    connects(&address("127.0.0.1", "verify-ca", "ca.crt")).await;
    is_distrusted(&address("127.0.0.1", "verify-ca", "other.crt")).await;
    let log = failure(&mut command(&address("localhost", "verify-full", "missing.crt"), &[])).await;
    assert!(log.contains("cannot read sslrootcert") && log.contains("missing.crt"), "{log}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test installs"]
async fn a_self_signed_certificate_has_two_remedies() {
    let cluster = tls_only(&format!(
        "openssl req -x509 {NEW_KEY} -subj /CN=database -keyout data/server.key -out data/server.crt"
    ));
    let (address, certificate) = (cluster.address(), cluster.file("data/server.crt"));
    let log = failure(command(&address, &[]).env("PGSSLMODE", "require")).await;
    assert!(log.contains("its certificate is not trusted"), "{log}");
    is_distrusted(&format!("{address}?sslmode=require")).await;
    connects(&format!("{address}?sslmode=require&sslrootcert={}", certificate.display())).await;
    connects(&format!("{address}?sslmode=no-verify")).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test starts"]
async fn the_system_s_roots_are_trusted_and_the_password_may_come_from_the_environment() {
    let database = Database::postgres().await;
    let address = format!("{}?sslmode=require", database.address);
    let password = address.split([':', '@']).nth(2).unwrap();
    let log = failure(&mut command(&address, &[])).await;
    assert!(log.contains("certificate") && !log.contains(password), "{log}");
    let mut command = command(&address.replace(&format!(":{password}"), ""), &[]);
    command.env("SSL_CERT_FILE", std::env::var("NOUGHTS_TEST_CERTIFICATE").unwrap());
    let log = failure(command.env("PGPASSWORD", "hunter2")).await;
    assert!(log.contains("password authentication failed") && !log.contains("hunter2"), "{log}");
    seated([&Program::spawn(command.env("PGPASSWORD", password)).await; 2], "classic").await;
}
