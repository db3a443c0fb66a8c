//! The command-line solver.

fn main() -> std::process::ExitCode {
    #[cfg(not(target_arch = "wasm32"))]
    return noughts::entry::solve();
    #[cfg(target_arch = "wasm32")]
    std::process::ExitCode::FAILURE
}
