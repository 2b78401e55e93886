// The regions that fold. Monaco makes a mark for each afresh after every edit, so a long text offers only some.
import * as monaco from "monaco-editor/editor";
import { linesInView, MARGIN, onViewChange } from "./view";

/** The outer levels are offered whole up to this many regions, and the others near the view. */
const MOST_OUT_OF_VIEW = 500;

interface Region extends monaco.languages.FoldingRange {
  /** How many regions it lies in. */
  level: number;
}

export function registerFolding(editor: monaco.editor.ICodeEditor): monaco.IDisposable[] {
  const outdated = new monaco.Emitter<monaco.languages.FoldingRangeProvider>();
  let isPartial = false;
  const provider: monaco.languages.FoldingRangeProvider = {
    onDidChange: outdated.event,
    provideFoldingRanges(model) {
      const all = regions(model.getLinesContent());
      // The preview of a reference has another view.
      if (model !== editor.getModel()) return all;
      isPartial = all.length > MOST_OUT_OF_VIEW;
      const levels = all.map(({ level }) => level).toSorted((one, other) => one - other);
      const firstPartialLevel = levels[MOST_OUT_OF_VIEW] ?? Infinity;
      const cursor = editor.getPosition()?.lineNumber ?? 1;
      const near = [...linesInView(editor, MARGIN), { first: cursor, last: cursor }];
      return all.filter(
        ({ level, start, end }) =>
          level < firstPartialLevel ||
          near.some(({ first, last }) => start <= last && end >= first),
      );
    },
  };
  return [
    monaco.languages.registerFoldingRangeProvider("yaml", provider),
    ...onViewChange(editor, () => isPartial && outdated.fire(provider)),
    outdated,
  ];
}

/** Each line with those below it that are indented further. Comments count as blank. */
function regions(lines: string[]): Region[] {
  const found: Region[] = [];
  const open: { start: number; depth: number }[] = [];
  let end = 0;
  const close = (depth: number) => {
    for (let inner = open.at(-1); inner && inner.depth >= depth; inner = open.at(-1)) {
      open.pop();
      if (end > inner.start) found.push({ start: inner.start, end, level: open.length });
    }
  };
  lines.forEach((line, index) => {
    const indent = line.search(/\S/u);
    if (indent < 0 || line[indent] === "#") return;
    // A list may stand right under its key, and is still inside it.
    const depth = /^\s*-(\s|$)/u.test(line) ? indent + 0.5 : indent;
    close(depth);
    end = index + 1;
    open.push({ start: end, depth });
  });
  close(0);
  return found;
}
