import type { Page } from "@playwright/test";
import { engineOf } from "./engine";

/** In bytes. Wasm's memory never shrinks, so this is the peak. */
export function engineMemory(page: Page): Promise<number> {
  return engineOf(page).evaluate(async () => {
    const { loading } = await import(location.href);
    return (await loading).memory.buffer.byteLength;
  });
}

/** The scripts' heap and the document's, after a collection, and the app's wasm. */
export async function pageMemory(page: Page): Promise<number> {
  await page.requestGC();
  const heap = await (await page.context().newCDPSession(page)).send("Runtime.getHeapUsage");
  return heap.usedSize + heap.embedderHeapUsedSize + (await appMemory(page));
}

/** The peak of the app's wasm. */
export function appMemory(page: Page): Promise<number> {
  return page.evaluate("wasmBindings.default().then(({ memory }) => memory.buffer.byteLength)");
}
