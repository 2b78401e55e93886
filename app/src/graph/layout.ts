// Has graphs laid out in a worker of their own, so that neither typing nor analysis waits for that.
import { lazyFile } from "../lazy";
import { editorLoaded } from "../monaco/loading";

let worker: Worker | undefined;

/** Takes and gives the JSON of layout.worker.ts. */
export async function layOut(shapes: string): Promise<string> {
  if (!worker) await editorDrawn();
  const running = (worker ??= new Worker(lazyFile("layoutWorker")));
  const { port1, port2 } = new MessageChannel();
  const settled = new AbortController();
  return new Promise<string>((resolve, reject) => {
    const fail = () => {
      running.terminate();
      worker = undefined;
      reject(new Error("the layout failed"));
    };
    running.addEventListener("error", fail, { signal: settled.signal });
    port1.addEventListener("message", ({ data }: MessageEvent<string>) => resolve(data));
    port1.start();
    running.postMessage(shapes, [port2]);
  }).finally(() => {
    settled.abort();
    port1.close();
  });
}

/** The worker waits for this, so as not to hold up the first preview. */
async function editorDrawn(): Promise<void> {
  await editorLoaded();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
