// Starts the engine at once, so that it loads while Monaco and the page do.
const script = document.querySelector<HTMLMetaElement>("meta[name=engine]")?.content ?? "";
const start = () => new Worker(script, { type: "module" });

let early: Worker | undefined = start();
// Nobody may be listening yet, so the page is to meet the failure in a worker of its own.
early.addEventListener("error", () => (early = undefined));

export function startEngine(): Worker {
  const worker = early ?? start();
  early = undefined;
  return worker;
}
