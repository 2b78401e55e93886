// Monaco is the largest script, so the page is drawn and the preview made without waiting for it.
const loading = new Promise<boolean>((settle) => {
  const listener = ({ target, type }: Event) => {
    if (target instanceof HTMLScriptElement && target.id === "monaco") settle(type === "load");
  };
  // Neither event bubbles.
  for (const type of ["load", "error"]) document.addEventListener(type, listener, true);
});

/** Gives true once `monaco.ts` has run, and false if it cannot be fetched. */
export function editorLoaded(): Promise<boolean> {
  return loading;
}
