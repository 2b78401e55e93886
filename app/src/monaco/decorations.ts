// Colours inside tags, and each tag's value after it. Monaco's own inlay hints would vanish whenever
// the text is broken, which makes lines jump, and cannot set an unknown apart.
import * as monaco from "monaco-editor/editor";
import { nameOf } from "./models";
import { type Ask, type Hint, toRange } from "./protocol";

const { NeverGrowsWhenTypingAtEdges } = monaco.editor.TrackedRangeStickiness;

/** How many lines above and below those in view are decorated too. */
const MARGIN = 40;

export class Decorations {
  readonly #editor: monaco.editor.ICodeEditor;
  readonly #ask: Ask;
  readonly #colours: monaco.editor.IEditorDecorationsCollection;
  readonly #hints: monaco.editor.IEditorDecorationsCollection;
  #decorated = { first: 1, last: Infinity };
  hasHints = true;

  constructor(editor: monaco.editor.ICodeEditor, ask: Ask) {
    this.#editor = editor;
    this.#ask = ask;
    this.#colours = editor.createDecorationsCollection();
    this.#hints = editor.createDecorationsCollection();
    editor.onDidScrollChange(() => {
      const { first, last } = this.#linesInView(0);
      if (first < this.#decorated.first || last > this.#decorated.last) void this.refresh();
    });
  }

  async refresh(): Promise<void> {
    const model = this.#editor.getModel();
    if (!model) return;
    const version = model.getVersionId();
    const file = nameOf(model.uri);
    const { first, last } = (this.#decorated = this.#linesInView(MARGIN));
    const found = await this.#ask("decorations", [
      { file, position: { line: first, column: 1 } },
      { file, position: { line: last, column: model.getLineMaxColumn(last) } },
    ]);
    if (model !== this.#editor.getModel() || version !== model.getVersionId()) return;
    const { colours, hints } = found ?? { colours: [], hints: [] };
    this.#colours.set(
      colours.map(([range, colour]) => ({
        range: toRange(range),
        options: { inlineClassName: `tag-${colour}`, stickiness: NeverGrowsWhenTypingAtEdges },
      })),
    );
    // While the text is broken the last hints stay, marked as stale.
    this.#editor.getContainerDomNode().classList.toggle("stale-hints", hints === null);
    if (hints || !this.hasHints)
      this.#hints.set(this.hasHints ? (hints ?? []).flatMap(pieces) : []);
  }

  #linesInView(margin: number): { first: number; last: number } {
    const [ranges, count] = [
      this.#editor.getVisibleRanges(),
      this.#editor.getModel()?.getLineCount() ?? 1,
    ];
    const [top, bottom] = [ranges[0]?.startLineNumber ?? 1, ranges.at(-1)?.endLineNumber ?? 1];
    return { first: Math.max(1, top - margin), last: Math.min(count, bottom + margin) };
  }
}

function pieces({ at, text }: Hint): monaco.editor.IModelDeltaDecoration[] {
  // Held by the tag's last brace, a hint goes when that does.
  const range = { ...toRange(at), startColumn: at.start.column - 1 };
  return text.map((piece, index) => {
    const [content, kind] = "Known" in piece ? [piece.Known, "known"] : [piece.Unknown, "unknown"];
    const ends = `${index === 0 ? " first" : ""}${index === text.length - 1 ? " last" : ""}`;
    const after = {
      content: content.replaceAll(/\s/gu, "\u00A0"),
      inlineClassName: `inlay ${kind}${ends}`,
      inlineClassNameAffectsLetterSpacing: true,
      cursorStops: monaco.editor.InjectedTextCursorStops.None,
    };
    return { range, options: { after, stickiness: NeverGrowsWhenTypingAtEdges } };
  });
}
