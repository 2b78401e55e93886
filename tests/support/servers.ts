// Servers of a test's own: an Argo Server that speaks TLS and can be stopped, and nginx.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { expect, request } from "@playwright/test";
import { CERTIFICATE, KUBECONFIG, Scope } from "./kubernetes";
import { freshName } from "./manifests";

export class Server {
  readonly address: string;
  readonly #probe: string;
  readonly #command: string[];
  #child: ChildProcess | undefined;

  constructor(probe: string, command: string[]) {
    this.address = new URL(probe).host;
    this.#probe = probe;
    this.#command = command;
  }

  async start(): Promise<this> {
    const [program = "", ...flags] = this.#command;
    const child = spawn(program, flags, { env: { PATH: process.env.PATH, KUBECONFIG } });
    this.#child = child;
    let log = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));
    await expect.poll(async () => (await answers(this.#probe)) || log).toBe(true);
    return this;
  }

  async stop(): Promise<void> {
    if (this.#child?.kill("SIGKILL")) await once(this.#child, "close");
  }
}

/** It shares the sandbox's cluster, and its certificate is from that cluster's private CA. */
export async function argoOverTls(): Promise<Server> {
  const [secret, port] = [freshName("tls"), await freePort()];
  const stringData = {
    "tls.crt": await readFile(CERTIFICATE, "utf8"),
    "tls.key": await readFile(CERTIFICATE.replace(/crt$/, "key"), "utf8"),
  };
  await new Scope("argo").create("Secret", secret, { stringData });
  const flags = [
    "--auth-mode=client",
    "--namespace=argo",
    `--tls-certificate-secret-name=${secret}`,
  ];
  return new Server(`https://127.0.0.1:${port}/api/v1/version`, [
    "argo",
    "server",
    `--port=${port}`,
    ...flags,
  ]).start();
}

/** Runs `deploy/nginx.conf` with only its addresses and its folder changed, and all below `base`. */
export async function nginx(
  folder: string,
  bundle: string,
  argo: Server,
  base = "",
): Promise<Server> {
  const port = await freePort();
  const site = (await readFile(new URL("../../deploy/nginx.conf", import.meta.url), "utf8"))
    .replace("8080", `127.0.0.1:${port}`)
    .replace("argo-server:2746", base ? `${argo.address}/` : argo.address)
    .replaceAll(/(?<=location |location = |return 301 )\//g, `${base}/`)
    .replace("/usr/share/foresail", bundle);
  const scratch = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"]
    .map((kind) => `${kind}_temp_path ${folder};`)
    .join(" ");
  const file = join(folder, "nginx.conf");
  // As root it would change to a user who cannot read the bundle.
  const user = process.getuid?.() === 0 ? "user root;" : "";
  const main = `${user} daemon off; master_process off; pid ${folder}/pid; events {}`;
  await writeFile(file, `${main} http { access_log off; ${scratch}\n${site} }`);
  return new Server(`http://127.0.0.1:${port}${base}/foresail/`, [
    "nginx",
    "-e",
    "stderr",
    "-c",
    file,
  ]).start();
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Argo listens a moment before it can answer. */
async function answers(url: string): Promise<boolean> {
  const client = await request.newContext({ ignoreHTTPSErrors: true });
  return client
    .get(url)
    .then(
      (response) => response.status() < 500,
      () => false,
    )
    .finally(() => client.dispose());
}
