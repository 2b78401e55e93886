/* oxlint-disable no-await-in-loop -- A user does one thing after another. */
import { expect, manifest, pod, test } from "./support/cluster";

const LAST_USED = "cronworkflows.argoproj.io/last-used-schedule";
const SPEC = { entrypoint: "say", templates: [pod("say", "first")] };
const CRON = { schedules: ["0 3 * * *"], timezone: "UTC", workflowSpec: SPEC };

test("a CronWorkflow is updated behind its changes, and keeps what the controller wrote", async ({
  connect,
  team,
}) => {
  const status = { lastScheduledTime: "2027-01-15T03:00:00Z", succeeded: 7 };
  const metadata = {
    annotations: { [LAST_USED]: "CRON_TZ=UTC 0 3 * * *" },
    labels: { old: "label", team: "data" },
  };
  await team.create("CronWorkflow", "nightly", { metadata, spec: CRON, status });
  const editor = await connect();
  await editor.openStored("CronWorkflows", "nightly");
  await editor.button("Submit").click();
  await expect(editor.dialog).toContainText("The cluster has it like this already.");
  await expect(editor.button("Update")).toBeDisabled();
  await editor.button("Cancel").click();

  await editor.replace("0 3 * * *", "0 4 * * *");
  await editor.replace("first", "second");
  await editor.replace("old: label", "new: label");
  // The controller's own writes are no conflict.
  await team.patch("CronWorkflow", "nightly", { status: { succeeded: 8 } });
  await editor.button("Submit").click();
  await expect(editor.dialog).toContainText("1 pod in 1 CronWorkflow changes; 1 schedule moves");
  await expect(editor.dialog.getByRole("status", { name: "Verdict" })).toBeVisible();
  await expect(editor.dialog.getByLabel("After the edit")).toContainText("04:00");
  await editor.button("Update").click();
  await expect(editor.status("Submission")).toContainText("Updated CronWorkflow nightly");

  const stored = await team.get("CronWorkflow", "nightly");
  expect(stored).toMatchObject({
    metadata: { annotations: metadata.annotations, labels: { new: "label", team: "data" } },
    spec: { schedules: ["0 4 * * *"], workflowSpec: { templates: [pod("say", "second")] } },
    status: { ...status, succeeded: 8 },
  });
  expect(stored.metadata.labels).not.toHaveProperty("old");
});

test("someone else's change is shown and not overwritten", async ({
  connect,
  team,
  expectedFaults,
}) => {
  expectedFaults.push(/409/);
  await team.create("WorkflowTemplate", "job", { spec: SPEC });
  const editor = await connect();
  await editor.openStored("WorkflowTemplates", "job");
  await editor.replace("first", "mine");
  await expect(editor.status("Draft")).toHaveText("Saved.");

  // While the tab is closed.
  await team.patch("WorkflowTemplate", "job", { spec: { parallelism: 4 } });
  await editor.reload();
  await editor.button("Submit").click();
  await expect(editor.field("Their changes")).toHaveText(/spec.parallelism\s*4/);
  await expect(editor.button("Update")).toBeDisabled();
  await editor.button("Cancel").click();
  await editor.replace("entrypoint: say", "entrypoint: say\n  parallelism: 4");

  // While the dialog is open.
  await editor.button("Submit").click();
  await expect(editor.button("Update")).toBeEnabled();
  const theirs = await team.patch("WorkflowTemplate", "job", {
    spec: { serviceAccountName: "theirs" },
  });
  await editor.button("Update").click();
  await expect(editor.dialog.getByRole("alert")).toContainText("nothing was written");
  await expect(editor.field("Their changes")).toHaveText(/^spec.serviceAccountName\s*theirs\s*$/);
  await expect(editor.button("Update")).toBeDisabled();
  await editor.button("I mean to undo this").click();
  await expect(editor.field("Edits to the manifest")).toContainText("spec.serviceAccountName");
  expect(await team.get("WorkflowTemplate", "job")).toEqual(theirs);

  await editor.button("Update").click();
  await expect(editor.status("Submission")).toContainText("Updated");
  const { spec } = await team.get("WorkflowTemplate", "job");
  expect(spec).toMatchObject({ parallelism: 4, templates: [pod("say", "mine")] });
  expect(spec).not.toHaveProperty("serviceAccountName");
});

test("a tool that manages the object is named, and its marks stay", async ({ connect, team }) => {
  const editor = await connect();
  for (const [name, tool, metadata] of [
    ["a", "Argo CD", { annotations: { "argocd.argoproj.io/tracking-id": "app" } }],
    ["b", "Flux", { labels: { "kustomize.toolkit.fluxcd.io/name": "app" } }],
    ["c", "Helm", { labels: { "app.kubernetes.io/managed-by": "Helm" } }],
  ] as const) {
    await team.create("WorkflowTemplate", name, { metadata, spec: SPEC });
    await editor.setText(manifest("WorkflowTemplate", { name }, { ...SPEC, parallelism: 2 }));
    await editor.button("Submit").click();
    await expect(editor.dialog).toContainText(`${tool} manages this object`);
    await editor.button("Update").click();
    await editor.button("Close").click();
    expect(await team.get("WorkflowTemplate", name)).toMatchObject({
      metadata,
      spec: { parallelism: 2 },
    });
  }
});

test("a CronWorkflow is suspended and resumed, and nothing else in it changes", async ({
  connect,
  team,
}) => {
  await team.create("CronWorkflow", "nightly", { spec: CRON });
  const editor = await connect();
  await editor.setText(
    manifest("CronWorkflow", { name: "nightly" }, { ...CRON, timezone: "Asia/Tokyo" }),
  );
  await editor.show("Schedule");
  for (const [action, state, suspend] of [
    ["Suspend", "suspended", true],
    ["Resume", "active", false],
  ] as const) {
    await editor.button(action).click();
    await expect(editor.status("In the cluster")).toContainText(state);
    expect((await team.get("CronWorkflow", "nightly")).spec).toEqual({ ...CRON, suspend });
  }
});

test("an object that someone else has created or deleted meanwhile is not written", async ({
  connect,
  team,
}) => {
  const editor = await connect();
  await editor.setText(manifest("WorkflowTemplate", { name: "job" }, { ...SPEC, parallelism: 2 }));
  await editor.button("Submit").click();
  await expect(editor.button("Create")).toBeEnabled();
  await editor.button("Cancel").click();
  await team.create("WorkflowTemplate", "job", { spec: SPEC });
  await editor.button("Submit").click();
  await expect(editor.field("Their changes")).toContainText("It has been created");
  await expect(editor.button("Update")).toBeDisabled();
  await editor.button("I mean to undo this").click();
  await editor.button("Update").click();
  await editor.button("Close").click();

  await team.delete("WorkflowTemplate", "job");
  await editor.button("Submit").click();
  await expect(editor.field("Their changes")).toContainText("It has been deleted");
  await expect(editor.button("Create")).toBeDisabled();
});

test("a stored copy in a file is not taken for the cluster's", async ({ connect, team }) => {
  const editor = await connect();
  await editor.openExample("Schedule edit");
  await expect(editor.status("Verdict")).toBeVisible();
  await editor.submit("Create");
  await expect(editor.status("Submission")).toContainText("Created CronWorkflow daily-sync");
  expect(await team.get("CronWorkflow", "daily-sync")).not.toHaveProperty(
    "status.lastScheduledTime",
    "2027-01-15T13:00:00Z",
  );
});

test("a look at the cluster's copy does not let another file undo a change", async ({
  connect,
  team,
}) => {
  await team.create("CronWorkflow", "nightly", { spec: CRON });
  const editor = await connect();
  await editor.setText(
    manifest("CronWorkflow", { name: "nightly" }, { ...CRON, timezone: "Asia/Tokyo" }),
  );
  await editor.button("Submit").click();
  await expect(editor.button("Update")).toBeEnabled();
  await editor.button("Cancel").click();

  await team.patch("CronWorkflow", "nightly", { spec: { suspend: true } });
  await editor.openStored("CronWorkflows", "nightly");
  await editor.button("nightly-report.yaml").click();
  await editor.button("Submit").click();
  await expect(editor.field("Their changes")).toContainText("spec.suspend");
  await expect(editor.button("Update")).toBeDisabled();
});
