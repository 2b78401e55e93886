// Bundles Monaco behind its facade, for Trunk to pick up.
import { rm } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";

const folder = "target/monaco";

await rm(folder, { recursive: true, force: true });

const worker = await build({
  entryPoints: ["monaco-editor/editor/editor.worker"],
  entryNames: "editor.worker-[hash]",
  outdir: `${folder}/monaco`,
  bundle: true,
  minify: true,
  metafile: true,
});
const [workerFile = ""] = Object.keys(worker.metafile.outputs);

await build({
  entryPoints: { monaco: "app/src/monaco/facade.ts" },
  assetNames: "monaco/[name]-[hash]",
  outdir: folder,
  bundle: true,
  minify: true,
  format: "esm",
  loader: { ".ttf": "file" },
  define: { WORKER_FILE: JSON.stringify(`monaco/${basename(workerFile)}`) },
});
