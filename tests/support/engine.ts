import type { Page, Worker } from "@playwright/test";

export function isEngine(worker: Worker): boolean {
  return /\/engine-\w+\.js$/u.test(worker.url());
}

export function engineOf(page: Page): Worker {
  const worker = page.workers().find(isEngine);
  if (!worker) throw new Error("the engine is not running");
  return worker;
}

/** Holds the worker's requests back, as a long analysis would. */
export async function holdEngine(page: Page) {
  const gate = await engineOf(page).evaluateHandle(() => {
    const answer = self.onmessage as (event: MessageEvent) => void;
    const state = { requests: [] as MessageEvent[], isOpen: false, answer };
    // oxlint-disable-next-line unicorn/prefer-add-event-listener -- It replaces the worker's own.
    self.onmessage = (event) => {
      state.requests.push(event);
      if (state.isOpen) answer(event);
    };
    return state;
  });
  return {
    release: () =>
      gate.evaluate((state) => {
        state.isOpen = true;
        for (const request of state.requests) state.answer(request);
      }),
    firstBytes: () => gate.evaluate((state) => state.requests.map(({ data }) => data[0])),
  };
}
