// Bundles the page's TypeScript with Monaco, and the files that it loads on demand, for Trunk to pick up.
import { mkdir, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { fieldDescriptions } from "./field-descriptions.js";
import { buildMonaco } from "./small-monaco.js";

const folder = "target/bundle";

/**
 * Builds one file under a hashed name, and gives that.
 * @param {string} name
 * @param {import("esbuild").BuildOptions} options
 */
async function lazy(name, options) {
  const common = {
    entryNames: `${name}-[hash]`,
    outdir: `${folder}/lazy`,
    bundle: true,
    minify: true,
  };
  const { metafile } = await build({ ...common, ...options, metafile: true });
  return `lazy/${basename(Object.keys(metafile.outputs)[0] ?? "")}`;
}

await rm(folder, { recursive: true, force: true });
await mkdir(folder, { recursive: true });
await writeFile(`${folder}/fields.json`, JSON.stringify(await fieldDescriptions()));

const lazyFiles = {
  monacoWorker: await lazy("editor.worker", {
    entryPoints: ["monaco-editor/editor/editor.worker"],
  }),
  layoutWorker: await lazy("layout.worker", { entryPoints: ["app/src/graph/layout.worker.ts"] }),
  descriptions: await lazy("fields", {
    entryPoints: [`${folder}/fields.json`],
    loader: { ".json": "copy" },
  }),
};

const page = {
  outdir: folder,
  bundle: true,
  minify: true,
  define: { LAZY_FILES: JSON.stringify(lazyFiles) },
};
await build({ ...page, entryPoints: { browser: "app/src/browser.ts", page: "style/index.css" } });
await buildMonaco({
  ...page,
  entryPoints: ["app/src/monaco/monaco.ts"],
  assetNames: "lazy/[name]-[hash]",
  // A browser compiles a module's top level as it arrives, and the body of a function only later.
  format: "esm",
  loader: { ".ttf": "file" },
});
