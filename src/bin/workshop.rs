//! The maintainers' tools: generators, the tournament, the fuzzer and the site's last build step.

fn main() -> std::process::ExitCode {
    #[cfg(not(target_arch = "wasm32"))]
    return noughts::entry::workshop();
    #[cfg(target_arch = "wasm32")]
    std::process::ExitCode::FAILURE
}
