//! The engine as a Web Worker. `assets/thinker.js` loads it and hands it each question.

#[cfg(target_arch = "wasm32")]
mod exports {
    use noughts_engine::Engine;
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        /// The bytes arrive as an array of their own. A view would post all of the worker's memory with it.
        #[wasm_bindgen(js_name = postMessage)]
        fn post_message(answer: Vec<u8>);
    }

    #[wasm_bindgen]
    pub struct Thinker(Engine);

    #[wasm_bindgen]
    impl Thinker {
        #[wasm_bindgen(constructor)]
        pub fn new(seed: u32) -> Self {
            Self(Engine::new(seed.into()))
        }

        pub fn needs_weights(&self, question: &[u8]) -> bool {
            self.0.needs_weights(question)
        }

        pub fn load_weights(&mut self, weights: &[u8]) -> Result<(), String> {
            self.0.load_weights(weights).map_err(|why| why.to_string())
        }

        pub fn needs_stock(&self, question: &[u8]) -> bool {
            self.0.needs_stock(question)
        }

        pub fn load_stock(&mut self, stock: String) {
            self.0.load_stock(stock);
        }

        pub fn respond(&mut self, question: &[u8]) {
            self.0.respond(question, &mut |answer| post_message(answer.to_vec()));
        }
    }
}

fn main() {}
