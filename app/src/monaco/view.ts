// The lines near the view, to which colours, hints and most folding marks keep.
import type * as monaco from "monaco-editor/editor";

export interface Lines {
  first: number;
  last: number;
}

/** How many lines above and below those in view count as near. */
export const MARGIN = 40;

/** In order. There are several stretches where a fold hides much. */
export function linesInView(editor: monaco.editor.ICodeEditor, margin: number): Lines[] {
  const count = editor.getModel()?.getLineCount() ?? 1;
  const stretches: Lines[] = [];
  for (const { startLineNumber, endLineNumber } of editor.getVisibleRanges()) {
    const first = Math.max(1, startLineNumber - margin);
    const last = Math.min(count, endLineNumber + margin);
    const above = stretches.at(-1);
    if (above && first <= above.last) above.last = last;
    else stretches.push({ first, last });
  }
  return stretches;
}

export function onViewChange(
  editor: monaco.editor.ICodeEditor,
  listener: () => void,
): monaco.IDisposable[] {
  // A fold changes nothing about the scrolling of a text that fits the window.
  return [editor.onDidScrollChange(listener), editor.onDidChangeHiddenAreas(listener)];
}
