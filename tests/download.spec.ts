import { get } from "node:http";
import type { Route } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { withServer } from "./support/local-server";

const BUDGET = 2_000_000;
const CLOCK_SKEW_MS = 20;

test(
  "the first preview fits the download budget",
  { tag: "@release" },
  async ({ blank, foresail }) => {
    // The page's own timings leave out what its workers load, so a relay counts the bytes instead.
    const target = new URL(foresail.url);
    const transfers: { url: string; start: number; bytes: number }[] = [];
    const previewed = await withServer(
      ({ url = "/", headers }, response) => {
        const transfer = { url, start: Date.now(), bytes: 0 };
        transfers.push(transfer);
        const own = { ...headers, host: target.host, origin: target.origin };
        get(new URL(url, target), { headers: own }, (upstream) => {
          transfer.bytes += upstream.rawHeaders.join("\r\n").length;
          upstream.on("data", (chunk: Buffer) => (transfer.bytes += chunk.length));
          upstream.pipe(response.writeHead(upstream.statusCode ?? 502, upstream.headers));
        });
      },
      async (relay) => {
        await blank.open(`${relay}/${target.hash}`);
        const marked = await blank.page.evaluate(
          () =>
            performance.timeOrigin +
            (performance.getEntriesByName("first-preview")[0]?.startTime ?? 0),
        );
        // The page is still loading, and must not outlive its server.
        await blank.page.close();
        return marked;
      },
    );

    // What loads on demand starts right after the mark, so the two clocks could disagree on it.
    const early = transfers.filter(
      ({ url, start }) => !url.includes("/lazy/") || start < previewed - CLOCK_SKEW_MS,
    );
    const total = early.reduce((sum, { bytes }) => sum + bytes, 0);
    console.table([...early, { url: "total", bytes: total }], ["url", "bytes"]);
    const paths = early.map(({ url }) => url).join(" ");
    expect(paths).toMatch(/engine-\w+\.wasm/);
    expect(paths).not.toContain("/lazy/");
    expect(total).toBeLessThanOrEqual(BUDGET);
  },
);

test("every script, style and module is named after its content, and cached for good", async ({
  blank,
  context,
  foresail,
}) => {
  const caching = new Map<string, string | undefined>();
  context.on("response", (response) => {
    const { pathname } = new URL(response.url());
    if (/\.(css|js|wasm)$/.test(pathname))
      caching.set(pathname, response.headers()["cache-control"]);
  });
  await blank.open(foresail.url);
  expect([...caching.keys()].join(" ")).toMatch(/engine-\w+\.wasm/);
  expect([...caching].filter(([, header]) => !header?.includes("immutable"))).toEqual([]);
});

test("the preview does not wait for Monaco, and a page without it says so", async ({
  blank,
  context,
  foresail,
  expectedFaults,
}) => {
  expectedFaults.push(/ERR_FAILED/);
  const asked = new Promise<Route>((hold) => void context.route(/monaco-\w+\.js$/, hold));
  await blank.page.goto(foresail.url, { waitUntil: "commit" });
  await expect(blank.status("Run")).toBeVisible();
  await (await asked).abort();
  await expect(blank.page.getByRole("alert")).toHaveText(/The editor did not load/);
});

test("a first visit checks the connection once", async ({ blank, foresail }) => {
  const asked: string[] = [];
  blank.page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  await blank.open(foresail.url);
  await blank.page.waitForLoadState("networkidle");
  expect(asked.filter((path) => path === "/api/v1/version")).toHaveLength(1);
});
