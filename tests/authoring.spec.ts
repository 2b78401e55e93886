import type { EditorPage } from "./support/editor-page";
import { expect, test } from "./support/fixtures";

const TEXT = `apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: greet}
spec:
  schedules: ["@daily"]
  timezone: Europe/Paris
  workflowSpec:
    entrypoint: main
    arguments: {parameters: [{name: who, value: world}]}
    volumes: [{name: scratch, emptyDir: {}}]
    templates:
      - name: main
        dag:
          tasks:
            - name: first
              template: wait
            - name: second
              depends: first
              template: say
              arguments: {parameters: [{name: text, value: "hello {{workflow.parameters.who}}"}]}
      - {name: wait, suspend: {}}
      - name: say
        inputs: {parameters: [{name: text}]}
        priorityClassName: batch
        podSpecPatch: |
          hostname: box
        script:
          image: alpine
          imagePullPolicy: Always
          volumeMounts: [{name: scratch, mountPath: /tmp}]
          command: [sh]
          source: |
            echo {{= upper(inputs.parameters.text) }} on {{pod.name}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: batch}, value: 5}
`;

async function accept(editor: EditorPage, label: string): Promise<void> {
  await editor.suggestions.getByText(label, { exact: true }).first().click();
}

async function showHover(editor: EditorPage, after: string): Promise<void> {
  await editor.cursorAfter(after);
  await editor.press("ControlOrMeta+k");
  await editor.page.keyboard.press("ControlOrMeta+i");
}

// Each case half-types a place of the text again, and takes the suggestion that restores it.
for (const [what, whole, typed, label] of [
  ["a field", "entrypoint: ", "entryp", "entrypoint"],
  ["a field of Kubernetes", "imagePullPolicy: ", "imagePu", "imagePullPolicy"],
  ["a field in a patch", "hostname: ", "hostn", "hostname"],
  ["an enum's value", "Always", "Al", "Always"],
  ["a template", "entrypoint: main", "entrypoint: ma", "main"],
  ["a task", "depends: first", "depends: fi", "first"],
  ["a volume", "scratch, mountPath", "scr", "scratch"],
  ["a class", "priorityClassName: batch", "priorityClassName: ba", "batch"],
  ["a variable", "pod.name", "pod.n", "pod.name"],
  ["a time zone", "Europe/Paris", "Europe/Par", "Europe/Paris"],
] as const) {
  test(`${what} is completed`, async ({ editor }) => {
    const rest = whole.endsWith(" ") ? "" : whole.slice(whole.indexOf(label) + label.length);
    const value = whole.endsWith(" ") ? new RegExp(`${whole}(\\w+)`).exec(TEXT)?.[1] : "";
    await editor.setText(TEXT.replace(whole + value, `§${rest}`));
    await editor.select("§");
    await editor.type(typed);
    await accept(editor, label);
    await editor.type(value ?? "");
    await editor.press("Escape");
    expect(await editor.text()).toBe(TEXT);
  });
}

test("Enter after a whole word starts a line, under the key of a list's item", async ({
  editor,
}) => {
  await editor.setText(TEXT.replace("- name: first\n              template: wait", "§"));
  await editor.select("§");
  await editor.type("- template: wait");
  await expect(editor.suggestions).toHaveText(["wait"]);
  await editor.type("\nname: first");
  expect(await editor.text()).toContain("- template: wait\n              name: first\n");
});

test("a function is completed with its signature", async ({ editor }) => {
  await editor.setText(TEXT);
  await editor.select("upper(inputs.parameters.text)");
  await editor.type("sprig.trimS");
  await accept(editor, "sprig.trimSuffix");
  expect(await editor.text()).toContain("{{= sprig.trimSuffix(");
});

test("calling a template fills in its required arguments", async ({ editor }) => {
  await editor.setText(TEXT.replace("template: wait", "template: §"));
  await editor.select("§");
  await editor.type("sa");
  await accept(editor, "say");
  await editor.type("typed");
  await editor.press("Escape");
  await editor.box("first").getByRole("button").click();
  await expect(editor.summary("Script")).toContainText("echo TYPED on");
  await expect(editor.problems).toHaveCount(0);
});

test("a snippet makes a whole workflow of an empty file", async ({ editor }) => {
  await editor.setText("");
  await editor.type("Workf");
  await accept(editor, "Workflow");
  await expect(editor.status("Run")).toContainText("1 pod");
  await expect(editor.problems).toHaveCount(0);
});

test("a hover tells what a field means", async ({ editor }) => {
  await editor.setText(TEXT);
  await showHover(editor, "imagePull");
  await expect(editor.hover).toContainText(/imagePullPolicy.*Image pull policy/s);
  await editor.press("Escape");
  await showHover(editor, "entrypo");
  await expect(editor.hover).toContainText("starting point");
});

test("a hover tells a tag's value and its origin, as text", async ({ editor }) => {
  const markup = "<b>x</b> ``` ![a](/b.png) [c](https://example.com)";
  await editor.setText(TEXT.replace("value: world", `value: "${markup}"`));
  await showHover(editor, "{{workflow.param");
  await expect(editor.hover).toContainText(markup);
  await expect(editor.hover).toContainText("From: workflow, nightly-report.yaml line 9");
  await expect(editor.hover.locator("a, b, img")).toHaveCount(0);
});

test("each tag is coloured and followed by its value, in scripts too", async ({ editor }) => {
  const [hints, page] = [editor.page.locator(".inlay"), editor.page];
  await editor.setText(TEXT.replace(" on {{pod.name}}", " {{workflow.uid}}"));
  await expect(hints).toHaveText(["world", /HELLO.WORLD/, "unknown"]);
  await expect(page.locator(".tag-function")).toHaveText("upper");
  await expect(page.locator(".tag-variable").first()).toHaveText("workflow.parameters.who");

  await editor.replace("value: world", "value: moon");
  await expect(hints.first()).toHaveText("moon");
  await editor.type(": [");
  await expect(hints.first()).toHaveCSS("text-decoration-line", "line-through");
  await editor.command("Show or hide resolved values");
  await expect(hints).toHaveCount(0);
});

test("definitions and references lead across files", async ({ editor }) => {
  await editor.openExample("Shared templates");
  await editor.cursorAfter(
    "name: orders\n              templateRef: {name: warehouse, template: qu",
  );
  await editor.press("F12");
  await expect(editor.page.locator(".tabs .active")).toHaveText("shared-library.yaml");
  await editor.press("ControlOrMeta+d");
  expect(await editor.selection()).toBe("query");

  await editor.press("Shift+F12");
  const references = editor.page.locator(".reference-zone-widget");
  await expect(references).toContainText("References (3)");
  await expect(references.locator(".reference-file")).toHaveText([
    /shared-caller/,
    /shared-library/,
  ]);
});

test("a template and its parameter are renamed in every file", async ({ editor }) => {
  await editor.openExample("Shared templates");
  await editor.button("shared-library.yaml").click();
  await editor.rename("name: que", "count");
  await editor.rename("name: da", "window");
  expect(await editor.text()).toContain("'{{inputs.parameters.window}} days'");
  await editor.button("shared-caller.yaml").click();
  const caller = await editor.text();
  expect(caller.match(/template: count\}/g)).toHaveLength(2);
  expect(caller).toContain('{name: window, value: "28"}');
  await expect(editor.problems).toHaveCount(0);
});

test("a step and a task are renamed, and a clash is refused", async ({ editor }) => {
  await editor.rename("- - name: cou", "tally");
  expect(await editor.text()).toContain("{{steps.tally.outputs.result}} > 0");

  await editor.setText(TEXT);
  await editor.askToRename("name: fir", "second");
  await expect(editor.notice).toContainText("already in use");
  await editor.rename("name: fir", "start");
  expect(await editor.text()).toBe(TEXT.replaceAll("first", "start"));
});

test("the outline lists what a file declares, and leads there", async ({ editor }) => {
  await editor.setText(TEXT);
  await editor.press("ControlOrMeta+Shift+o");
  await expect(editor.page.getByRole("option", { name: /^second/ })).toBeVisible();
  await editor.page.keyboard.press("Escape");

  await editor.page.keyboard.press("ControlOrMeta+b");
  await editor.field("Outline").getByRole("button", { name: /^say/ }).click();
  await expect(editor.summary("Image")).toHaveText("alpine");
  expect(await editor.selection()).toBe("say");
});

test("an expression is tried in the selected node's scope", async ({ editor }) => {
  const [box, value] = [editor.field("Try an expression"), editor.field("Value of the expression")];
  await editor.box("export(1:us)").getByRole("button").click();
  await box.fill("upper(inputs.parameters.region)");
  await expect(value).toHaveText("US");
  await editor.box("export(0:eu)").getByRole("button").click();
  await expect(value).toHaveText("EU");

  await box.fill("{{item}} in {{workflow.uid}}");
  await expect(value).toHaveText("item is not defined here");
  await editor.field("Scope").selectOption("in its step or task");
  await expect(value).toHaveText("eu in workflow.uid");
  await expect(value.locator("mark")).toHaveText("workflow.uid");
  await editor.button("Variables").click();
  await expect(editor.field("Variables in scope")).toContainText(
    "workflow.parameters.stagestaging",
  );
});

test("tags far down a long file get their values as they come into view", async ({ editor }) => {
  await editor.setText(TEXT.replace("spec:", `${"# padding\n".repeat(500)}spec:`));
  await editor.press("ControlOrMeta+Home");
  await editor.reload();
  await editor.press("ControlOrMeta+End");
  await expect(editor.page.locator(".inlay").first()).toHaveText("world");
});
