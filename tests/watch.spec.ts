import { untilListed } from "./support/argo";
import { expect, HARVEST, manifest, status, test } from "./support/cluster";

const PICKED = { phase: "Succeeded", outputs: { result: '["fig","plum"]' } };

test("a run is watched as it unfolds, across a restart of the server, and is stopped", async ({
  argo,
  connectOverTls,
  team,
  expectedFaults,
}) => {
  // Argo answers 503 while it starts.
  expectedFaults.push(/50[23]|ERR_INCOMPLETE_CHUNKED_ENCODING/);
  const report = (phase: string, nodes: Record<string, object>) =>
    team.patch("Workflow", "run", status("run", phase, nodes));
  const editor = await connectOverTls();
  const phaseOf = (label: string, phase: string) =>
    expect(editor.box(label)).toHaveAttribute("data-phase", phase);
  await editor.setText(manifest("Workflow", { name: "run" }, HARVEST));
  await editor.submit("Start the run");
  await editor.button("Watch it").click();
  await expect(editor.status("Watched run")).toContainText("No controller has taken it up yet");
  await phaseOf("pick", "Not started");

  await report("Running", { "[0].pick": { phase: "Pending", message: "<b>Unschedulable</b>" } });
  await phaseOf("pick", "Pending");
  await expect(editor.box("pick")).toContainText("<b>Unschedulable</b>");
  const page = `https://${argo.address}/workflows/${team.name}/run`;
  const link = (name: string) => expect(editor.page.getByRole("link", { name }));
  await link("Logs").toHaveAttribute(
    "href",
    new RegExp(`^${page}\\?nodeId=(run-\\d+)&sidePanel=logs%3A\\1%3Amain$`),
  );
  await link("Artifacts").toHaveAttribute(
    "href",
    new RegExp(`^${page}\\?nodeId=run-\\d+&nodePanelView=inputs-outputs$`),
  );

  // The graph is of the run, whatever becomes of the text.
  await editor.setText("");
  await argo.stop();
  await expect(editor.page.getByRole("tabpanel").getByRole("alert")).toContainText("Reconnecting");
  await report("Running", {
    "[0].pick": { ...PICKED, message: null },
    "[1].pack(0:fig)": { phase: "Succeeded" },
    "[1].pack(1:plum)": { phase: "Running" },
    ".surprise": { phase: "Running" },
  });
  await argo.start();
  await phaseOf("pack(1:plum)", "Running");
  await phaseOf("pack", "Running");
  await expect(editor.page.getByText("Reconnecting")).toHaveCount(0);
  await expect(editor.field("Other nodes")).toHaveText("surprise");
  await editor.box("pick").click();
  await expect(editor.summary("Result")).toHaveText('["fig","plum"]');

  await editor.button("Stop…").click();
  await editor.button("Stop the run").click();
  await expect(editor.status("Watched run")).toContainText("Stopping");
  expect((await team.get("Workflow", "run")).spec.shutdown).toBe("Stop");
  await report("Failed", { "[1].pack(1:plum)": { phase: "Failed", message: "workflow shutdown" } });
  await phaseOf("pack", "Failed");
  await expect(editor.status("Watched run")).toContainText("Failed");
  await expect(editor.button("Stop…")).toHaveCount(0);

  await team.delete("Workflow", "run");
  await expect(editor.page.getByRole("tabpanel").getByRole("alert")).toContainText(
    "deleted from the cluster",
  );
});

test("a run from the list is watched, with the cluster's templates", async ({ connect, team }) => {
  await team.create("WorkflowTemplate", "harvest", { spec: HARVEST });
  const spec = { workflowTemplateRef: { name: "harvest" } };
  await team.create("Workflow", "old", { spec, ...status("old", "Error", { "[0].pick": PICKED }) });
  await untilListed(team.name, 1);
  const editor = await connect();
  await editor.browse("Workflows");
  await editor.button("Watch: old").click();
  await expect(editor.box("pack(0:fig)")).toHaveAttribute("data-phase", "Not reached");
  await editor.button("Close this view").click();
  await expect(editor.page.getByRole("tab", { name: "Watch" })).toBeHidden();
  await expect(editor.status("Run")).toBeVisible();
});
