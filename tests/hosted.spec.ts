import { execFile } from "node:child_process";
import { cp, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { test as base, expect, HARVEST, manifest, status } from "./support/cluster";
import { KUBECONFIG } from "./support/kubernetes";
import { workflow } from "./support/manifests";
import { nginx } from "./support/servers";

const CONTEXT = `
kind: ConfigMap
metadata: {name: workflow-controller-configmap, namespace: argo}
data: {workflowDefaults: 'spec: {podPriorityClassName: batch}'}
---
kind: PriorityClass
metadata: {name: batch}
value: 4321
`;

function kubectl(...flags: string[]) {
  return promisify(execFile)(
    "kubectl",
    [`--cache-dir=${dirname(KUBECONFIG)}/kubectl-cache`, ...flags],
    { env: { PATH: process.env.PATH, KUBECONFIG } },
  );
}

const test = base.extend<{ origin: string; baseHref: string }>({
  baseHref: ["", { option: true }],
  origin: async ({ argo, page, baseHref }, use, info) => {
    await cp(new URL("../dist", import.meta.url), info.outputPath("dist"), { recursive: true });
    await writeFile(info.outputPath("dist/context.yaml"), CONTEXT);
    const front = await nginx(info.outputDir, info.outputPath("dist"), argo, baseHref);
    await use(`http://${front.address}`);
    await page.goto("about:blank");
    await front.stop();
  },
});

test("a name that the site's context file has too is not renamed", async ({
  blank: editor,
  origin,
  expectedFaults,
}, info) => {
  expectedFaults.push(/401/);
  const template = workflow("shared").replace("kind: Workflow", "kind: WorkflowTemplate");
  await writeFile(info.outputPath("dist/context.yaml"), template);
  await editor.open(`${origin}/foresail/#stay`);
  const caller = workflow("caller").replace(
    /container: .*\]\}\}/,
    "steps: [[{name: call, templateRef: {name: shared, template: say}}]]}",
  );
  await editor.setText(caller);
  await expect(editor.box("call")).toBeVisible();
  await editor.askToRename("template: sa", "speak");
  await expect(editor.notice).toContainText("context file");
  expect(await editor.text()).toBe(caller);
});

test("behind nginx the editor sends a stranger to Argo's login, and works with its cookie", async ({
  blank: editor,
  context,
  origin,
  team,
  expectedFaults,
}) => {
  expectedFaults.push(/401/);
  // Argo's login page is not under test.
  await context.route(`${origin}/login?*`, (route) => route.fulfill({ body: "Login" }));
  await editor.page.goto(`${origin}/foresail`, { waitUntil: "commit" });
  await expect(editor.page).toHaveURL(`${origin}/login?redirect=%2Fforesail%2F`);
  const back = origin + new URL(editor.page.url()).searchParams.get("redirect");

  // A login that has failed does not loop.
  await editor.open(back);
  await expect(editor.status("Connection")).toContainText("Not logged in");
  await expect(
    (await editor.connection()).getByRole("link", { name: "Log in to Argo" }),
  ).toBeVisible();

  const value = `Bearer ${await team.account("erin", ["*"], ["*"])}`;
  await context.addCookies([{ name: "authorization", value, url: origin, sameSite: "Strict" }]);
  expectedFaults.push(/403/);
  await editor.open(back);
  await editor.configure(() => editor.field("Namespace").fill(team.name));
  await expect(editor.status("Connection")).toHaveText(/^127\.0\.0\.1:\d+ · erin · Argo v/);

  await editor.setText(manifest("Workflow", { name: "hosted" }, HARVEST));
  await expect(editor.pod).toContainText("priority: 4321");
  await editor.submit("Start the run");
  await expect(editor.dialog.getByRole("link")).toHaveAttribute(
    "href",
    `${origin}/workflows/${team.name}/hosted`,
  );
  await editor.button("Watch it").click();
  await expect(editor.box("pick")).toHaveAttribute("data-phase", "Not started");
  await team.patch(
    "Workflow",
    "hosted",
    status("hosted", "Running", { "[0].pick": { phase: "Running" } }),
  );
  await expect(editor.box("pick")).toHaveAttribute("data-phase", "Running");

  // The login expires.
  await expect(editor.status("Draft")).toHaveText("Saved.");
  await context.clearCookies();
  await editor.page.evaluate(() => void setTimeout(() => dispatchEvent(new Event("focus"))));
  await expect(editor.page).toHaveURL(/\/login\?redirect=/);
  await editor.open(back);
  expect(await editor.text()).toContain('"hosted"');
});

test.describe(() => {
  test.use({ baseHref: "/argo" });

  test("below a base href the editor finds Argo's login and its API", async ({
    blank: editor,
    context,
    origin,
    team,
    expectedFaults,
  }) => {
    expectedFaults.push(/40[13]/);
    await context.route(`${origin}/argo/login?*`, (route) => route.fulfill({ body: "Login" }));
    await editor.page.goto(`${origin}/argo/foresail`, { waitUntil: "commit" });
    await expect(editor.page).toHaveURL(`${origin}/argo/login?redirect=%2Fargo%2Fforesail%2F`);

    const value = `Bearer ${await team.account("erin", ["*"], ["*"])}`;
    await context.addCookies([{ name: "authorization", value, url: `${origin}/argo/` }]);
    await editor.open(`${origin}/argo/foresail/`);
    await editor.configure(() => editor.field("Namespace").fill(team.name));
    await editor.setText(manifest("Workflow", { name: "below" }, HARVEST));
    await editor.submit("Start the run");
    await expect(editor.dialog.getByRole("link")).toHaveAttribute(
      "href",
      `${origin}/argo/workflows/${team.name}/below`,
    );
  });
});

test("a broken context file is reported, and only hashed files are cached", async ({
  blank: editor,
  origin,
  request,
  expectedFaults,
}, info) => {
  expectedFaults.push(/401/);
  await writeFile(info.outputPath("dist/context.yaml"), "kind: ConfigMap\ndata: [\n");
  // With a fragment, the page stays where it is.
  await editor.open(`${origin}/foresail/#stay`);
  await editor.button("Show 1 in other files").click();
  await expect(editor.problems).toContainText(["context.yaml"]);
  await editor.problems.first().getByRole("button").first().click();

  const page = await request.get(`${origin}/foresail/`);
  expect(page.headers()["cache-control"]).toBe("no-cache");
  const wasm = await request.get(
    `${origin}/foresail/${/foresail-app-\w+\.wasm/.exec(await page.text())?.[0]}`,
  );
  expect(wasm.headers()).toMatchObject({
    "cache-control": "max-age=31536000, immutable",
    "content-type": "application/wasm",
  });
});

test(
  "nginx sends the best encoding that is accepted",
  { tag: "@release" },
  async ({ origin, request }) => {
    const page = await (await request.get(`${origin}/foresail/`)).text();
    const url = `${origin}/foresail/${/foresail-app-\w+\.wasm/.exec(page)?.[0]}`;
    const sent = await Promise.all(
      ["gzip, deflate, br, zstd", "gzip, br;q=0", "identity"].map(async (accepted) => {
        const response = await request.get(url, { headers: { "accept-encoding": accepted } });
        const { "content-encoding": encoding, "content-type": type } = response.headers();
        return [encoding, type, (await response.body()).subarray(1, 4).toString()];
      }),
    );
    expect(sent).toEqual(["br", "gzip", undefined].map((it) => [it, "application/wasm", "asm"]));
  },
);

base("Kubernetes accepts the manifests for hosting, under the strictest pod standard", async () => {
  await kubectl(
    "label",
    "--overwrite",
    "namespace",
    "argo",
    "pod-security.kubernetes.io/warn=restricted",
  );
  const { stdout } = await kubectl(
    "apply",
    "--kustomize=deploy",
    "--dry-run=server",
    "--validate=strict",
    "--warnings-as-errors",
  );
  expect(stdout).toMatch(
    /configmap\/foresail-\w+ created.*service\/foresail created.*deployment.apps\/foresail created/s,
  );
});
