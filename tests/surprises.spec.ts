import { storeCronWorkflow, storedObject } from "./support/argo";
import { expect, test } from "./support/fixtures";
import { cronWorkflow, freshName } from "./support/manifests";

test("priority arrives on the stored Workflow, and not on the pod", async ({ editor }) => {
  await editor.openExample("Priority");
  const node = editor.field("Selected node");
  await expect(node).toContainText(
    /priority: 10 does not reach the pod.*parallelism limits and locks.*podPriorityClassName/,
  );
  await expect(editor.summary("Priority")).toHaveText("0, no class, PreemptLowerPriority");

  const submitted = async () => {
    await editor.submit("Start the run");
    const name = await editor.status("Submission").locator("code").innerText();
    await editor.button("Close").click();
    await expect(editor.status("Run")).not.toContainText(name);
    return async () => (await storedObject("Workflow", name))?.spec["priority"];
  };
  await expect.poll(await submitted()).toBe(10);

  await editor.show("Parameters");
  await editor.field("Priority").fill("25");
  await editor.show("Pods");
  await expect(node).toContainText("priority: 25 does not reach the pod");
  await expect.poll(await submitted()).toBe(25);
});

test("tolerations merge between specs, and a template's replace them", async ({ editor }) => {
  await editor.openExample("Tolerations");
  await expect(editor.summary("Placement")).toHaveText(
    "nodes with pool=batch; tolerates pool=batch:NoSchedule, spot",
  );
  await editor.node("fit").click();
  await expect(editor.summary("Placement")).toHaveText("nodes with pool=batch; tolerates gpu");
  await expect(editor.problems).toHaveText([/does not tolerate pool or spot/]);

  await editor.replace("workflowTemplateRef:", "workflowTemplateRef:\n    namespace: shared");
  await expect(editor.problems.first()).toContainText("namespace");
  await expect(editor.errorUnderlines).toHaveCount(1);
  await expect(editor.summary("Placement")).toHaveText("nodes with pool=batch; tolerates gpu");
  await expect(editor.status("Stale")).toBeHidden();
});

test("a Sensor's Workflow is previewed, with what the event overwrites unknown", async ({
  editor,
}) => {
  await editor.openExample("Sensor");
  await expect(editor.summary("Placement")).toContainText("tolerates pool=batch:NoSchedule");
  await expect(editor.summary("Command").locator("mark")).toHaveText("event.upload.body.key");
  await expect(editor.summary("Command")).not.toContainText("placeholder");
  await editor.button("Submit").click();
  await expect(editor.button("Start the run")).toBeDisabled();
});

test("a parameter that is nested too deeply stays literal in the first pod only", async ({
  editor,
}) => {
  await editor.openExample("Nested parameters");
  await editor.configure(() => editor.field("Clock (UTC)").fill("2027-01-15T12:00"));
  await expect(editor.summary("Command")).toContainText(
    "--workdir=/runs/20270115 '--log=/runs/{{workflow.creationTimestamp.Y}}",
  );
  await expect(editor.problems).toHaveText([/Only the pods that start first/]);

  await editor.pod.getByRole("button", { name: /--workdir/ }).click();
  await expect(editor.field("How this value is made").locator(".result")).toHaveText([
    "--workdir=/runs/{{workflow.parameters.timestamp}}",
    /^--workdir=\/runs\/{{workflow.creationTimestamp.Y}}/,
    "--workdir=/runs/20270115",
  ]);

  await editor.node("second").click();
  await expect(editor.summary("Command")).toHaveText(
    "echo --workdir=/runs/20270115 --log=/runs/20270115/train.log",
  );
});

test("a schedule edit starts no run, and fires tomorrow", async ({ editor }) => {
  await editor.openExample("Schedule edit");
  await expect(editor.status("Verdict")).toContainText(
    /does not start a run.*3\.2.*tomorrow at 14:05 CET/,
  );
  await expect(editor.field("Before the edit").getByRole("listitem").first()).toHaveText(
    "Sat 16 Jan 2027 14:00 CET",
  );
  await expect(editor.field("After the edit").getByRole("listitem").first()).toHaveText(
    "Sat 16 Jan 2027 14:05 CET",
  );
  await expect(editor.problems).toHaveCount(0);
});

test("the stored object is the before, and an update keeps its status", async ({ editor }) => {
  const name = freshName("stored");
  const status = { lastScheduledTime: "2027-01-14T14:00:00Z" };
  await storeCronWorkflow({
    metadata: {
      name,
      annotations: { "cronworkflows.argoproj.io/last-used-schedule": "0 14 * * *" },
    },
    spec: {
      schedules: ["0 14 * * *"],
      suspend: true,
      workflowSpec: { entrypoint: "wait", templates: [{ name: "wait", suspend: {} }] },
    },
    status,
  });
  await editor.configure(() => editor.field("Clock (UTC)").fill("2027-01-15T14:10"));
  await editor.setText(cronWorkflow(name, 'schedules: ["0 14 * * *"], suspend: false'));
  await editor.show("Schedule");
  await expect(editor.status("Verdict")).toContainText(
    /does not start a run.*without startingDeadlineSeconds/,
  );

  await editor.replace("suspend: false", "startingDeadlineSeconds: 3600");
  await expect(editor.status("Verdict")).toContainText(
    "starts a run at once, for the fire of 2027-01-15 14:00",
  );
  await editor.button("Submit").click();
  await expect(editor.dialog).toContainText("starts a run at once");
  await editor.button("Update").click();
  await expect(editor.status("Submission")).toContainText("Updated");
  expect(await storedObject("CronWorkflow", name)).toMatchObject({
    spec: { startingDeadlineSeconds: 3600 },
    status,
  });
});

test("the singular schedule is previewed, and reported with a fix", async ({ editor }) => {
  await editor.setText(cronWorkflow("old", 'schedule: "5 14 * * *"'));
  await editor.show("Schedule");
  await expect(editor.field("Next fires")).toContainText("14:05 UTC");
  await expect(editor.problems).toHaveCount(1);
  await editor.problems.getByRole("button").last().click();
  await expect(editor.problems).toHaveCount(0);
  expect(await editor.text()).toContain('schedules: ["5 14 * * *"]');
});

test("a pod gets the priority that admission would give it", async ({ editor }) => {
  await editor.openExample("PriorityClass");
  await expect(editor.summary("Priority")).toHaveText("5000, class customer-facing, Never");
  await editor.node("plain").click();
  await expect(editor.summary("Priority")).toHaveText("50, class background, PreemptLowerPriority");
  await editor.node("system").click();
  await expect(editor.summary("Priority")).toContainText("2000001000, class system-node-critical");

  await editor.node("named").click();
  await editor.replace("value: 5000", "value: 7000");
  await expect(editor.summary("Priority")).toContainText("7000");
  await expect(editor.problems).toHaveText([
    /was 5000.*refuses to update.*created again.*keep the old value/,
  ]);

  await editor.replace("priorityClassName: customer-facing", "priorityClassName: other");
  await expect(editor.summary("Priority").locator("mark").first()).toHaveText(
    "value of PriorityClass other",
  );
  await editor.configure(() => editor.field("The files hold all that the cluster has").check());
  await expect(editor.problems.first()).toContainText("there is no PriorityClass other");
  await expect(editor.node("named").getByRole("img")).toHaveAccessibleName("Error");
});
