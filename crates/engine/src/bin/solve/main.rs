//! `solve`: reads positions from standard input and prints their values.

#[cfg(not(target_arch = "wasm32"))]
mod arguments;
#[cfg(not(target_arch = "wasm32"))]
mod fields;
#[cfg(not(target_arch = "wasm32"))]
mod line;
#[cfg(not(target_arch = "wasm32"))]
mod run;
#[cfg(not(target_arch = "wasm32"))]
mod think;

fn main() -> std::process::ExitCode {
    #[cfg(not(target_arch = "wasm32"))]
    return run::run();
    #[cfg(target_arch = "wasm32")]
    std::process::ExitCode::FAILURE
}
