import { expect, test } from "./support/fixtures";
import { workflow } from "./support/manifests";

test("every problem is listed and underlined at once", async ({ editor }) => {
  await editor.setText(`kind: Workflow
metadata: {name: faulty}
spec:
  entrypoint: main
  templates:
    - name: main
      steps:
        - - {name: a, template: nowhere}
          - {name: b, template: say}
          - {name: c, template: fine}
    - name: say
      container: {image: "{{inputs.parameters.who}}"}
    - name: fine
      container: {image: alpine, command: [date], comand: [x]}
`);
  await expect(editor.problems).toHaveText([/nowhere/, /inputs\.parameters\.who/, /comand/]);
  await expect(editor.errorUnderlines).toHaveCount(3);
  // One broken template leaves the others previewed.
  await expect(editor.summary("Command")).toHaveText("date");
});

test("while the text is broken, the last good preview stays and is marked", async ({ editor }) => {
  await editor.setText(workflow("sound"));
  await expect(editor.status("Run")).toContainText("sound");
  await editor.type("broken: [a, b}");
  await expect(editor.status("Stale")).toBeVisible();
  await expect(editor.summary("Command")).toHaveText("date");
  await expect(editor.button("Submit")).toBeDisabled();

  await editor.setText(workflow("mended"));
  await expect(editor.status("Run")).toContainText("mended");
  await expect(editor.status("Stale")).toBeHidden();
});

test("the form has choices, descriptions and missing values, and is kept", async ({ editor }) => {
  await editor.replace("- name: folder", "- name: ticket\n        - name: folder");
  await editor.show("Parameters");
  const row = (name: string) => editor.page.getByRole("row").filter({ has: editor.field(name) });
  await expect(row("ticket")).toContainText("needs a value");
  await expect(row("stage")).toContainText("Which warehouse to read from.");
  await expect(editor.field("Inputs").getByRole("row", { name: /region/ })).toHaveText([
    "region{{item}}eu",
    "region{{item}}us",
  ]);

  await editor.field("stage").selectOption("production");
  await editor.field("ticket").pressSequentially("OPS-1");
  await expect(row("folder")).toContainText("s3://reports/production");
  await expect(row("ticket")).not.toContainText("needs a value");

  await editor.reload();
  await editor.show("Pods");
  await expect(editor.summary("Command")).toContainText("s3://reports/production/eu");
  await editor.show("Parameters");
  await expect(editor.field("ticket")).toHaveValue("OPS-1");
  await editor.button("Reset stage").click();
  await expect(row("folder")).toContainText("s3://reports/staging");
});

test("a field tells its origin and what it overrode, and leads to its line", async ({ editor }) => {
  await editor.openExample("Branches and retries");
  await editor.show("Pods");
  await editor.nodes.filter({ hasText: "Pod" }).filter({ hasText: "load" }).click();
  const limit = editor.pod.getByRole("button", { name: /memory: 512Mi patch · overrides/ });
  await limit.click();
  await expect(editor.field("How this value is made")).toContainText(/256Mi\s*overrides template/);
  await editor.press("ControlOrMeta+c");
  expect(await editor.page.evaluate(() => navigator.clipboard.readText())).toContain(
    "asInt(retries)",
  );
});

test("Argo's plumbing is folded away until it is asked for", async ({ editor }) => {
  await expect(editor.pod).toContainText("image: python:3.13-slim");
  await expect(editor.pod).not.toContainText("argoexec");
  await editor.field("Show Argo's own plumbing").check();
  await expect(editor.pod).toContainText(/kind: Pod.*ARGO_TEMPLATE.*emissary/s);
});

test("assumptions fan a loop out, settle branches and bring retries, and are kept", async ({
  editor,
}) => {
  await editor.openExample("Branches and retries");
  await editor.show("Pods");
  await expect(editor.nodes.filter({ hasText: "stands for each item" }).first()).toBeVisible();
  await editor.node("list").click();
  await editor.field("Result").pressSequentially('["a", "b"]');
  await expect(editor.node("load(1:b)")).toBeVisible();

  await editor.node("load(0:a)").click();
  await editor.field("Outcome").selectOption("Fails");
  await expect(editor.status("Run")).toContainText("fails");
  await editor.node("load(0:a)(2)").click();
  await expect(editor.summary("Resources")).toContainText("memory 1536Mi");

  await editor.reload();
  await editor.nodes.last().click();
  await expect(editor.summary("Command")).toContainText("is Failed");
  await editor.button("Clear 2 assumptions").click();
  await expect(editor.summary("Command")).toContainText("is Succeeded");
});

test("a library is previewed from any template, with its inputs in the form", async ({
  editor,
}) => {
  await editor.setText(`kind: WorkflowTemplate
metadata: {name: library}
spec:
  templates:
    - name: call
      inputs: {parameters: [{name: host}]}
      http: {url: "https://{{inputs.parameters.host}}/ping"}
    - name: make
      resource: {action: create, manifest: "kind: Job\\nmetadata: {name: '{{workflow.name}}'}"}
`);
  await expect(editor.summary("Request")).toHaveText("GET https://inputs.parameters.host/ping");
  await expect(editor.summary("Request").locator("mark")).toHaveText("inputs.parameters.host");
  await editor.show("Parameters");
  await editor.field("host").fill("example.com");
  await editor.show("Pods");
  await expect(editor.summary("Request")).toHaveText("GET https://example.com/ping");

  await editor.show("Parameters");
  await editor.page.getByRole("combobox", { name: "Entrypoint" }).selectOption("make");
  await editor.show("Pods");
  await expect(editor.summary("Manifest")).toContainText("name: 'library-");
  await expect(editor.problems).toHaveCount(0);
});

test("the version follows the server until it is set", async ({ editor }) => {
  const server = /Argo v(\S+)/.exec(
    await editor.status("Connection").filter({ hasText: "Argo v" }).innerText(),
  )?.[1];
  await editor.field("Show Argo's own plumbing").check();
  await expect(editor.pod).toContainText(`argoexec:v${server}`);
  await editor.configure(() =>
    editor.page.getByRole("combobox", { name: "Argo version" }).selectOption("3.7.18"),
  );
  await expect(editor.pod).toContainText("argoexec:v3.7.18");
});

test("a workflow beside a document that never parsed keeps a fresh preview", async ({ editor }) => {
  await editor.openFile("two.yaml", `${workflow("sound")}---\nkind: [Workflow\n`);
  await expect(editor.summary("Command")).toHaveText("date");
  await editor.replace("date", "uptime");
  await expect(editor.summary("Command")).toHaveText("uptime");
  await editor.replace("uptime]", "uptime");
  await expect(editor.status("Stale")).toBeVisible();
});

test("a pod shows what is assumed of its group, and can be excepted", async ({ editor }) => {
  await editor.show("Pods");
  await editor.node("[0]").click();
  await expect(editor.page.getByText("Assume that every pod in it")).toBeVisible();
  await editor.field("Outcome").selectOption("Fails");
  await expect(editor.node("export(1:us)")).toHaveAttribute("data-phase", "Failed");
  await editor.node("export(1:us)").click();
  await expect(editor.page.getByText("Assume that it")).toBeVisible();
  await expect(editor.field("Outcome")).toHaveValue("Fails");
  await editor.field("Outcome").selectOption("Succeeds");
  await expect(editor.node("export(1:us)")).toHaveAttribute("data-phase", "Succeeded");
  await expect(editor.node("export(0:eu)")).toHaveAttribute("data-phase", "Failed");
});
