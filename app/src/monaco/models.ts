// A model for each file that the editor has touched. A repository has far more files than that.
import * as monaco from "monaco-editor/editor";
import { type Edit, type Marker, type Range, toEdit, toRange } from "./protocol";

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
};

export function nameOf(uri: monaco.Uri): string {
  return uri.path.slice(1);
}

function uriOf(name: string): monaco.Uri {
  // Without an authority, a path may not start with two slashes.
  return monaco.Uri.from({
    scheme: "file",
    authority: name.startsWith("/") ? "outside" : "",
    path: `/${name}`,
  });
}

export class Models {
  readonly #read: (name: string) => string | undefined;
  readonly #onChange: (name: string, text: string) => void;
  #markers: Marker[] = [];
  #isRefreshing = false;

  constructor(
    read: (name: string) => string | undefined,
    onChange: (name: string, text: string) => void,
  ) {
    this.#read = read;
    this.#onChange = onChange;
  }

  get(name: string): monaco.editor.ITextModel | null {
    return monaco.editor.getModel(uriOf(name)) ?? this.#create(name);
  }

  /** Takes over a change that was made outside the editor, as one step of the undo history. */
  refresh(name: string): void {
    const [model, text] = [monaco.editor.getModel(uriOf(name)), this.#read(name)];
    if (text === undefined) return model?.dispose();
    if (!model || model.getValue() === text) return;
    this.#isRefreshing = true;
    inOneStep(model, [{ range: model.getFullModelRange(), text }]);
    this.#isRefreshing = false;
  }

  apply(edits: Edit[]): void {
    for (const name of new Set(edits.map(({ range }) => range.file))) {
      const model = this.get(name);
      if (model) inOneStep(model, edits.filter(({ range }) => range.file === name).map(toEdit));
    }
  }

  location(range: Range): monaco.languages.Location[] {
    return this.get(range.file) ? [{ uri: uriOf(range.file), range: toRange(range) }] : [];
  }

  workspaceEdit(edits: Edit[]): monaco.languages.WorkspaceEdit {
    const inModel = (edit: Edit) => {
      const model = this.get(edit.range.file);
      return model
        ? [{ resource: model.uri, versionId: model.getVersionId(), textEdit: toEdit(edit) }]
        : [];
    };
    return { edits: edits.flatMap(inModel) };
  }

  setMarkers(markers: Marker[]): void {
    this.#markers = markers;
    for (const model of monaco.editor.getModels()) this.#mark(model);
  }

  dispose(): void {
    for (const model of monaco.editor.getModels()) model.dispose();
  }

  #create(name: string): monaco.editor.ITextModel | null {
    const text = this.#read(name);
    if (text === undefined) return null;
    const model = monaco.editor.createModel(text, "yaml", uriOf(name));
    model.updateOptions({
      tabSize: 2,
      indentSize: 2,
      insertSpaces: true,
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    });
    model.onDidChangeContent(() => {
      if (!this.#isRefreshing) this.#onChange(name, model.getValue());
    });
    this.#mark(model);
    return model;
  }

  #mark(model: monaco.editor.ITextModel): void {
    const own = this.#markers.filter(({ range }) => range.file === nameOf(model.uri));
    const markers = own.map(({ severity, message, code, range }) =>
      Object.assign(toRange(range), { severity: SEVERITIES[severity], message, code }),
    );
    monaco.editor.setModelMarkers(model, "foresail", markers);
  }
}

function inOneStep(model: monaco.editor.ITextModel, edits: monaco.languages.TextEdit[]): void {
  model.pushStackElement();
  model.pushEditOperations(null, edits, () => null);
  model.pushStackElement();
}
