import { test as base, expect } from "@playwright/test";
import { EditorPage } from "./editor-page";
import { type Served, serve } from "./serve";

export { expect };

interface Fixtures {
  /** Fails the test on any fault in the browser. A test that provokes one pushes a pattern for it. */
  expectedFaults: RegExp[];
  /** The page, before it has gone anywhere. */
  blank: EditorPage;
  /** The page on a first visit, with its first preview drawn. */
  editor: EditorPage;
}

export const test = base.extend<Fixtures, { foresail: Served; unconnected: Served }>({
  permissions: ["clipboard-read", "clipboard-write"],

  foresail: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads the dependencies from it.
    async ({}, use) => {
      const served = await serve();
      await use(served);
      await served.stop();
    },
    { scope: "worker" },
  ],

  unconnected: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads the dependencies from it.
    async ({}, use) => {
      const served = await serve({ ARGO_SERVER: "" });
      await use(served);
      await served.stop();
    },
    { scope: "worker" },
  ],

  expectedFaults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(`uncaught: ${error.error().message}`));
      context.on("console", (message) => {
        // The page asks whether a template or a CronWorkflow is stored, and the browser logs each "no".
        const isProbe =
          /404/.test(message.text()) &&
          /cron-workflows|workflow-templates/.test(message.location().url);
        if (message.type() === "error" && !isProbe) faults.push(`console: ${message.text()}`);
      });
      context.on("request", (request) => {
        if (request.isNavigationRequest()) return;
        const [target, page] = [request.url(), request.frame().url()].map((url) => new URL(url));
        if (target?.origin !== page?.origin) faults.push(`another origin: ${request.url()}`);
      });
      await context.addInitScript(() => {
        addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
          console.error(`policy violation: ${violatedDirective} ${blockedURI}`);
        });
      });

      const expected: RegExp[] = [];
      await use(expected);
      expect(faults.filter((fault) => !expected.some((pattern) => pattern.test(fault)))).toEqual(
        [],
      );
    },
    { auto: true },
  ],

  blank: async ({ page }, use) => use(new EditorPage(page)),

  editor: async ({ blank, foresail }, use) => {
    await blank.open(foresail.url);
    await use(blank);
  },
});
