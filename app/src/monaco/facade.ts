// All that the Rust bindings see of Monaco. The JSON arguments are the types of protocol.ts.
import * as monaco from "monaco-editor/editor";
import "./features";
import "./yaml";
import { type Command, registerCommands } from "./commands";
import { Decorations } from "./decorations";
import { registerFolding } from "./folding";
import { registerLanguage } from "./language";
import { Models, nameOf } from "./models";
import { type Ask, type Edit, type Marker, type Range, toRange } from "./protocol";
import { followTheme } from "./theme";
import { lazyFile } from "../lazy";

/** `Host` in source/host.rs. */
interface Host {
  read(file: string): string | undefined;
  ask(question: string): Promise<string>;
  onChange(file: string, text: string): void;
  onCursor(file: string, line: number, column: number, isByUser: boolean): void;
  onPasteWhole(file: string): void;
  onCommand(index: number): void;
  onRefusal(reason: string): void;
  free(): void;
}

const SOURCE = "foresail";

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  detectIndentation: false,
  tabSize: 2,
  fontSize: 13,
  wordWrap: "on",
  wrappingIndent: "indent",
  lineNumbersMinChars: 3,
  // Dimmed, the last line's number is too faint to read.
  renderFinalNewline: "on",
  padding: { top: 10, bottom: 10 },
  stickyScroll: { enabled: false },
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  // Folding brings the icon font, so it waits for the first preview. Until then its room is kept free.
  folding: false,
  lineDecorationsWidth: 26,
  // In a long text, the search for brackets around the cursor would run to its end at each key.
  matchBrackets: "near",
  // Hovers may then reach over the panels.
  fixedOverflowWidgets: true,
  // These would start Monaco's worker at the first keystroke.
  wordBasedSuggestions: "off",
  // To Monaco, nearly all of YAML is a string.
  quickSuggestions: { other: true, strings: true, comments: false },
  acceptSuggestionOnEnter: "smart",
  suggest: { snippetsPreventQuickSuggestions: false },
};

export class Editor {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #host: Host;
  readonly #models: Models;
  readonly #decorations: Decorations;
  readonly #views = new WeakMap<
    monaco.editor.ITextModel,
    monaco.editor.ICodeEditorViewState | null
  >();
  /** Monaco has no palette without a model. */
  readonly #blank = monaco.editor.createModel("");
  readonly #disposables: monaco.IDisposable[];
  #fixable: Marker[] = [];
  #isFolding = false;

  constructor(parent: HTMLElement, label: string, commands: string, host: Host) {
    const ask: Ask = async (kind, argument) =>
      JSON.parse(await host.ask(JSON.stringify({ [kind]: argument })));
    this.#host = host;
    this.#models = new Models(
      (file) => host.read(file),
      (file, text) => {
        // Their ranges belong to the text that has just gone.
        this.#fixable = [];
        host.onChange(file, text);
      },
    );
    const theme = followTheme();
    // A model's view is costly to build, so there is none until `show`.
    this.#editor = monaco.editor.create(parent, { ...OPTIONS, model: null, ariaLabel: label });
    this.#decorations = new Decorations(this.#editor, ask);
    this.#disposables = [
      this.#editor.onDidChangeCursorSelection((event) => this.#tellCursor(isByUser(event))),
      this.#editor.onDidPaste(({ range }) => {
        const model = this.#editor.getModel();
        if (model?.getFullModelRange().equalsRange(range)) host.onPasteWhole(nameOf(model.uri));
      }),
      monaco.editor.registerEditorOpener({
        openCodeEditor: (_, uri, target) => this.#jump(nameOf(uri), target),
      }),
      monaco.languages.registerCodeActionProvider("yaml", {
        provideCodeActions: ({ uri }, range) => ({
          actions: this.#actionsAt(nameOf(uri), range),
          dispose() {},
        }),
      }),
      ...registerFolding(this.#editor),
      ...registerLanguage(ask, this.#models, (reason) => host.onRefusal(reason)),
      ...registerCommands(this.#editor, JSON.parse(commands) as Command[], (index) =>
        host.onCommand(index),
      ),
      theme,
      this.#editor,
      this.#models,
    ];
  }

  show(file: string | undefined): void {
    const [old, model] = [this.#editor.getModel(), (file && this.#models.get(file)) || this.#blank];
    this.#editor.updateOptions({ readOnly: model === this.#blank });
    if (model === old) return;
    const hadFocus = this.#editor.hasWidgetFocus();
    if (old) this.#views.set(old, this.#editor.saveViewState());
    this.#editor.setModel(model);
    this.#editor.restoreViewState(this.#views.get(model) ?? null);
    if (hadFocus) this.#editor.focus();
    // The first file of a visit leaves the preview as it was stored.
    this.#tellCursor(old !== null && old !== this.#blank);
    void this.#decorations.refresh();
  }

  refresh(file: string): void {
    const [model, view] = [this.#editor.getModel(), this.#editor.saveViewState()];
    const version = model?.getVersionId();
    this.#fixable = [];
    this.#models.refresh(file);
    if (model && !model.isDisposed() && model.getVersionId() !== version)
      this.#editor.restoreViewState(view);
  }

  annotate(markers: string, hasHints: boolean): void {
    // Monaco asks for fixes when the markers change, so they go first.
    this.#fixable = JSON.parse(markers) as Marker[];
    this.#models.setMarkers(this.#fixable);
    this.#startFolding();
    this.#decorations.hasHints = hasHints;
    void this.#decorations.refresh();
  }

  select(json: string): void {
    const range = JSON.parse(json) as Range;
    if (!this.#models.get(range.file)) return;
    this.show(range.file);
    this.#editor.setSelection(toRange(range), SOURCE);
    this.#editor.revealRangeInCenterIfOutsideViewport(toRange(range));
    this.#tellCursor(false);
  }

  focus(): void {
    this.#editor.focus();
  }

  openPalette(): void {
    this.#editor.focus();
    this.#editor.trigger(SOURCE, "editor.action.quickCommand", null);
  }

  applyEdits(json: string): void {
    this.#models.apply(JSON.parse(json) as Edit[]);
  }

  dispose(): void {
    for (const disposable of this.#disposables) disposable.dispose();
    this.#host.free();
  }

  /** Once the next frame is drawn. */
  #startFolding(): void {
    if (this.#isFolding) return;
    this.#isFolding = true;
    const start = () => this.#editor.updateOptions({ folding: true, lineDecorationsWidth: 10 });
    requestAnimationFrame(() => setTimeout(start));
  }

  #tellCursor(byUser: boolean): void {
    const [model, at] = [this.#editor.getModel(), this.#editor.getPosition()];
    if (!model || !at || model === this.#blank) return;
    this.#host.onCursor(nameOf(model.uri), at.lineNumber, at.column, byUser);
  }

  #jump(file: string, target: monaco.IRange | monaco.IPosition | undefined): boolean {
    const start = monaco.Range.isIRange(target) ? monaco.Range.getStartPosition(target) : target;
    this.show(file);
    if (start) {
      this.#editor.setPosition(start);
      this.#editor.revealPositionInCenterIfOutsideViewport(start);
    }
    this.#editor.focus();
    return true;
  }

  #actionsAt(file: string, range: monaco.Range): monaco.languages.CodeAction[] {
    return this.#fixable
      .filter(
        (marker) =>
          marker.range.file === file &&
          monaco.Range.areIntersectingOrTouching(toRange(marker.range), range),
      )
      .flatMap(({ fixes }) => fixes)
      .map(({ title, edits }) => ({
        title,
        kind: "quickfix",
        edit: this.#models.workspaceEdit(edits),
      }));
  }
}

/** Whether the user has typed, or put the cursor somewhere. Selecting, pasting and undoing are neither. */
function isByUser({
  selection,
  reason,
  source,
}: monaco.editor.ICursorSelectionChangedEvent): boolean {
  const { NotSet, Explicit } = monaco.editor.CursorChangeReason;
  const isMove = reason === NotSet || reason === Explicit;
  return isMove && selection.isEmpty() && ![SOURCE, "restoreState"].includes(source);
}

Object.assign(globalThis, {
  MonacoEnvironment: { getWorker: () => new Worker(lazyFile("monacoWorker")) },
});
