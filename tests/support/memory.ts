import type { Page, Worker } from "@playwright/test";

export function engineOf(page: Page): Worker {
  const worker = page.workers().find((candidate) => candidate.url().includes("engine.js"));
  if (!worker) throw new Error("the engine is not running");
  return worker;
}

/** In bytes. Wasm's memory never shrinks, so this is the peak. */
export function engineMemory(page: Page): Promise<number> {
  return engineOf(page).evaluate(async () => {
    const bindings = await import(
      new URL(`foresail-worker.js${location.search}`, location.href).href
    );
    return (await bindings.default()).memory.buffer.byteLength;
  });
}

/** The scripts' heap and the document's, after a collection, and the app's wasm. */
export async function pageMemory(page: Page): Promise<number> {
  await page.requestGC();
  const heap = await (await page.context().newCDPSession(page)).send("Runtime.getHeapUsage");
  const wasm = await page.evaluate(
    "wasmBindings.default().then(({ memory }) => memory.buffer.byteLength)",
  );
  return heap.usedSize + heap.embedderHeapUsedSize + Number(wasm);
}
