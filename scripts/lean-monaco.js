// An esbuild plugin that leaves out what Monaco's entry point pulls in and the page never uses.
import { readFile } from "node:fs/promises";

/** By file, each with the names that other files import. */
const UNUSED = {
  // The diff editors.
  diffEditorWidget: "DiffEditorWidget",
  multiDiffEditorWidget: "MultiDiffEditorWidget",
  linesDiffComputers: "linesDiffComputers",
  // The GPU renderer.
  viewGpuContext: "ViewGpuContext",
  viewLinesGpu: "ViewLinesGpu",
  rulersGpu: "RulersGpu",
  gpuMark: "GpuMarkOverlay",
  // What the hover imports from features that are not registered.
  colorDetector: "ColorDecorationInjectedTextMarker",
  hoverColorPickerParticipant: "ColorHover HoverColorPickerParticipant",
  inlayHintsHover: "InlayHintsHover",
  inlineCompletionsHintsWidget: "InlineSuggestionHintsContentWidget",
  // What only an option, or VS Code itself, turns on.
  devToolsLogger: "DevToolsLogger",
  quickTree: "QuickTree",
  screenReaderContentRich: "RichScreenReaderContent",
  selectBoxCustom: "SelectBoxList",
  treeSitterSyntaxTokenBackend: "TreeSitterSyntaxTokenBackend",
};

/** The messages in these files describe options and colours, for VS Code's settings page. */
const SETTINGS =
  /monaco-editor\/.*\/(editorOptions|editorConfigurationSchema|\w+Colors|editorColorRegistry|symbolIcons)\.js$/;

/** Files, each with what to take out of it and what to put in its place. @type {[RegExp, RegExp, string][]} */
const CUTS = [
  [SETTINGS, /localize\(\d+, (["'])(?:\\.|(?!\1).)*\1/gu, 'localize(0, ""'],
  // The minimap is built even when it is off.
  [/monaco-editor\/.*\/browser\/view\.js$/, /^.*\bminimap\b.*$/gmu, ""],
  // The tables of look-alike characters serve the Unicode highlighter, which is not registered.
  [/monaco-editor\/.*\/common\/strings\.js$/, /JSON\.parse\('\{\\"_common.*'\)/gu, "{}"],
  // The page sets a theme of its own before anything is drawn, so the stock one needs no stylesheet.
  [
    /monaco-editor\/.*\/standaloneThemeService\.js$/,
    /this\.setTheme\((VS_LIGHT_THEME_NAME)\)/gu,
    "this._theme = this._knownThemes.get($1)",
  ],
  // Each key is timed, for VS Code's telemetry.
  [
    /monaco-editor\/.*\/browser\/performance\.js$/,
    /^.*$/gsu,
    "export const inputLatency = new Proxy({}, { get: () => () => {} });",
  ],
  // A tree of a long text's brackets is built in one task, which holds up a key. Without it, Monaco searches from the cursor.
  [
    /monaco-editor\/.*\/bracketPairsImpl\.js$/,
    /(?<=maxSupportedDocumentLength = ).*;/gu,
    "40_000;",
  ],
  // The completions' status bar is off. To sort its entries, the first list would load the rules of collation.
  [/monaco-editor\/.*\/suggestWidget\.js$/, /this\._status\.show\(\);/gu, ""],
  // A line starts at the left edge. Measuring that would lay out each frame twice.
  [/monaco-editor\/.*\/indentGuides\.js$/, /(?<=const leftOffset = ).*;/gu, "0;"],
  // This error is a mere token. To give it a stack, V8 would compile the whole bundle a second time.
  [/monaco-editor\/.*\/common\/contextkey\.js$/, /(?<=_parseError = )new Error\(\)/gu, "{}"],
];

/** @type {import("esbuild").Plugin} */
export const leanMonaco = {
  name: "lean-monaco",
  setup({ onEnd, onLoad }) {
    /** @type {Set<RegExp>} */
    const idle = new Set();
    /**
     * @param {RegExp} filter
     * @param {(source: string) => string} change
     */
    const rewrite = (filter, change) => {
      idle.add(filter);
      onLoad({ filter }, async ({ path }) => {
        const source = await readFile(path, "utf8");
        const contents = change(source);
        if (contents !== source) idle.delete(filter);
        return { contents };
      });
    };
    for (const [file, names] of Object.entries(UNUSED)) {
      const classes = names.split(" ").map((name) => `export class ${name} {}`);
      rewrite(new RegExp(`monaco-editor/.*/${file}\\.js$`), () => classes.join("\n"));
    }
    for (const [filter, cut, replacement] of CUTS) {
      rewrite(filter, (source) => source.replaceAll(cut, replacement));
    }
    // An upgrade of Monaco must not undo a cut unnoticed.
    onEnd(() => ({
      errors: [...idle].map((filter) => ({ text: `Nothing was cut from ${filter}` })),
    }));
  },
};
