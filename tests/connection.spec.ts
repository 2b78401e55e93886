import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { storedObject } from "./support/argo";
import { expect, test } from "./support/fixtures";
import { withServer } from "./support/local-server";
import { serve } from "./support/serve";
import { setting } from "./support/settings";

const CONNECTED = /stores workflows and runs none · Argo v\d/;

test("the secret leaves the address bar, and a reload still connects", async ({ editor }) => {
  expect(new URL(editor.page.url()).hash).toBe("");
  await editor.reload();
  await expect(editor.status("Connection")).toHaveText(CONNECTED);
});

test("without the secret the page is offline until its URL is opened", async ({
  blank,
  foresail,
  expectedFaults,
}) => {
  expectedFaults.push(/401/);
  await blank.open(new URL(foresail.url).origin);
  await expect(blank.status("Connection")).toHaveText(/Offline.*Open the URL/);
  await blank.open(foresail.url);
  await expect(blank.status("Connection")).toHaveText(CONNECTED);
});

test("the page's request reaches the real Argo Server", async ({ editor, foresail }) => {
  const name = `proxied-${Date.now()}`;
  const template = { metadata: { name }, spec: { templates: [{ name: "wait", suspend: {} }] } };
  const path = `api/v1/workflow-templates/${setting("ARGO_NAMESPACE")}`;
  const headers = { "x-foresail-secret": foresail.url.split("=")[1] ?? "" };
  const init = { method: "POST", headers, body: JSON.stringify({ template }) };
  await editor.page.evaluate(async (call) => void (await fetch(call.path, call.init)), {
    path,
    init,
  });
  expect(await storedObject("WorkflowTemplate", name)).toMatchObject(template);
});

test("the token reaches neither the page nor the log", async ({ blank, context, foresail }) => {
  const seen: string[] = [];
  await context.route(/\/(api\/.*|connection\.json)?$/, async (route) => {
    const response = await route.fetch();
    seen.push(await response.text(), JSON.stringify(response.headers()));
    await route.fulfill({ response });
  });
  await blank.open(foresail.url);
  await expect(blank.status("Connection")).toHaveText(CONNECTED);
  await context.unrouteAll({ behavior: "wait" });
  const answers = seen.join();
  expect(answers).toContain("gitCommit");
  const token = setting("ARGO_TOKEN").replace("Bearer ", "");
  expect(answers.includes(token)).toBe(false);
  expect(foresail.log().includes(token)).toBe(false);
});

test("with no Argo Server the page says how to get one", async ({ blank, unconnected }) => {
  await blank.open(unconnected.url);
  await expect(blank.status("Connection")).toHaveText(/Offline.*Set ARGO_SERVER/);
});

test("the argo CLI's variables shape the Argo Server's address", async ({ request }) => {
  const served = await serve({
    FORESAIL_SANDBOX: "",
    ARGO_SECURE: "true",
    ARGO_BASE_HREF: "/ui",
    ARGO_NAMESPACE: "data",
  });
  try {
    const [root, secret = ""] = served.url.split("#secret=");
    const response = await request.get(`${root}connection.json`, {
      headers: { "x-foresail-secret": secret },
    });
    const address = `https://${setting("FORESAIL_SANDBOX")}/ui/`;
    expect(await response.json()).toMatchObject({
      proxy: { address, namespace: "data", isSandbox: false },
    });
  } finally {
    await served.stop();
  }
});

test("the policy stops a script that is not ours", async ({ editor, expectedFaults }) => {
  expectedFaults.push(/Content Security Policy|policy violation/);
  await expect(editor.page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow();
  await expect(editor.page).toHaveTitle("Foresail");
});

test("the bundle works as plain files under a sub-path", async ({ blank, expectedFaults }) => {
  // The page looks for an Argo Server in each folder above it.
  expectedFaults.push(/404/);
  const types: Record<string, string> = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".wasm": "application/wasm",
  };
  await withServer(
    ({ url = "" }, response) => {
      const file = /^\/tools\/foresail\/([^?]*)/.exec(url)?.[1] ?? "not-under-the-sub-path";
      readFile(new URL(`../dist/${file || "index.html"}`, import.meta.url)).then(
        (body) => response.setHeader("content-type", types[extname(file)] ?? "text/html").end(body),
        () => response.writeHead(404).end(),
      );
    },
    async (origin) => {
      await blank.open(`${origin}/tools/foresail/`);
      await expect(blank.status("Connection")).toHaveText(/Offline.*plain files/);
    },
  );
});
