// Builds Monaco twice. The first bundle shows what the second can do without.
import { readFile } from "node:fs/promises";
import { build } from "esbuild";
import { leanMonaco } from "./lean-monaco.js";

const ICON = /^ *(\w+): register\('([\w-]+)', \w+\),\n/gmu;

/**
 * Leaves only the icons that pass a test. Each would get a style rule at start-up.
 * @param {(name: string, id: string) => boolean} isKept
 * @returns {import("esbuild").Plugin}
 */
function icons(isKept) {
  return {
    name: "icons",
    setup({ onLoad }) {
      onLoad({ filter: /monaco-editor\/.*\/codiconsLibrary\.js$/ }, async ({ path }) => {
        const library = await readFile(path, "utf8");
        return {
          contents: library.replaceAll(ICON, (line, name, id) => (isKept(name, id) ? line : "")),
        };
      });
    },
  };
}

/** @param {import("esbuild").BuildOptions} options */
export async function buildMonaco(options) {
  const trial = await build({
    ...options,
    plugins: [leanMonaco, icons(() => false)],
    // That would turn `a["_b"]` into `a._b`.
    minify: false,
    write: false,
  });
  const code = trial.outputFiles.find(({ path }) => path.endsWith(".js"))?.text ?? "";
  const properties = new Set(code.match(/(?<=\.)\w+/gu));
  const inStrings = new Set(code.match(/(?<=["'`]|\$\(|codicon-)[\w-]+/gu));
  await build({
    ...options,
    plugins: [leanMonaco, icons((name, id) => properties.has(name) || inStrings.has(id))],
    // Private members get short names, unless a string may refer to them.
    mangleProps: /^_/,
    reserveProps: new RegExp(
      `^(${[...inStrings].filter((word) => word.startsWith("_")).join("|")})$`,
    ),
  });
}
