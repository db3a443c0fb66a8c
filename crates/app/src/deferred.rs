//! The mark on code that loads on need. `src/ui/deferred.rs` explains the scheme.

/// Marks its caller, for the build to find. Never call it from a function of only a line or two: wasm-opt inlines
/// those, which would defer the function around it.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn deferred_code() {
    // Or an optimiser would drop the call.
    std::hint::black_box(0xDEFE_u16);
}
