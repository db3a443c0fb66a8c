//! The secrets that guard a copy. The database holds only what they hash and what they seal.

use anyhow::anyhow;
use chacha20poly1305::aead::{Aead, Generate, KeyInit, Payload};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use hmac::{Hmac, Mac};
use sha2::Sha256;

/// 128 random bits: a device's cookie, an invitation's token, or a copy's own key.
#[derive(Clone)]
pub struct CopySecret {
    bytes: [u8; 16],
    cipher: XChaCha20Poly1305,
}

impl CopySecret {
    pub fn random() -> Self {
        Self::new(Generate::generate())
    }

    fn new(bytes: [u8; 16]) -> Self {
        Self { bytes, cipher: XChaCha20Poly1305::new(&derive(&bytes, "cipher").into()) }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let number = u128::from_str_radix(text, 16).ok().filter(|_| text.len() == 32)?;
        Some(Self::new(number.to_be_bytes()))
    }

    pub fn reveal(&self) -> String {
        format!("{:032x}", u128::from_be_bytes(self.bytes))
    }

    /// What the database knows this secret by.
    pub fn id(&self) -> Vec<u8> {
        derive(&self.bytes, "id")[..16].to_vec()
    }

    /// The same text gives the same hash, but only under the same secret.
    pub fn hash(&self, text: &str) -> Vec<u8> {
        derive(&self.bytes, &format!("hash {text}"))[..16].to_vec()
    }

    /// Encrypts. The result opens only with the same `label`, so it cannot be moved to another row.
    pub fn seal(&self, label: &[u8], plain: &[u8]) -> anyhow::Result<Vec<u8>> {
        let nonce = XNonce::generate();
        let sealed = self.cipher.encrypt(&nonce, Payload { msg: plain, aad: label });
        Ok([&nonce[..], &sealed.map_err(|_| anyhow!("too long to encrypt"))?].concat())
    }

    pub fn open(&self, label: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
        let (nonce, sealed) = sealed.split_first_chunk::<24>()?;
        self.cipher.decrypt(&XNonce::from(*nonce), Payload { msg: sealed, aad: label }).ok()
    }

    pub fn seal_key(&self, key: &Self) -> anyhow::Result<Vec<u8>> {
        self.seal(b"key", &key.bytes)
    }

    pub fn open_key(&self, sealed: &[u8]) -> Option<Self> {
        self.open(b"key", sealed)?.try_into().ok().map(Self::new)
    }
}

fn derive(secret: &[u8], purpose: &str) -> [u8; 32] {
    let hmac = Hmac::<Sha256>::new_from_slice(secret).expect("HMAC takes a key of any length");
    hmac.chain_update(purpose).finalize().into_bytes().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_sealed_opens_only_whole_with_its_secret_and_its_label() {
        let secret = CopySecret::random();
        let sealed = secret.seal(b"row", b"Annabel").unwrap();
        assert_eq!(CopySecret::parse(&secret.reveal()).unwrap().open(b"row", &sealed).unwrap(), b"Annabel");
        assert_ne!(secret.seal(b"row", b"Annabel").unwrap(), sealed);
        assert_eq!(CopySecret::random().open(b"row", &sealed), None);
        assert_eq!(secret.open(b"other row", &sealed), None);
        assert!((0..sealed.len()).all(|length| secret.open(b"row", &sealed[..length]).is_none()));
    }

    /// The values are from Python's `hmac`. If they change, no stored copy opens.
    #[test]
    fn hashes_are_as_stored() {
        let secret = CopySecret::parse("000102030405060708090a0b0c0d0e0f").unwrap();
        let number = |bytes: &[u8]| u128::from_be_bytes(bytes[..16].try_into().unwrap());
        assert_eq!(number(&secret.id()), 0xab82b93efb0bf27806a75607aefc071e);
        assert_eq!(number(&secret.hash("note 0 player")), 0x5e638ce7c7a995736d12a254b4c1f4fa);
    }
}
