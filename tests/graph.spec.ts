import type { Locator } from "@playwright/test";
import { holdEngine } from "./support/engine";
import { expect, test } from "./support/fixtures";

/** Where a box is drawn, once it has come to rest. */
async function placeOf(box: Locator) {
  await box.evaluate((element) =>
    Promise.all(element.getAnimations().map(({ finished }) => finished)),
  );
  return (await box.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
}

test("loops fan out, and what may run is dashed", async ({ editor }) => {
  await expect(editor.graph.locator(".label")).toHaveText([
    "main",
    "export",
    "export(0:eu)",
    "export(1:us)",
    "count",
    "notify",
  ]);
  await expect(editor.box("notify")).toHaveCSS("border-top-style", "dashed");
  await expect(editor.box("notify")).toContainText("may run");
  await expect(editor.box("count")).toHaveCSS("border-top-style", "solid");
  expect((await placeOf(editor.box("count"))).y).toBeLessThan(
    (await placeOf(editor.box("notify"))).y,
  );
});

test("skipped and omitted branches give their reason, and follow the parameters", async ({
  editor,
}) => {
  await editor.openExample("Release pipeline");
  await expect(editor.box("approve")).toContainText("beta == stable is false");
  await expect(editor.box("approve")).toHaveAttribute("data-phase", "Skipped");
  await editor.box("approve").click();
  await expect(editor.page.getByLabel("Selected node").locator("header .hint")).toHaveText(
    "Skipped",
  );
  await editor.show("Parameters");
  await editor.field("channel").selectOption("stable");
  await editor.show("Graph");
  await expect(editor.box("approve")).toHaveAttribute("data-phase", "Succeeded");

  await editor.openExample("Branches and retries");
  await expect(editor.box("alert")).toContainText("its dependencies do not end as depends demands");
});

test("retries, hooks and exit handlers are drawn", async ({ editor }) => {
  await editor.openExample("Release pipeline");
  await expect(editor.box("onExit")).toContainClass("hook");
  await expect(editor.box("publish").getByRole("img", { name: "retry limit 3" })).toBeVisible();
  await editor.box("publish").getByRole("button").press("Enter");
  await editor.field("Outcome").selectOption("Fails");
  await expect(editor.box("publish(1)")).toHaveAttribute("data-phase", "Succeeded");
  await editor.box("publish").getByRole("button").first().press("Enter");
  await editor.field("Outcome").selectOption("Fails");
  await expect(editor.box("publish(3)")).toHaveAttribute("data-phase", "Failed");
  await expect(editor.box("hooks.failure")).toContainClass("hook");
});

test("nothing can be assumed of the last node while the next is on its way", async ({ editor }) => {
  await editor.openExample("Release pipeline");
  await expect(editor.box("publish")).toBeVisible();
  await expect(editor.field("Outcome")).toBeEnabled();
  const engine = await holdEngine(editor.page);
  await editor.box("publish").getByRole("button").press("Enter");
  await expect(editor.field("Outcome")).toBeDisabled();
  await engine.release();
  await expect(editor.field("Outcome")).toBeEnabled();
});

test("recursion, a template out of reach and a dependency listed later are drawn", async ({
  editor,
}) => {
  await editor.openExample("Polling");
  await expect(editor.box("again")).toContainText("calls itself again");
  await editor.setText(`kind: Workflow
metadata: {name: far}
spec:
  entrypoint: main
  templates:
    - name: main
      dag:
        tasks:
          - {name: late, depends: early, templateRef: {name: library, template: away}}
          - {name: early, template: wait}
    - {name: wait, suspend: {}}
`);
  await expect(editor.box("late")).toContainText("library/away: not previewed");
  expect((await placeOf(editor.box("early"))).y).toBeLessThan(
    (await placeOf(editor.box("late"))).y,
  );
});

test("a large loop starts folded, and a search unfolds it", async ({ editor }) => {
  await editor.openExample("Map and reduce");
  await expect(editor.box("map")).toContainText("loop of 24");
  await editor.field("Find a node").fill("(23:");
  await expect(editor.status("Nodes found")).toHaveText("1 found");
  await expect(editor.box("map")).toContainClass("found");
  await editor.field("Find a node").press("Enter");
  await expect(editor.box("map(23:23)")).toBeInViewport({ ratio: 0.9 });
  await expect(editor.summary("Command")).toContainText("part-23");

  await editor.button("Fold main").press("Enter");
  await expect(editor.graph.locator(".box")).toHaveCount(1);
});

test("the graph pans, zooms and fits", async ({ editor }) => {
  const [box, { mouse }] = [editor.box("count"), editor.page];
  await expect(box).toBeVisible();
  await editor.button("Fit the graph").click();
  const fitted = await placeOf(box);
  await mouse.move(fitted.x + 20, fitted.y + 20);
  await mouse.down();
  await mouse.move(fitted.x + 80, fitted.y - 10, { steps: 3 });
  await mouse.up();
  await expect.poll(async () => Math.round((await placeOf(box)).x - fitted.x)).toBe(60);
  await expect(box.getByRole("button")).toHaveAttribute("aria-current", "false");

  await editor.button("Zoom in").click();
  await expect.poll(async () => (await placeOf(box)).width).toBeCloseTo(fitted.width * 1.25, 0);
  await editor.button("Fit the graph").click();
  await expect.poll(() => placeOf(box)).toEqual(fitted);
});

test("the cursor selects the node, and the node its text", async ({ editor }) => {
  await editor.cursorAfter("template: notify");
  await expect(editor.box("notify").getByRole("button")).toHaveAttribute("aria-current", "true");
  await expect(editor.field("Inputs")).toContainText("rows");
  await expect(editor.pod).toContainText("image: alpine:3.21");
  await editor.cursorAfter("import random");
  await expect(editor.box("count").getByRole("button")).toHaveAttribute("aria-current", "true");

  await editor.box("export(1:us)").getByRole("button").click();
  await expect(editor.summary("Command")).toContainText("staging/us");
  expect(await editor.selection()).toBe("export");
});

test("nothing moves while a name is typed, or while the text is broken", async ({ editor }) => {
  await editor.cursorAfter("- - name: notify");
  await expect(editor.box("notify").getByRole("button")).toHaveAttribute("aria-current", "true");
  const before = await placeOf(editor.box("notify"));
  await editor.type("-the-whole-team");
  expect(await placeOf(editor.box("notify-the-whole-team"))).toEqual(before);
  const pane = await editor.graph.boundingBox();
  await editor.type(": [");
  await expect(editor.status("Stale")).toBeVisible();
  expect(await editor.graph.boundingBox()).toEqual(pane);
  expect(await placeOf(editor.box("notify-the-whole-team"))).toEqual(before);
});

test("a half-typed expression breaks the graph only once the typing pauses", async ({
  blank,
  foresail,
  expectedFaults,
}) => {
  // Monaco times each key with performance marks, which the stand-in clock swallows.
  expectedFaults.push(/reading 'duration'/);
  await blank.open(foresail.url);
  await blank.cursorAfter('value: "{{item}}');
  await expect(blank.box("export(1:us)")).toBeVisible();
  await blank.page.clock.install();
  await blank.page.clock.pauseAt(Date.now() + 10_000);
  await blank.page.keyboard.type("{{= sprig.");
  await expect(blank.problems).toHaveCount(1);
  await expect(blank.button("Submit")).toBeDisabled();
  await expect(blank.box("export(1:us)")).toBeVisible();
  await blank.page.clock.resume();
  await expect(blank.status("Run")).toContainText(/fails|ends in an error/);
});

test("a template that the run never reaches is previewed by itself", async ({ editor }) => {
  await editor.openExample("Shared templates");
  await editor.button("shared-library.yaml").click();
  await editor.cursorAfter("SELECT count");
  await expect(editor.summary("Script")).toContainText("FROM signups");

  await editor.cursorAfter("vacuumdb");
  await expect(editor.status("Template by itself")).toContainText("vacuum");
  await expect(editor.summary("Command").locator("mark")).toHaveText("inputs.parameters.table");
  await editor
    .field("Inputs of the template")
    .getByLabel("table", { exact: true })
    .pressSequentially("logs");
  await expect(editor.summary("Command")).toHaveText("vacuumdb --analyze --table=logs");
  await editor.button("Back to the run").click();
  await expect(editor.box("send")).toBeAttached();
});

test("a library shows the template under the cursor", async ({ editor }) => {
  await editor.setText(`kind: WorkflowTemplate
metadata: {name: library}
spec:
  templates:
    - {name: all, steps: [[{name: a, template: one, arguments: {parameters: [{name: host, value: given}]}}]]}
    - name: one
      inputs: {parameters: [{name: host}]}
      http: {url: "https://{{inputs.parameters.host}}/ping"}
`);
  await editor.cursorAfter("/ping");
  await expect(editor.graph.locator(".label")).toHaveText(["one"]);
  await editor.field("Inputs of the template").getByLabel("host", { exact: true }).fill("typed");
  await expect(editor.summary("Request")).toHaveText("GET https://typed/ping");
  await editor.cursorAfter("name: a,");
  await expect(editor.summary("Request")).toHaveText("GET https://given/ping");
});

test("a DAG of a thousand tasks is drawn only where it is in view", async ({ editor }) => {
  const dependent = Array.from(
    { length: 999 },
    (_, i) => `{name: t${i + 1}, template: wait, depends: t${i} && t${i >> 1}}`,
  );
  const tasks = ["{name: t0, template: wait}", ...dependent].join(",\n    ");
  await editor.setText(
    `kind: Workflow\nmetadata: {name: large}\nspec: {entrypoint: main, templates: [{name: wait, suspend: {}},\n  {name: main, dag: {tasks: [\n    ${tasks}]}}]}`,
  );
  await expect(editor.box("t1")).toBeInViewport();
  expect(await editor.graph.locator(".box").count()).toBeLessThan(50);
  await editor.field("Find a node").fill("t999");
  await editor.field("Find a node").press("Enter");
  await expect(editor.box("t999")).toBeInViewport();
  const [found, search] = [
    await placeOf(editor.box("t999")),
    await placeOf(editor.field("Find a node")),
  ];
  expect(found.y + found.height).toBeLessThan(search.y);
});

test("in plain rows, long arrows pass beside the boxes", async ({ editor }) => {
  const dependent = Array.from(
    { length: 40 },
    (_, i) => `{name: t${i + 1}, template: wait, depends: t${i} && t0}`,
  );
  await editor.setText(
    `kind: Workflow\nmetadata: {name: long}\nspec: {entrypoint: main, templates: [{name: wait, suspend: {}},\n  {name: main, dag: {tasks: [{name: t0, template: wait}, ${dependent.join()}]}}]}`,
  );
  await expect(editor.box("t40")).toBeAttached();
  const { x, y, width, height } = await placeOf(editor.box("t2"));
  const crossings = await editor.graph
    .locator(".arrows path")
    .first()
    .evaluate(
      (path: SVGPathElement, [left, right, middle]) => {
        const places = [];
        for (let across = left - 100; across < right; across += 0.5) {
          const point = new DOMPoint(across, middle).matrixTransform(
            path.getScreenCTM()?.inverse(),
          );
          if (path.isPointInStroke(point)) places.push(across < left ? "beside" : "through");
        }
        return [...new Set(places)];
      },
      [x, x + width, y + height / 2] as const,
    );
  expect(crossings).toEqual(["beside"]);
});

test("a long label keeps its item or its last words in view", async ({ editor }) => {
  const name = "compute-rolling-features-for-orders";
  await editor.setText(
    `kind: Workflow\nmetadata: {name: long}\nspec: {entrypoint: main, templates: [{name: wait, suspend: {}},\n  {name: main, steps: [[{name: ${name}, template: wait, withItems: [eu]}, {name: ${name}-weekly, template: wait}]]}]}`,
  );
  await expect(editor.box(`${name}(0:eu)`).getByText("(0:eu)")).toBeInViewport({ ratio: 1 });
  const box = editor.box(`${name}-weekly`);
  const [outer, tail] = [await placeOf(box), await placeOf(box.getByText("-orders-weekly"))];
  expect(tail.x + tail.width).toBeLessThan(outer.x + outer.width);
});
