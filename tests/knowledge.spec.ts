import { mkdir, writeFile } from "node:fs/promises";
import { caller, expect, manifest, pod, test } from "./support/cluster";
import { KUBECONFIG, kubeconfigWith, Scope } from "./support/kubernetes";
import { freshName } from "./support/manifests";

test("templates are fetched as they are needed, and an open file wins", async ({
  connect,
  team,
}) => {
  const shared = freshName("shared");
  await new Scope().create("ClusterWorkflowTemplate", shared, {
    spec: { templates: [pod("say", "far")] },
  });
  const step = { name: "deep", templateRef: { name: shared, template: "say", clusterScope: true } };
  await team.create("WorkflowTemplate", "library", {
    spec: { templates: [{ name: "say", steps: [[step]] }] },
  });
  const [editor, run] = [await connect(), manifest("Workflow", { name: "run" }, caller("library"))];
  await editor.setText(run);
  await expect(editor.summary("Command")).toHaveText("far");
  await expect(editor.problems).toHaveCount(0);

  await editor.setText(
    `${run}---\n${manifest("WorkflowTemplate", { name: "library" }, { templates: [pod("say", "mine")] })}`,
  );
  await expect(editor.summary("Command")).toHaveText("mine");

  await editor.setText(run.replace("library", "later"));
  await expect(editor.problems).toContainText(["There is no WorkflowTemplate called later"]);
  await team.create("WorkflowTemplate", "later", { spec: { templates: [pod("say", "arrived")] } });
  await editor.page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(editor.summary("Command")).toHaveText("arrived");
});

/** Settings in the cluster, and a run that needs them all. */
async function furnish(team: Scope): Promise<string> {
  const urgent = freshName("urgent");
  await new Scope().create("PriorityClass", urgent, { value: 7654 });
  await team.create("ConfigMap", "workflow-controller-configmap", {
    data: { workflowDefaults: "spec: {nodeSelector: {pool: batch}}" },
  });
  await team.create("ConfigMap", "settings", {
    metadata: { labels: { "workflows.argoproj.io/configmap-type": "Parameter" } },
    data: { region: "north" },
  });
  await team.create("ConfigMap", "artifact-repositories", {
    metadata: { annotations: { "workflows.argoproj.io/default-artifact-repository": "main" } },
    data: { main: "s3: {bucket: team-bucket, endpoint: s3.example}" },
  });
  const region = {
    name: "region",
    valueFrom: { configMapKeyRef: { name: "settings", key: "region" } },
  };
  const outputs = { artifacts: [{ name: "out", path: "/out" }] };
  return manifest(
    "Workflow",
    { name: "run" },
    {
      entrypoint: "say",
      podPriorityClassName: urgent,
      arguments: { parameters: [region] },
      templates: [{ ...pod("say", "{{workflow.parameters.region}}"), outputs }],
    },
  );
}

test("with a kubeconfig the preview has the cluster's settings", async ({ connect, team }) => {
  const run = await furnish(team);
  const editor = await connect({ KUBECONFIG }, [`--controller-namespace=${team.name}`]);
  await editor.setText(run);
  await expect(editor.summary("Command")).toHaveText("north");
  await expect(editor.pod).toContainText("priority: 7654");
  await expect(editor.pod).toContainText("pool: batch");
  await editor.page.getByRole("checkbox", { name: /plumbing/i }).check();
  await expect(editor.pod).toContainText("team-bucket");
  await expect(editor.problems).toHaveCount(0);

  await editor.setText(run.replace(/urgent-\w+/, "unheard-of"));
  await expect(editor.status("Problem count")).toHaveText("1 error");
  await expect(editor.problems).toContainText(["unheard-of"]);
});

test("what the kubeconfig's user may not read is not known", async ({
  connect,
  team,
  expectedFaults,
}, info) => {
  expectedFaults.push(/403/);
  const run = await furnish(team);
  await mkdir(info.outputDir, { recursive: true });
  await writeFile(
    info.outputPath("kubeconfig"),
    kubeconfigWith(await team.account("frank", ["get"], ["configmaps"])),
  );
  const editor = await connect({}, [`--kubeconfig=${info.outputPath("kubeconfig")}`]);
  await editor.setText(run);
  await expect(editor.summary("Command")).toHaveText("north");
  await expect(editor.status("Not known")).toContainText(
    "ConfigMap/workflow-controller-configmap, PriorityClasses",
  );
  await expect(
    editor.pod.locator(".unknown").filter({ hasText: "value of PriorityClass" }),
  ).toBeVisible();
  await expect(editor.status("Problem count")).not.toContainText("error");
  await editor.button("Why?").click();
  await expect(editor.field("Read for the preview")).toContainText(
    "The kubeconfig's user may not read it.",
  );
});

test("an open ConfigMap wins, and the last look says that the cluster's differs", async ({
  connect,
  team,
}) => {
  const run = await furnish(team);
  const metadata = {
    name: "settings",
    labels: { "workflows.argoproj.io/configmap-type": "Parameter" },
  };
  const editor = await connect({ KUBECONFIG }, [`--controller-namespace=${team.name}`]);
  await editor.setText(
    `${run}---\n${JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata, data: { region: "south" } })}`,
  );
  await expect(editor.summary("Command")).toHaveText("south");
  await editor.button("Submit").click();
  await expect(editor.field("Files that differ").getByRole("listitem")).toHaveText([
    "ConfigMap/settings differs from the cluster's.",
  ]);
});

test("the last look names a default PriorityClass that only a file has", async ({
  connect,
  team,
}) => {
  const editor = await connect({ KUBECONFIG }, [`--controller-namespace=${team.name}`]);
  await editor.openExample("PriorityClass");
  await expect(editor.summary("Priority")).toContainText("customer-facing");
  await editor.button("Submit").click();
  await expect(editor.field("Files that differ").getByRole("listitem")).toHaveText([
    "PriorityClass/background is not in the cluster.",
    "PriorityClass/customer-facing is not in the cluster.",
  ]);
});
