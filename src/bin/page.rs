//! The game's page.

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

fn main() {
    #[cfg(target_arch = "wasm32")]
    noughts::start();
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("Noughts runs in a browser: start it with scripts/play.");
}
