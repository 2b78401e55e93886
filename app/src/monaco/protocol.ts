// The JSON of protocol's text.rs and language.rs, and its ranges as Monaco's.
import type * as monaco from "monaco-editor/editor";

export interface Position {
  line: number;
  column: number;
}
export interface Cursor {
  file: string;
  position: Position;
}
export interface Range {
  file: string;
  start: Position;
  end: Position;
}
export interface Edit {
  range: Range;
  text: string;
}
export interface Marker {
  severity: "error" | "warning" | "info";
  message: string;
  code: string;
  range: Range;
  fixes: { title: string; edits: Edit[] }[];
}
export interface Completion {
  label: string;
  kind: keyof typeof monaco.languages.CompletionItemKind;
  detail: string;
  field: string | null;
  range: Range;
  snippet: string;
  also: Edit[];
  continues: boolean;
}
export interface Hover {
  range: Range;
  title: string;
  field: string | null;
  note: string | null;
  values: [value: string, origin: string][];
  more: number;
}
export interface OutlineSymbol {
  name: string;
  detail: string;
  kind: keyof typeof monaco.languages.SymbolKind;
  range: Range;
  name_range: Range;
  children: OutlineSymbol[];
}
export interface Hint {
  at: Range;
  text: ({ Known: string } | { Unknown: string })[];
}
export interface Refusal {
  refusal: string;
}

/** Each question's argument, and its response. */
interface Questions {
  completions: [Cursor, Completion[]];
  hover: [Cursor, Hover];
  definitions: [Cursor, Range[]];
  references: [Cursor, Range[]];
  renamable: [Cursor, Range | Refusal];
  rename: [[Cursor, string], Edit[] | Refusal];
  symbols: [string, OutlineSymbol[]];
  decorations: [[Cursor, Cursor], { colours: [Range, string][]; hints: Hint[] | null }];
}

export type Ask = <Kind extends keyof Questions>(
  kind: Kind,
  argument: Questions[Kind][0],
) => Promise<Questions[Kind][1] | null>;

export function toRange({ start, end }: Range): monaco.IRange {
  return {
    startLineNumber: start.line,
    startColumn: start.column,
    endLineNumber: end.line,
    endColumn: end.column,
  };
}

export function toEdit({ range, text }: Edit): monaco.languages.TextEdit {
  return { range: toRange(range), text };
}
