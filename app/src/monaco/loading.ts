// Monaco is the largest script, so the page is drawn and the preview made without waiting for it.
const loading = new Promise<boolean>((settle) => {
  const listener = ({ target, type }: Event) => {
    // In a task of its own, so that an analysis that came meanwhile is drawn in the editor's first frame.
    if (target instanceof HTMLScriptElement && target.id === "monaco")
      setTimeout(settle, 0, type === "load");
  };
  // Neither event bubbles.
  for (const type of ["load", "error"]) document.addEventListener(type, listener, true);
});

/** Gives true once `monaco.ts` has run, and false if it cannot be fetched. */
export function editorLoaded(): Promise<boolean> {
  return loading;
}
