//! The game's page.

fn main() {
    #[cfg(target_arch = "wasm32")]
    noughts::entry::start();
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("Noughts runs in a browser: start it with scripts/play.");
}
