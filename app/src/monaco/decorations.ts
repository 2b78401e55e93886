// Colours inside tags, and each tag's value after it. Monaco's own inlay hints would vanish whenever
// the text is broken, which makes lines jump, and cannot set an unknown apart.
import * as monaco from "monaco-editor/editor";
import { nameOf } from "./models";
import { type Ask, type Hint, toRange } from "./protocol";
import { type Lines, linesInView, MARGIN, onViewChange } from "./view";

const { NeverGrowsWhenTypingAtEdges } = monaco.editor.TrackedRangeStickiness;

/** The engine goes through the run for each, so more than these are asked about as one. */
const MOST_STRETCHES = 3;

export class Decorations {
  readonly #editor: monaco.editor.ICodeEditor;
  readonly #ask: Ask;
  readonly #colours: monaco.editor.IEditorDecorationsCollection;
  readonly #hints: monaco.editor.IEditorDecorationsCollection;
  #decorated: Lines[] = [];
  hasHints = true;

  constructor(editor: monaco.editor.ICodeEditor, ask: Ask) {
    this.#editor = editor;
    this.#ask = ask;
    this.#colours = editor.createDecorationsCollection();
    this.#hints = editor.createDecorationsCollection();
    onViewChange(editor, () => {
      const isDecorated = (shown: Lines) =>
        this.#decorated.some(({ first, last }) => first <= shown.first && shown.last <= last);
      if (!linesInView(editor, 0).every(isDecorated)) void this.refresh();
    });
  }

  async refresh(): Promise<void> {
    const model = this.#editor.getModel();
    if (!model) return;
    const version = model.getVersionId();
    const file = nameOf(model.uri);
    this.#decorated = few(linesInView(this.#editor, MARGIN));
    const found = await Promise.all(
      this.#decorated.map(({ first, last }) =>
        this.#ask("decorations", [
          { file, position: { line: first, column: 1 } },
          { file, position: { line: last, column: model.getLineMaxColumn(last) } },
        ]),
      ),
    );
    if (model !== this.#editor.getModel() || version !== model.getVersionId()) return;
    const colours = found.flatMap((stretch) => stretch?.colours ?? []);
    const hints = found.flatMap((stretch) => stretch?.hints ?? []);
    this.#colours.set(
      colours.map(([range, colour]) => ({
        range: toRange(range),
        options: { inlineClassName: `tag-${colour}`, stickiness: NeverGrowsWhenTypingAtEdges },
      })),
    );
    // While the text is broken the last hints stay, marked as stale.
    const isBroken = found.some((stretch) => stretch?.hints === null);
    this.#editor.getContainerDomNode().classList.toggle("stale-hints", isBroken);
    if (!this.hasHints) this.#hints.clear();
    else if (!isBroken) this.#hints.set(hints.flatMap(pieces));
  }
}

function few(stretches: Lines[]): Lines[] {
  if (stretches.length <= MOST_STRETCHES) return stretches;
  return [stretches.reduce(({ first }, { last }) => ({ first, last }))];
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
