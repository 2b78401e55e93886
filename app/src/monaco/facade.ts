// All that the Rust bindings see of Monaco. The JSON arguments are the types of protocol's text.rs.
import * as monaco from "monaco-editor/editor";
import "./features";

interface Position {
  line: number;
  column: number;
}
interface Range {
  start: Position;
  end: Position;
}
interface Edit {
  range: Range;
  text: string;
}
interface Marker {
  severity: keyof typeof SEVERITIES;
  message: string;
  code: string;
  range: Range;
}
interface Fix {
  title: string;
  range: Range;
  edits: Edit[];
}

/** The hashed name of Monaco's own worker, which the bundler fills in. */
declare const WORKER_FILE: string;

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
};

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  detectIndentation: false,
  tabSize: 2,
  fontSize: 13,
  wordWrap: "on",
  wrappingIndent: "indent",
  lineNumbersMinChars: 3,
  padding: { top: 10, bottom: 10 },
  stickyScroll: { enabled: false },
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  // Hovers may then reach over the panels.
  fixedOverflowWidgets: true,
  // These would start Monaco's worker at the first keystroke.
  wordBasedSuggestions: "off",
};

class Editor {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #model: monaco.editor.ITextModel;
  readonly #disposables: monaco.IDisposable[];
  #fixes: Fix[] = [];

  constructor(
    parent: HTMLElement,
    label: string,
    text: string,
    onChange: (text: string) => void,
    onCursor: (line: number, column: number) => void,
    onOpen: () => void,
  ) {
    this.#model = monaco.editor.createModel(text, "yaml");
    this.#editor = monaco.editor.create(parent, {
      ...OPTIONS,
      model: this.#model,
      ariaLabel: label,
    });
    this.#disposables = [
      this.#model.onDidChangeContent(() => {
        // Their ranges belong to the text that has just gone.
        this.#fixes = [];
        onChange(this.#model.getValue());
      }),
      this.#editor.onDidChangeCursorPosition(({ position }) => {
        onCursor(position.lineNumber, position.column);
      }),
      this.#editor.onDidPaste(({ range }) => {
        if (range.equalsRange(this.#model.getFullModelRange())) onOpen();
      }),
      monaco.languages.registerCodeActionProvider("yaml", {
        provideCodeActions: (model, range) => ({
          actions: model === this.#model ? this.#actionsAt(range) : [],
          dispose() {},
        }),
      }),
      this.#editor,
      this.#model,
    ];
  }

  setMarkers(json: string): void {
    const markers = (JSON.parse(json) as Marker[]).map(({ severity, message, code, range }) =>
      Object.assign(toRange(range), { severity: SEVERITIES[severity], message, code }),
    );
    monaco.editor.setModelMarkers(this.#model, "foresail", markers);
  }

  setFixes(json: string): void {
    this.#fixes = JSON.parse(json) as Fix[];
  }

  select(json: string): void {
    const range = toRange(JSON.parse(json) as Range);
    this.#editor.setSelection(range);
    this.#editor.revealRangeInCenterIfOutsideViewport(range);
  }

  focus(): void {
    this.#editor.focus();
  }

  applyEdits(json: string): void {
    this.#edit((JSON.parse(json) as Edit[]).map(toEdit));
  }

  replaceText(text: string): void {
    this.#edit([{ range: this.#model.getFullModelRange(), text }]);
    this.#editor.setPosition({ lineNumber: 1, column: 1 });
    this.#editor.setScrollPosition({ scrollTop: 0, scrollLeft: 0 });
  }

  dispose(): void {
    for (const disposable of this.#disposables) disposable.dispose();
  }

  /** Makes one step of the undo history. */
  #edit(edits: monaco.editor.IIdentifiedSingleEditOperation[]): void {
    this.#editor.pushUndoStop();
    this.#editor.executeEdits("foresail", edits);
    this.#editor.pushUndoStop();
  }

  #actionsAt(range: monaco.Range): monaco.languages.CodeAction[] {
    const target = { resource: this.#model.uri, versionId: this.#model.getVersionId() };
    const toTextEdit = (edit: Edit) => ({ ...target, textEdit: toEdit(edit) });
    return this.#fixes
      .filter((fix) => monaco.Range.areIntersectingOrTouching(toRange(fix.range), range))
      .map(({ title, edits }) => ({
        title,
        kind: "quickfix",
        edit: { edits: edits.map(toTextEdit) },
      }));
  }
}

function toRange({ start, end }: Range): monaco.IRange {
  return {
    startLineNumber: start.line,
    startColumn: start.column,
    endLineNumber: end.line,
    endColumn: end.column,
  };
}

function toEdit({ range, text }: Edit): monaco.languages.TextEdit {
  return { range: toRange(range), text };
}

const dark = matchMedia("(prefers-color-scheme: dark)");

/** Takes the background from the page's own variables, so that the two match. */
function followColorScheme(): void {
  const background = getComputedStyle(document.documentElement).getPropertyValue("--surface");
  monaco.editor.defineTheme("foresail", {
    base: dark.matches ? "vs-dark" : "vs",
    inherit: true,
    rules: [],
    colors: background ? { "editor.background": background.trim() } : {},
  });
  monaco.editor.setTheme("foresail");
}

// Trunk hashes this file's name, so the bindings cannot import it and look in the global scope.
Object.assign(globalThis, {
  MonacoEnvironment: { getWorker: () => new Worker(new URL(WORKER_FILE, import.meta.url)) },
  ForesailEditor: Editor,
});
dark.addEventListener("change", followColorScheme);
followColorScheme();
