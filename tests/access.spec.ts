import { mkdir, writeFile } from "node:fs/promises";
import { caller, expect, manifest, pod, test } from "./support/cluster";
import { Scope } from "./support/kubernetes";
import { workflow } from "./support/manifests";
import { setting } from "./support/settings";

const ALL = ["workflows", "cronworkflows", "workflowtemplates"];

test("a private CA must be named, and then a run is submitted over TLS", async ({
  argo,
  connectOverTls,
  team,
  expectedFaults,
}) => {
  expectedFaults.push(/502/);
  const ARGO_TOKEN = await team.account("alice", ["*"], ALL);
  let editor = await connectOverTls({ ARGO_TOKEN }, []);
  await expect(editor.status("Connection")).toHaveText(`Not connected · ${argo.address}`);
  await expect(await editor.connection()).toContainText(
    /certificate that is not trusted.*--certificate-authority/,
  );

  editor = await connectOverTls({ ARGO_TOKEN });
  await expect(editor.status("Connection")).toHaveText(
    new RegExp(`^${argo.address} · alice · Argo v\\d`),
  );
  await expect(editor.button("Settings")).toContainText(team.name);
  await editor.setText(workflow("secure"));
  await editor.submit("Start the run");
  await expect(editor.status("Submission")).toContainText("Created Workflow secure");
  expect((await team.get("Workflow", "secure")).spec.entrypoint).toBe("say");
});

test("a server that speaks no TLS is told from one that is not there", async ({
  connect,
  expectedFaults,
}) => {
  expectedFaults.push(/502/);
  const editor = await connect({ ARGO_SECURE: "true" });
  await expect(await editor.connection()).toContainText("Set ARGO_SECURE=false");
});

test("an expired token is noticed, and a pasted one lasts for the tab alone", async ({
  connect,
  context,
  team,
  expectedFaults,
}) => {
  expectedFaults.push(/401/);
  const token = await team.account("bob", ["*"], ALL);
  const editor = await connect({ ARGO_TOKEN: "Bearer expired" });
  await expect(editor.status("Connection")).toContainText("Not logged in");
  await expect(await editor.connection()).toContainText("ARGO_TOKEN has expired");

  await editor.field("Token, kept for this tab only").fill(`Bearer ${token}\n`);
  await editor.button("Use it").click();
  await expect(editor.status("Connection")).toContainText("bob");
  await editor.setText(workflow("pasted"));
  await editor.submit("Start the run");
  await expect(editor.status("Submission")).toContainText("Created Workflow pasted");
  await editor.reload();
  await expect(editor.status("Connection")).toContainText("bob");

  const lasting = JSON.stringify(await context.storageState({ indexedDB: true }));
  expect(lasting).toContain("name: pasted");
  expect(lasting.includes(token)).toBe(false);
  expect((await editor.sharedDraft()).includes(token)).toBe(false);
  const other = await context.newPage();
  await other.goto(editor.page.url());
  await expect(other.getByRole("status", { name: "Connection" })).toContainText("Not logged in");
  await other.close();

  await editor.connection();
  await editor.button("Forget the pasted token").click();
  await expect(editor.status("Connection")).toContainText("Not logged in");
});

test("the token command runs again when its token is refused", async ({ connect, team }, info) => {
  await mkdir(info.outputDir, { recursive: true });
  const [now, next] = [info.outputPath("now"), info.outputPath("next")];
  await writeFile(now, "expired");
  await writeFile(next, await team.account("carol", ["*"], ALL));
  const editor = await connect({ ARGO_TOKEN: "" }, [
    `--token-command=cat '${now}' && cp '${next}' '${now}'`,
  ]);
  await editor.setText(workflow("renewed"));
  await editor.submit("Start the run");
  await expect(editor.status("Submission")).toContainText("Created Workflow renewed");
  await expect(editor.status("Connection")).toContainText("carol");
});

test("a user who lacks rights is told what is forbidden, and what is not known", async ({
  connect,
  team,
  expectedFaults,
}) => {
  expectedFaults.push(/403/);
  await team.create("WorkflowTemplate", "private", { spec: { templates: [pod("say", "secret")] } });
  const editor = await connect({
    ARGO_TOKEN: await team.account("dave", ["get", "list"], ["workflows"]),
  });
  await editor.setText(manifest("Workflow", { name: "denied" }, caller("private")));
  await expect(editor.status("Not known")).toContainText("WorkflowTemplate/private");
  await expect(editor.box("work")).toContainText("not previewed");
  await expect(editor.status("Problem count")).not.toContainText("error");
  await expect(await editor.connection()).toContainText("Not known. This account may not read it.");

  await editor.setText(workflow("denied"));
  await editor.button("Submit").click();
  await expect(editor.status("Dry run")).toContainText(/has failed.*not allowed.*ask for a role/);
  await editor.button("Start the run").click();
  await expect(editor.dialog.getByRole("alert")).toContainText("not allowed");
  await editor.button("Cancel").click();
  expect(await team.list("Workflow")).toEqual([]);

  await editor.browse("CronWorkflows");
  await expect(editor.dialog.getByRole("alert")).toContainText("not allowed");
  await editor.button("Close").click();
  await editor.configure(() => editor.field("Namespace").fill(setting("ARGO_NAMESPACE")));
  await expect(editor.status("Connection")).toContainText("No access to this namespace");
});

test("namespaces are remembered", async ({ connect, team }) => {
  const [editor, other] = [await connect(), await Scope.fresh()];
  await expect(editor.status("Connection")).toContainText("Argo v");
  await editor.configure(() => editor.field("Namespace").fill(other.name));
  await editor.reload();
  await editor.configure(() => editor.field("Recent namespaces").getByText(team.name).click());
  await expect(editor.button("Settings")).toContainText(team.name);
  await editor.button("Settings").click();
  await expect(editor.field("Recent namespaces")).toHaveText(other.name);
});

test("a server that stops halfway loses nothing, and is found again", async ({
  argo,
  connectOverTls,
  team,
  expectedFaults,
}) => {
  // Argo answers 503 while it starts.
  expectedFaults.push(/50[23]/);
  const editor = await connectOverTls();
  await editor.setText(workflow("patient"));
  await editor.button("Submit").click();
  await expect(editor.status("Dry run")).toContainText("has passed");
  // Stopped any sooner, it could fail a dry run, during which the button is disabled.
  await editor.page.route(`**/workflows/${team.name}`, async (route) => {
    if (!/dryRun/i.test(route.request().postData() ?? "")) await argo.stop();
    await route.continue();
  });
  await editor.button("Start the run").click();
  await expect(editor.dialog.getByRole("alert")).toContainText(/cannot be reached.*ARGO_SERVER/);
  await expect(editor.status("Connection")).toContainText("Not connected");
  await editor.page.unrouteAll();

  await argo.start();
  await expect(editor.status("Connection")).toContainText("Argo v");
  await editor.button("Start the run").click();
  await expect(editor.status("Submission")).toContainText("Created Workflow patient");
  expect(await team.list("Workflow")).toHaveLength(1);
});
