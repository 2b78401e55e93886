/* oxlint-disable no-await-in-loop -- A user does one thing after another. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { caller, expect, manifest, pod, test } from "./support/cluster";
import type { EditorPage } from "./support/editor-page";
import type { Scope } from "./support/kubernetes";

const AWKWARD = `it's "$(echo ran)" \`id\` \\ !x, a=b\nEOF`;
const SPEC = {
  entrypoint: "say",
  arguments: { parameters: [{ name: "word", value: "plain" }] },
  templates: [pod("say", "{{workflow.parameters.word}}"), pod("other", "date")],
};

/** Runs the dialog's command in a real shell, and gives what the real `argo` has then stored. */
async function byCommand(editor: EditorPage, team: Scope, name: string) {
  await editor.dialog.getByText("The same as an").click();
  await editor.button("Copy the command").click();
  await expect(editor.dialog).toContainText("Copied.");
  const command = await editor.page.evaluate(() => navigator.clipboard.readText());
  const env = { ...process.env, ARGO_HTTP1: "true", KUBECONFIG: "/dev/null" };
  await promisify(execFile)("sh", ["-c", command], { env });
  const { metadata, spec } = await team.get("Workflow", name);
  await team.delete("Workflow", name);
  return { labels: metadata.labels, spec };
}

test("what the last look shows is what is sent, by the page and by its command alike", async ({
  connect,
  team,
}) => {
  const editor = await connect();
  await editor.setText(manifest("Workflow", { generateName: "job-" }, SPEC));
  await editor.button("Submit").click();
  await editor.dialog.getByText("Change these").click();
  const field = (name: string) => editor.dialog.getByLabel(name, { exact: true });
  await field("Entrypoint").selectOption("other");
  for (const [name, value] of Object.entries({
    "Name of the run": "chosen",
    Priority: "-3",
    "Service account": "runner",
    "Pod priority class": "system-node-critical",
    Labels: "team=data, tier=1",
    word: AWKWARD,
  }))
    await field(name).fill(value);
  await expect(editor.field("What is sent").locator("dd")).toHaveText([
    /sandbox/,
    team.name,
    "chosen",
    "other",
    "-3",
    "system-node-critical",
    "runner",
    `word = ${AWKWARD}`,
    "team=data\ntier=1",
  ]);
  await expect(editor.status("Dry run")).toContainText("dry run has passed");
  await expect(editor.status("Run")).toContainText("chosen");
  expect(await team.list("Workflow")).toEqual([]);

  const expected = await byCommand(editor, team, "chosen");
  await editor.button("Start the run").click();
  await expect(editor.status("Submission")).toContainText("Created Workflow chosen");
  const { metadata, spec } = await team.get("Workflow", "chosen");
  expect({ labels: metadata.labels, spec }).toEqual(expected);
  expect(metadata.labels).toMatchObject({ team: "data", tier: "1" });
  expect(spec).toMatchObject({
    entrypoint: "other",
    priority: -3,
    podPriorityClassName: "system-node-critical",
    serviceAccountName: "runner",
    arguments: { parameters: [{ name: "word", value: AWKWARD }] },
  });
});

test("a template's dry run creates nothing", async ({ connect, team }) => {
  const editor = await connect();
  await editor.setText(manifest("WorkflowTemplate", { name: "job" }, SPEC));
  await editor.button("Submit").click();
  await expect(editor.status("Dry run")).toContainText("lint has passed");
  expect(await team.list("WorkflowTemplate")).toEqual([]);
});

test("a stored template is submitted", async ({ connect, team }) => {
  await team.create("WorkflowTemplate", "job", { spec: SPEC });
  const editor = await connect();
  await editor.browse("WorkflowTemplates");
  await editor.button("Run: job").click();
  await editor.dialog.getByText("Change these").click();
  await editor.dialog.getByLabel("word", { exact: true }).fill(AWKWARD);
  await expect(editor.field("What is sent")).toContainText("word = it's");
  await expect(editor.status("Dry run")).toContainText("dry run has passed");
  const name = await editor.status("Run").locator("code").innerText();
  const expected = await byCommand(editor, team, name);
  await expect(editor.field("Command line")).toContainText("--from workflowtemplate/job");

  await editor.button("Start the run").click();
  await expect(editor.status("Submission")).toContainText(`Created Workflow ${name}`);
  const { metadata, spec } = await team.get("Workflow", name);
  expect({ labels: metadata.labels, spec }).toEqual(expected);
  expect(spec.workflowTemplateRef).toEqual({ name: "job" });
});

const library = (word: string) => ({ templates: [pod("say", word)] });

test.describe("when an open template differs from the cluster's", () => {
  const text = [
    manifest("Workflow", { name: "run" }, caller("library")),
    manifest("WorkflowTemplate", { name: "library" }, library("new")),
  ].join("---\n");

  test("it is tried once, which changes nothing for anyone else", async ({ connect, team }) => {
    const before = await team.create("WorkflowTemplate", "library", { spec: library("old") });
    const editor = await connect();
    await editor.setText(text);
    await editor.button("Submit").click();
    await expect(editor.field("Files that differ")).toContainText(
      "WorkflowTemplate/library differs from the cluster's",
    );
    await editor.button("Try them once…").click();
    await expect(editor.field("What is sent")).toContainText("run-once-");
    await expect(editor.field("Files that differ")).toHaveCount(0);
    await expect(editor.summary("Command")).toHaveText("new");
    const previewed = await editor.status("Run").locator("code").innerText();
    await editor.button("Start the run").click();
    await expect(editor.status("Submission")).toContainText(`Created Workflow ${previewed}`);

    const { spec } = await team.get("Workflow", previewed);
    expect(JSON.stringify(spec)).not.toContain("templateRef");
    expect(spec.templates).toMatchObject([{ steps: [[{ template: "say" }]] }, pod("say", "new")]);
    expect(await team.get("WorkflowTemplate", "library")).toEqual(before);
  });

  test("it is applied first, behind its changes", async ({ connect, team }) => {
    await team.create("WorkflowTemplate", "library", { spec: library("old") });
    const editor = await connect();
    await editor.setText(text);
    await editor.submit("Apply it first…");
    await expect(editor.dialog).toContainText("1 pod in 1 Workflow changes");
    await editor.button("Update").click();
    await editor.button("Go on").click();
    await editor.button("Start the run").click();
    await expect(editor.status("Submission")).toContainText("Created Workflow run");
    expect((await team.get("WorkflowTemplate", "library")).spec).toMatchObject(library("new"));
  });
});

test("a name that somebody else has used is not taken for this run's", async ({
  connect,
  team,
  expectedFaults,
}) => {
  expectedFaults.push(/409/);
  const editor = await connect();
  await editor.setText(manifest("Workflow", { generateName: "job-" }, SPEC));
  await expect(editor.status("Run")).toContainText("job-");
  const name = await editor.status("Run").locator("code").innerText();
  await team.create("Workflow", name, { spec: SPEC });
  await editor.submit("Start the run");
  await expect(editor.dialog.getByRole("alert")).toContainText("The name is taken");
  await editor.button("Cancel").click();
  await expect(editor.status("Run")).not.toContainText(name);
});

test("the chosen fire outlasts applying a template first", async ({
  connect,
  team,
  expectedFaults,
}) => {
  // The first dry run lacks the template.
  expectedFaults.push(/400/);
  const editor = await connect();
  await editor.configure(() => editor.field("Clock (UTC)").fill("2027-01-15T12:00"));
  const cron = { schedules: ["0 3 * * *"], timezone: "UTC", workflowSpec: caller("library") };
  await editor.setText(
    [
      manifest("CronWorkflow", { name: "daily" }, cron),
      manifest("WorkflowTemplate", { name: "library" }, library("new")),
    ].join("---\n"),
  );
  await editor.show("Schedule");
  await editor.field("Mon 18 Jan 2027 03:00 UTC").check();
  await editor.submit("Apply it first…", "Run now");
  await editor.button("Create").click();
  await editor.button("Go on").click();
  await expect(editor.field("What is sent")).toContainText("2027-01-18T03:00:00Z");
  expect(await team.list("WorkflowTemplate")).toHaveLength(1);
});

test("a CronWorkflow's parameters are shown as they are stored, and its run's as resolved", async ({
  connect,
}) => {
  const editor = await connect();
  await editor.configure(() => editor.field("Clock (UTC)").fill("2027-01-15T12:00"));
  const workflowSpec = {
    entrypoint: "say",
    arguments: { parameters: [{ name: "day", value: "{{workflow.scheduledTime}}" }] },
    templates: [pod("say", "date")],
  };
  await editor.setText(
    manifest(
      "CronWorkflow",
      { name: "daily" },
      { schedules: ["0 3 * * *"], timezone: "UTC", workflowSpec },
    ),
  );
  await editor.button("Submit").click();
  await expect(editor.field("What is sent")).toContainText("day = {{workflow.scheduledTime}}");
  await editor.button("Run it instead").click();
  await expect(editor.field("What is sent")).toContainText("day = 2027-01-16T03:00:00Z");
});

test("the dialog names the file that is sent, if the editor shows another", async ({
  connect,
  expectedFaults,
}) => {
  expectedFaults.push(/400/);
  const editor = await connect();
  await editor.setText(manifest("Workflow", { name: "caller" }, caller("library")));
  await editor.openFile(
    "library.yaml",
    manifest("WorkflowTemplate", { name: "library" }, library("new")),
  );
  await expect(editor.field("Resource")).toHaveValue(/^WorkflowTemplate\/library/);
  await editor.field("Resource").selectOption("caller (Workflow)");
  await editor.button("Submit").click();
  await expect(editor.field("What is sent")).toContainText("nightly-report.yaml");
});

test("a preview of another version than the server's is called out", async ({ editor }) => {
  await editor.configure(() => editor.field("Argo version").selectOption("3.7.18"));
  await editor.button("Submit").click();
  await expect(editor.dialog).toContainText(/preview is of Argo 3.7.18, and the server runs v4/);
});

test("a CronWorkflow's last look says when it fires, and by which clock", async ({ editor }) => {
  await editor.openExample("Schedule edit");
  await expect(editor.status("Verdict")).toBeVisible();
  await editor.button("Submit").click();
  const sent = editor.field("What is sent");
  await expect(sent).toContainText(/5 14 .*Time zoneCETNext fireSat 16 Jan 2027 14:05 CET/);
  await expect(editor.dialog).toContainText("the cluster goes by the real time");
  await editor.button("Use the real time").click();
  await expect(editor.dialog).not.toContainText("the cluster goes by the real time");
  await expect(editor.page.getByRole("button", { name: /^Clock set/ })).toHaveCount(0);
});
