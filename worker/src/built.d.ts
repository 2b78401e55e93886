// What Trunk makes of this crate.
declare module "*/foresail-worker.js" {
  export default function load(source: { module_or_path: URL }): Promise<WebAssembly.Exports>;
}

declare module "*.wasm" {
  const url: string;
  export default url;
}
