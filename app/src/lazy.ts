/** The hashed names of the files that load on demand, which the bundler fills in. */
declare const LAZY_FILES: Record<"monacoWorker" | "layoutWorker" | "descriptions", string>;

export function lazyFile(name: keyof typeof LAZY_FILES): URL {
  return new URL(LAZY_FILES[name], document.baseURI);
}
