import { storedObject, storedObjects } from "./support/argo";
import { holdEngine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { cronWorkflow, freshName, workflow } from "./support/manifests";

test("a workflow is typed, previewed, submitted, and found on the server", async ({ editor }) => {
  const prefix = `${freshName("typed")}-`;
  await editor.setText("");
  const spec = [
    "entrypoint: main",
    "arguments: {parameters: [{name: who, value: world}]}",
    "templates: [{name: main, steps: [[{name: greet, template: say}]]}",
    '{name: say, container: {image: alpine, command: [echo, "hello {{workflow.parameters.who}}"]}}]',
  ];
  await editor.typeManifest("Workflow", `generateName: ${prefix}`, spec);
  await expect(editor.summary("Command")).toHaveText("echo 'hello world'");
  await expect(editor.problems).toHaveCount(0);

  await editor.show("Parameters");
  await editor.field("who").fill("sailor");
  await editor.show("Pods");
  await expect(editor.summary("Command")).toHaveText("echo 'hello sailor'");
  const name = await editor.status("Run").locator("code").innerText();
  expect(name).toMatch(new RegExp(`^${prefix}[a-z0-9]{5}$`));
  await expect(editor.pod).toContainText(`name: ${name}-say-`);

  await editor.submit("Start the run");
  await expect(editor.status("Submission")).toContainText(`Created Workflow ${name}`);
  await expect
    .poll(async () => (await storedObject("Workflow", name))?.spec)
    .toMatchObject({ arguments: { parameters: [{ name: "who", value: "sailor" }] } });
  const link = editor.dialog.getByRole("link", { name: "Open it in Argo" });
  await expect(link).toHaveAttribute("href", new RegExp(`/workflows/[^/]+/${name}$`));

  await editor.button("Close").click();
  await expect(editor.status("Run")).not.toContainText(name);
});

test("a CronWorkflow is typed, previewed, submitted, and found on the server", async ({
  editor,
}) => {
  const name = freshName("cron");
  await editor.configure(() => editor.field("Clock (UTC)").fill("2027-01-15T12:00"));
  await editor.setText("");
  await editor.typeManifest("CronWorkflow", `name: ${name}`, [
    'schedules: ["30 6 * * *"]',
    "timezone: Asia/Tokyo",
    "workflowSpec: {entrypoint: a, templates: [{name: a, container: {image: alpine, command: [date]}}]}",
  ]);
  await editor.show("Schedule");
  await expect(editor.field("Next fires").getByRole("row").nth(1)).toContainText(
    "Sat 16 Jan 2027 06:30 JST",
  );

  await editor.submit("Create");
  await expect(editor.status("Submission")).toContainText(`Created CronWorkflow ${name}`);
  expect((await storedObject("CronWorkflow", name))?.spec).toMatchObject({
    schedules: ["30 6 * * *"],
    timezone: "Asia/Tokyo",
  });
});

for (const kind of ["WorkflowTemplate", "ClusterWorkflowTemplate"] as const) {
  test(`a ${kind} is previewed and stored`, async ({ editor }) => {
    const name = freshName("library");
    await editor.setText(workflow(name).replace("kind: Workflow", `kind: ${kind}`));
    await expect(editor.status("Run")).toContainText(`${name}-`);
    await editor.submit("Create");
    await expect(editor.status("Submission")).toContainText(`Created ${kind} ${name}`);
    expect((await storedObject(kind, name))?.spec).toMatchObject({ entrypoint: "say" });
  });
}

test("neither a double click nor a retry starts a second run", async ({
  editor,
  expectedFaults,
}) => {
  expectedFaults.push(/ERR_FAILED|409/);
  const prefix = `${freshName("once")}-`;
  await editor.setText(workflow("x").replace("name: x", `generateName: ${prefix}`));
  await expect(editor.status("Run")).toContainText(prefix);
  // The first create gets through, and its answer is lost.
  await editor.button("Submit").click();
  await expect(editor.status("Dry run")).toContainText("has passed");
  await editor.page.route(
    /api\/v1\/workflows\/[^/?]+$/,
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  await editor.button("Start the run").click();
  await expect(editor.dialog.getByRole("alert")).toContainText("No answer came");

  await editor.button("Start the run").dblclick();
  await expect(editor.status("Submission")).toContainText(`Created Workflow ${prefix}`);
  const runs = async () =>
    (await storedObjects("Workflow")).filter(({ metadata }) => metadata.name.startsWith(prefix));
  await expect.poll(runs).toHaveLength(1);
});

test("a click during a fresh check holds, unless that changes what is sent", async ({ editor }) => {
  const [name, other] = [freshName("held"), freshName("other")];
  const [start, runName] = [editor.button("Start the run"), editor.field("Name of the run")];
  const clickWhileChecking = async (...names: string[]) => {
    await expect(start).toBeEnabled();
    const engine = await holdEngine(editor.page);
    // oxlint-disable-next-line no-await-in-loop -- One is typed after the other.
    for (const typed of names) await runName.fill(typed);
    await expect(start).toBeDisabled();
    await start.click({ force: true });
    await expect(editor.button("Checking…")).toBeVisible();
    await engine.release();
  };
  await editor.setText(workflow(name));
  await expect(editor.status("Run")).toContainText(name);
  await editor.button("Submit").click();
  await editor.dialog.getByText("Change these").click();

  await clickWhileChecking(other);
  await expect(editor.field("What is sent")).toContainText(other);
  await clickWhileChecking(name, other);
  await expect(editor.status("Submission")).toContainText(`Created Workflow ${other}`);
  expect(await storedObject("Workflow", name)).toBeUndefined();
});

test("the server's refusal is shown in plain words, as text", async ({
  editor,
  expectedFaults,
}) => {
  expectedFaults.push(/500|400/);
  const name = freshName("refused");
  await editor.setText(workflow(name).replace("entrypoint: say", "entrypoint: <b>nothing</b>"));
  await expect(editor.errorUnderlines).toHaveCount(1);
  await editor.submit("Start the run");
  await expect(editor.dialog.getByRole("alert")).toHaveText(
    /refused the manifest.*<b>nothing<\/b>/,
  );
  expect(await storedObject("Workflow", name)).toBeUndefined();
});

test("offline, the previews work and nothing can be sent", async ({ blank, unconnected }) => {
  await blank.open(unconnected.url);
  await blank.setText(cronWorkflow("report", 'schedules: ["@daily"]'));
  await expect(blank.summary("Command")).toHaveText("date");
  await blank.button("Submit").click();
  await expect(blank.button("Create")).toBeDisabled();
  await expect(blank.dialog).toContainText("Set ARGO_SERVER");
});

test("of two workflows with one name, the one in view is submitted", async ({ editor }) => {
  const first = workflow("x").replace("name: x", `generateName: ${freshName("twin")}-`);
  await editor.setText(`${first}---\n${first.replace("[date]", "[uptime]")}`);
  await editor.cursorAfter("[upt");
  await expect(editor.summary("Command")).toHaveText("uptime");
  const resource = editor.page.getByRole("combobox", { name: "Resource" });
  await resource.selectOption({ index: 0 });
  await expect(editor.summary("Command")).toHaveText("date");
  await resource.selectOption({ index: 1 });
  await expect(editor.summary("Command")).toHaveText("uptime");

  const name = await editor.status("Run").locator("code").innerText();
  await editor.submit("Start the run");
  await expect
    .poll(async () => JSON.stringify((await storedObject("Workflow", name))?.spec))
    .toContain("uptime");
});
