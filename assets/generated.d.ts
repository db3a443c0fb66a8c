// What the build adds to the scripts in this folder, declared for the type checker.

declare const VERSION: string;
declare const FILES: [path: string, integrity: string][];
declare const CATALOGUES: [path: string, integrity: string][];
declare const LANGUAGES: [code: string, name: string][];
declare const SHELL: string[];
declare const NOTIFICATION_WORDS: Record<
  string,
  Record<"games" | "kinds" | "namelessKinds", Record<string, string>> & { direction: NotificationDirection; title: string; friend: string }
>;

declare const wasm_bindgen: {
  (options: { module_or_path: ArrayBuffer }): Promise<{ memory: WebAssembly.Memory }>;
  Thinker: new (seed: number) => {
    needs_weights(question: Uint8Array): boolean;
    load_weights(weights: Uint8Array): void;
    needs_stock(question: Uint8Array): boolean;
    load_stock(stock: string): void;
    respond(question: Uint8Array): void;
  };
};
