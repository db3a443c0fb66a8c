#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    noughts_app::fuzzing::save(text);
});
