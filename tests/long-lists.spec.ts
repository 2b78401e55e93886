import type { Locator } from "@playwright/test";
import { expect, test } from "./support/fixtures";

const ROWS = 1_000;
/** A window's worth, with room to spare. */
const MOST_DRAWN = 120;

function each(line: (index: number) => string): string {
  return Array.from({ length: ROWS }, (_, index) => line(index)).join("\n");
}

function workflow(spec: string): string {
  return `apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: long}
spec:
  entrypoint: main
${spec}
`;
}

const CHAIN = workflow(`  templates:
    - {name: work, container: {image: alpine, command: [echo]}}
    - name: main
      dag:
        tasks:
${each((index) => `          - {name: t${index}, template: work, depends: "${index ? `t${index - 1}` : ""}"}`)}`);

/** Turns the wheel over a list until a row is in view, and checks that few are drawn. */
async function scrollTo(list: Locator, text: string, over = list) {
  await over.hover();
  await expect(async () => {
    await list.page().mouse.wheel(0, 100_000);
    await expect(list.getByText(text, { exact: true }).first()).toBeInViewport({ timeout: 1_000 });
  }).toPass();
  expect(await list.locator("> *").count()).toBeLessThan(MOST_DRAWN);
}

test("the nodes of a long run are drawn as they come into view", async ({ editor }) => {
  await editor.openFile("long.yaml", CHAIN);
  await editor.show("Pods");
  await expect(editor.node("t0")).toBeVisible();
  await expect(editor.node("t999")).toHaveCount(0);
  await scrollTo(editor.page.getByRole("list", { name: "Nodes" }), "t999");
  await editor.node("t999").click();
  await expect(editor.node("t999")).toHaveAttribute("aria-current", "true");

  // The rows that come in above must not take the focus from the one that has it.
  /* oxlint-disable no-await-in-loop -- One key follows another. */
  for (let row = 998; row > 930; row--) {
    await editor.page.keyboard.press("Shift+Tab");
    await expect(editor.node(`t${row}`)).toBeFocused();
  }
});

test("the nodes and the outline follow the cursor to a row that was not drawn", async ({
  editor,
}) => {
  await editor.page.setViewportSize({ width: 1600, height: 800 });
  await editor.reload();
  await editor.openFile("long.yaml", CHAIN);
  await editor.show("Pods");
  await expect(editor.node("t0")).toBeVisible();
  await editor.cursorAfter("name: t700");
  await expect(editor.node("t700")).toBeInViewport({ ratio: 1 });
  const outline = editor.page.getByRole("list", { name: "Outline" });
  await expect(outline.getByText("t700", { exact: true })).toBeInViewport();
  expect(await outline.getByRole("listitem").count()).toBeLessThan(MOST_DRAWN);

  await editor.show("Graph");
  await editor.show("Pods");
  await expect(editor.node("t700")).toBeInViewport({ ratio: 1 });
});

test("a large graph draws only the arrows in view", async ({ editor }) => {
  await editor.openFile("long.yaml", CHAIN);
  await expect(editor.box("t0")).toBeVisible();
  const arrows = async () =>
    ((await editor.graph.locator(".arrows path").first().getAttribute("d")) ?? "").split("M")
      .length - 1;
  expect(await arrows()).toBeGreaterThan(2);
  expect(await arrows()).toBeLessThan(MOST_DRAWN);
});

test("a long pod, and many parameters, can be read to the end", async ({ editor }) => {
  await editor.openFile(
    "long.yaml",
    workflow(`  arguments:
    parameters:
${each((index) => `      - {name: p${index}, value: v${index}}`)}
  templates:
    - name: main
      container:
        image: alpine
        command:
${each((index) => `          - word${index}`)}`),
  );
  await editor.show("Pods");
  await expect(editor.pod).toContainText("word0");
  await scrollTo(editor.pod, "word999", editor.page.getByRole("region", { name: "Selected node" }));
  await editor.show("Parameters");
  const parameters = editor.page.getByRole("table", { name: "Workflow parameters" });
  await scrollTo(parameters, "p999", editor.page.getByRole("tabpanel"));
  await editor.button("Submit").click();
  await expect(editor.dialog).toContainText("And 700 more parameters.");
});

test("every one of many problems can be reached", async ({ editor }) => {
  await editor.openFile(
    "long.yaml",
    workflow(`  templates:
    - name: main
      container: {image: alpine, command: [echo]}
${each((index) => `      stray${index}: true`)}`),
  );
  await expect(editor.status("Problem count")).toContainText("1000 errors");
  await scrollTo(editor.page.getByRole("list", { name: "Problems" }), "stray999");
});
