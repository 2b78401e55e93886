import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setting } from "./settings";

export interface Served {
  /** As printed, with its secret. */
  url: string;
  /** All that the process has written so far. */
  log(): string;
  stop(): Promise<void>;
}

/** Starts `foresail serve`, in front of the sandbox unless `variables` say otherwise. */
export async function serve(
  variables: Record<string, string> = {},
  flags: string[] = [],
): Promise<Served> {
  // The tests create objects, so they must never follow ARGO_SERVER to a real cluster.
  const env = {
    ...process.env,
    ARGO_SERVER: setting("FORESAIL_SANDBOX"),
    KUBECONFIG: "",
    ...variables,
  };
  const child = spawn(setting("FORESAIL"), ["serve", "--no-open", "--port=0", ...flags], { env });
  const closed = once(child, "close");
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));

  const [url] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    closed.then(() => Promise.reject(new Error(`foresail serve ended: ${log}`))),
  ]);
  const stop = async () => {
    child.kill();
    await closed;
  };
  return { url, log: () => log, stop };
}
