//! The game's page.

#[cfg(all(target_arch = "wasm32", feature = "page"))]
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

fn main() {
    #[cfg(all(target_arch = "wasm32", feature = "page"))]
    noughts::start();
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("Noughts runs in a browser: start it with scripts/play.");
}
