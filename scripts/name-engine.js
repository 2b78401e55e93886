// Trunk leaves a worker's files under their plain names. This names them after their content, and tells the page.
import { readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";

/** @param {string} folder */
export async function nameEngine(folder) {
  const { metafile } = await build({
    stdin: {
      contents: await readFile("worker/src/start.ts"),
      loader: "ts",
      resolveDir: folder,
    },
    entryNames: "engine-[hash]",
    assetNames: "engine-[hash]",
    outdir: folder,
    bundle: true,
    minify: true,
    format: "esm",
    loader: { ".wasm": "file" },
    metafile: true,
  });
  const script = Object.keys(metafile.outputs).find((path) => path.endsWith(".js")) ?? "";
  const page = join(folder, "index.html");
  await writeFile(page, (await readFile(page, "utf8")).replace("ENGINE_SCRIPT", basename(script)));
  const plain = ["foresail-worker.js", "foresail-worker_bg.wasm"];
  await Promise.all(plain.map((name) => rm(join(folder, name))));
}
