// Monaco's providers. Each passes its question to the engine.
import * as monaco from "monaco-editor/editor";
import { codeBlock, describe, plain } from "./help";
import { type Models, nameOf } from "./models";
import {
  type Ask,
  type Completion,
  type Cursor,
  type OutlineSymbol,
  toEdit,
  toRange,
} from "./protocol";
import { nextTask } from "../next-task";

const { languages } = monaco;
/** To read more completions than this, and rank them in the same go, would hold up typing. */
const MANY = 200;

interface Suggestion extends monaco.languages.CompletionItem {
  field: string | null;
}

export function registerLanguage(
  ask: Ask,
  models: Models,
  refuse: (reason: string) => void,
): monaco.IDisposable[] {
  const locations =
    (kind: "definitions" | "references") =>
    async (model: monaco.editor.ITextModel, position: monaco.Position) =>
      (await ask(kind, cursor(model, position)))?.flatMap((range) => models.location(range));
  return [
    languages.registerCompletionItemProvider("yaml", completions(ask)),
    languages.registerHoverProvider("yaml", hovers(ask)),
    languages.registerDefinitionProvider("yaml", { provideDefinition: locations("definitions") }),
    languages.registerReferenceProvider("yaml", { provideReferences: locations("references") }),
    languages.registerRenameProvider("yaml", renames(ask, models, refuse)),
    languages.registerDocumentSymbolProvider("yaml", {
      provideDocumentSymbols: async ({ uri }) => (await ask("symbols", nameOf(uri)))?.map(toSymbol),
    }),
  ];
}

function completions(ask: Ask): monaco.languages.CompletionItemProvider {
  return {
    triggerCharacters: ["{", ".", "[", " "],
    async provideCompletionItems(model, position, { triggerCharacter }) {
      // A space opens the list only where a value starts, and not while a line is being indented.
      const before = model.getLineContent(position.lineNumber).slice(0, position.column - 1);
      if (triggerCharacter === " " && !/(:|\{\{=?) $/u.test(before)) return null;
      const version = model.getVersionId();
      const offered = (await ask("completions", cursor(model, position))) ?? [];
      if (offered.length > MANY) await nextTask();
      // Nor where Enter is the likely next key, and would pick a whole block.
      const wanted =
        triggerCharacter === " "
          ? offered.filter(({ snippet }) => !snippet.startsWith("\n"))
          : offered;
      // The engine may have seen what was typed since, which Monaco adds to each range by itself.
      const incomplete = version !== model.getVersionId();
      if (incomplete) for (const { range } of wanted) range.end = cursor(model, position).position;
      return { suggestions: wanted.map(toSuggestion), incomplete };
    },
    async resolveCompletionItem(item) {
      // The list is being drawn, and the first description starts a download.
      await nextTask();
      const documentation = await describe((item as Suggestion).field);
      return documentation ? { ...item, documentation } : item;
    },
  };
}

function toSuggestion(offer: Completion, index: number): Suggestion {
  const { label, kind, detail, field, range, snippet, also, continues } = offer;
  return {
    label: { label, description: detail },
    kind: languages.CompletionItemKind[kind],
    field,
    range: toRange(range),
    insertText: snippet,
    // Only without these two does Enter start a new line after a word that is already whole.
    ...(/[$\\\n]/u.test(snippet) && {
      insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
    }),
    ...(also.length > 0 && { additionalTextEdits: also.map(toEdit) }),
    sortText: String(index).padStart(4, "0"),
    ...(continues && { command: { id: "editor.action.triggerSuggest", title: "" } }),
  };
}

function hovers(ask: Ask): monaco.languages.HoverProvider {
  return {
    async provideHover(model, position) {
      const hover = await ask("hover", cursor(model, position));
      if (!hover) return null;
      const parts = [
        codeBlock(hover.title),
        plain((await describe(hover.field)) ?? ""),
        plain(hover.note ?? ""),
        ...hover.values.map(([value, origin]) => `${codeBlock(value || '""')}\n${plain(origin)}`),
        hover.more > 0 ? `And ${hover.more} more.` : "",
      ];
      const contents = parts.filter(Boolean).map((value) => ({ value }));
      return { range: toRange(hover.range), contents };
    },
  };
}

function renames(
  ask: Ask,
  models: Models,
  refuse: (reason: string) => void,
): monaco.languages.RenameProvider {
  const NO_ANSWER = { refusal: "The engine is not answering." };
  return {
    async resolveRenameLocation(model, position) {
      const name = (await ask("renamable", cursor(model, position))) ?? NO_ANSWER;
      if ("refusal" in name) {
        return {
          range: monaco.Range.fromPositions(position),
          text: "",
          rejectReason: name.refusal,
        };
      }
      return { range: toRange(name), text: model.getValueInRange(toRange(name)) };
    },
    async provideRenameEdits(model, position, newName) {
      const edits = (await ask("rename", [cursor(model, position), newName])) ?? NO_ANSWER;
      // Outside VS Code, Monaco would only log a reason that is given here.
      if ("refusal" in edits) refuse(edits.refusal);
      return "refusal" in edits ? { edits: [] } : models.workspaceEdit(edits);
    },
  };
}

function toSymbol(symbol: OutlineSymbol): monaco.languages.DocumentSymbol {
  return {
    name: symbol.name,
    detail: symbol.detail,
    kind: languages.SymbolKind[symbol.kind],
    tags: [],
    range: toRange(symbol.range),
    selectionRange: toRange(symbol.name_range),
    children: symbol.children.map(toSymbol),
  };
}

function cursor(
  { uri }: monaco.editor.ITextModel,
  { lineNumber, column }: monaco.Position,
): Cursor {
  return { file: nameOf(uri), position: { line: lineNumber, column } };
}
