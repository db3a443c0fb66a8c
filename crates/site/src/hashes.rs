//! Names for a file's contents.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

/// The form that browsers check.
pub fn integrity(contents: &[u8]) -> String {
    format!("sha256-{}", STANDARD.encode(Sha256::digest(contents)))
}

/// Enough to tell one version from another.
pub fn short(contents: &[u8]) -> String {
    Sha256::digest(contents)[..5].iter().map(|byte| format!("{byte:02x}")).collect()
}
