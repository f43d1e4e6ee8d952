//! Plumbing that several layers share. It knows nothing of documents.

mod backoff;
pub mod health;
pub mod memory;
mod printable;
pub mod process;

pub use backoff::Backoff;
pub use printable::printable;

/// Picks the cryptography for the TLS clients that do not pick their own. Calling it again is harmless.
pub fn use_ring() {
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but sqlx and lapin use it too"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
}
