/* oxlint-disable no-await-in-loop -- A user does one thing after another. */
import { untilListed } from "./support/argo";
import { expect, HARVEST, manifest, pod, status, test } from "./support/cluster";
import { Scope } from "./support/kubernetes";
import { freshName } from "./support/manifests";

const SPEC = { entrypoint: "say", templates: [pod("say", "date")] };

for (const [kind, size, spec] of [
  ["Workflow", 2_000, SPEC],
  ["CronWorkflow", 2_000, { schedules: ["@daily"], workflowSpec: SPEC }],
] as const) {
  test(`${size} ${kind}s are paged and searched`, async ({ connect, team }) => {
    test.slow();
    const names = Array.from(
      { length: size },
      (_, index) => `job-${String(index).padStart(4, "0")}`,
    );
    await Promise.all(names.map((name) => team.create(kind, name, { spec })));
    if (kind === "Workflow") await untilListed(team.name, size);
    const editor = await connect();
    await editor.browse(`${kind}s`);
    const shown = editor.field("Objects").locator(".name");
    await expect(shown).toHaveCount(50);
    const first = await shown.allInnerTexts();
    await editor.button("Next").click();
    await expect(editor.status("Page")).toHaveText("Page 2");
    await expect(shown).toHaveCount(50);
    expect(new Set([...first, ...(await shown.allInnerTexts())]).size).toBe(100);
    await editor.button("Previous").click();
    await expect(shown).toHaveText(first);

    await editor.field("Name contains").fill("B-199");
    await expect
      .poll(async () => (await shown.allInnerTexts()).toSorted())
      .toEqual(names.slice(1990));
    await expect(editor.button("Next")).toBeDisabled();
    await editor.field("Name contains").fill("a,b=c");
    await expect(editor.dialog).toContainText("No name contains that.");
  });
}

test("each kind opens without what the server has added", async ({ connect, team }) => {
  const [editor, name] = [await connect(), freshName("kept")];
  const cron = { schedules: ["0 3 * * *"], workflowSpec: SPEC };
  const metadata = {
    labels: { team: "data", "workflows.argoproj.io/creator": "someone" },
    annotations: { "kubectl.kubernetes.io/last-applied-configuration": "{}" },
  };
  for (const [kind, spec] of [
    ["Workflow", SPEC],
    ["CronWorkflow", cron],
    ["WorkflowTemplate", SPEC],
    ["ClusterWorkflowTemplate", SPEC],
  ] as const) {
    const scope = kind === "ClusterWorkflowTemplate" ? new Scope() : team;
    await scope.create(kind, name, { metadata, spec, status: { phase: "Active" } });
    if (kind === "Workflow") await untilListed(team.name, 1);
    await editor.openStored(`${kind}s`, name);
    await expect(editor.field("Resource")).toHaveValue(new RegExp(`^${kind}/${name}`));
    const text = await editor.text();
    expect(text).toMatch(
      new RegExp(`^apiVersion: argoproj.io/v1alpha1\nkind: ${kind}\nmetadata:\n  name: ${name}\n`),
    );
    expect(text).toContain("team: data");
    expect(text).not.toMatch(/uid|resourceVersion|managedFields|status|creat|last-applied|\{\}|""/);
    await expect(editor.summary("Command")).toHaveText("date");
  }
  await expect(editor.status("Problem count")).not.toContainText("error");
});

test("opening a template that a file holds too says so, and can be undone", async ({
  connect,
  team,
}) => {
  await team.create("WorkflowTemplate", "job", { spec: SPEC });
  const editor = await connect();
  await editor.setText(manifest("WorkflowTemplate", { name: "job" }, SPEC));
  await expect(editor.field("Resource")).toHaveValue(/^WorkflowTemplate\/job/);
  await editor.openStored("WorkflowTemplates", "job");
  await expect(editor.notice).toContainText("nightly-report.yaml also holds WorkflowTemplate/job");
  await editor.button("Undo").click();
  await expect(editor.tabs).toHaveText(["nightly-report.yaml"]);
});

test("a finished run's outputs become assumptions", async ({ connect, team }) => {
  const nodes = {
    "[0].pick": { phase: "Succeeded", outputs: { result: '["fig","plum"]' } },
    "[1].pack(1:plum)": { phase: "Failed", outputs: { exitCode: "3" } },
  };
  await team.create("Workflow", "monday", { spec: HARVEST, ...status("monday", "Failed", nodes) });
  await untilListed(team.name, 1);
  const editor = await connect();
  await editor.setText(
    manifest("CronWorkflow", { name: "daily" }, { schedules: ["@daily"], workflowSpec: HARVEST }),
  );
  await expect(editor.status("Run")).toContainText("at least 1 pod");
  await editor.browse("Workflows");
  await editor.button("Assume its outputs: monday").click();
  await expect(editor.status("Run")).toContainText(/daily.*3 pods · fails/);
  await expect(editor.box("pack(1:plum)")).toHaveAttribute("data-phase", "Failed");
  await editor.button("Undo").click();
  await expect(editor.status("Run")).toContainText("at least 1 pod");

  await editor.openStored("Workflows", "monday");
  await expect(editor.status("Run")).toContainText(/monday.*3 pods · fails/);
});
