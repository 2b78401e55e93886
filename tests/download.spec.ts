import { get } from "node:http";
import { expect, test } from "./support/fixtures";
import { withServer } from "./support/local-server";

const BUDGET = 2_000_000;

test(
  "the first preview fits the download budget",
  { tag: "@release" },
  async ({ blank, foresail }) => {
    // The page's own timings leave out what its workers load, so a relay counts the bytes instead.
    const target = new URL(foresail.url);
    const sizes = new Map<string, number>();
    const count = (url: string, bytes: number) => sizes.set(url, (sizes.get(url) ?? 0) + bytes);
    await withServer(
      ({ url = "/", headers }, response) => {
        const own = { ...headers, host: target.host, origin: target.origin };
        get(new URL(url, target), { headers: own }, (upstream) => {
          count(url, upstream.rawHeaders.join("\r\n").length);
          upstream.on("data", (chunk: Buffer) => count(url, chunk.length));
          upstream.pipe(response.writeHead(upstream.statusCode ?? 502, upstream.headers));
        });
      },
      (relay) => blank.open(`${relay}/${target.hash}`),
    );

    const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
    console.table({ ...Object.fromEntries(sizes), total });
    const paths = [...sizes.keys()].join(" ");
    expect(paths).toContain("foresail-worker_bg.wasm");
    expect(paths).not.toContain("editor.worker");
    expect(total).toBeLessThanOrEqual(BUDGET);
  },
);
