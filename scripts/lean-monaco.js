// An esbuild plugin that leaves out what Monaco's entry point pulls in and the page never uses.
import { readFile } from "node:fs/promises";

/** Its diff editors and its GPU renderer, by file, each with the name that other files import. */
const UNUSED = {
  diffEditorWidget: "DiffEditorWidget",
  multiDiffEditorWidget: "MultiDiffEditorWidget",
  linesDiffComputers: "linesDiffComputers",
  viewGpuContext: "ViewGpuContext",
  viewLinesGpu: "ViewLinesGpu",
  rulersGpu: "RulersGpu",
  gpuMark: "GpuMarkOverlay",
};

/** The messages in these files describe options and colours, for VS Code's settings page. */
const SETTINGS =
  /monaco-editor\/.*\/(editorOptions|editorConfigurationSchema|\w+Colors|editorColorRegistry|symbolIcons)\.js$/;
const MESSAGE = /localize\(\d+, (["'])(?:\\.|(?!\1).)*\1/gu;

/** @type {import("esbuild").Plugin} */
export const leanMonaco = {
  name: "lean-monaco",
  setup({ onLoad }) {
    for (const [file, name] of Object.entries(UNUSED)) {
      const filter = new RegExp(`monaco-editor/.*/${file}\\.js$`);
      onLoad({ filter }, () => ({ contents: `export class ${name} {}` }));
    }
    onLoad({ filter: SETTINGS }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replaceAll(MESSAGE, 'localize(0, ""'),
    }));
  },
};
