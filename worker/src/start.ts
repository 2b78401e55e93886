// The worker's script. It loads the engine, and keeps what the page sends in the meantime.
import load from "./foresail-worker.js";
import engine from "./foresail-worker_bg.wasm";

/* oxlint-disable unicorn/prefer-add-event-listener -- The engine replaces this handler with its own. */
const early: MessageEvent[] = [];
self.onmessage = (request) => early.push(request);

/** The tests read the engine's memory from it. */
export const loading = load({ module_or_path: new URL(engine, import.meta.url) });
loading
  .then(() => early.splice(0).forEach((request) => self.onmessage?.(request)))
  .catch(reportError);
