//! The engine as a Web Worker. `assets/thinker.js` loads it and hands it each question.

#[cfg(target_arch = "wasm32")]
mod exports {
    use noughts::entry::Engine;
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = postMessage)]
        fn post_message(text: &str);
    }

    #[wasm_bindgen]
    pub struct Thinker(Engine);

    #[wasm_bindgen]
    impl Thinker {
        #[wasm_bindgen(constructor)]
        pub fn new(seed: u32) -> Self {
            Self(Engine::new(seed.into()))
        }

        pub fn respond(&mut self, question: &str) {
            self.0.respond(question, &mut post_message);
        }
    }
}

fn main() {}
