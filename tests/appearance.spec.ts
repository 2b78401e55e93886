import { AxeBuilder } from "@axe-core/playwright";
import type { EditorPage } from "./support/editor-page";
import { expect, test } from "./support/fixtures";

test("the theme follows the system's until one is chosen", async ({ editor }) => {
  const [monaco, body] = [
    editor.page.locator(".monaco-editor[role=code]"),
    editor.page.locator("body"),
  ];
  await expect(monaco).toContainClass("vs");
  await editor.page.emulateMedia({ colorScheme: "dark" });
  await expect(monaco).toContainClass("vs-dark");
  await expect(body).toHaveCSS("background-color", "rgb(22, 24, 29)");

  await editor.command("Theme: light");
  await editor.reload();
  await expect(monaco).toContainClass("vs");
  await expect(body).toHaveCSS("background-color", "rgb(254, 254, 254)");
});

test("panes are resized by pointer and by keyboard, and stay so", async ({ editor }) => {
  const [splitter, { mouse }] = [editor.field("Size of the text"), editor.page];
  const place = async () => Math.floor((await splitter.boundingBox())?.x ?? 0);
  await mouse.move(await place(), 300);
  await mouse.down();
  await mouse.move(400, 300, { steps: 4 });
  await mouse.up();
  await expect.poll(place).toBeLessThan(403);
  const dragged = await place();
  await splitter.press("ArrowRight");
  await expect.poll(place).toBeGreaterThan(dragged + 20);
  const moved = await place();
  await editor.reload();
  await expect.poll(place).toBe(moved);
});

test("the palette and the shortcuts work outside the text", async ({ editor }) => {
  await editor.show("Pods");
  await editor.command("View: Schedule");
  await expect(editor.field("Next fires")).toBeVisible();
  await editor.page.keyboard.press("ControlOrMeta+Alt+w");
  await expect(editor.page.getByText("No file is open")).toBeVisible();
  await editor.command("New from an example…");
  await expect(editor.field("Examples")).toBeVisible();
  await editor.page.keyboard.press("Escape");
  await editor.page.keyboard.press("ControlOrMeta+Enter");
  await expect(editor.dialog).toContainText("Submit this CronWorkflow");
});

async function seriousViolations(editor: EditorPage): Promise<string[]> {
  // The page has no frames, so axe needs no second page in which to join their results.
  const axe = new AxeBuilder({ page: editor.page }).setLegacyMode();
  const { violations } = await axe.options({ resultTypes: ["violations"] }).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no serious violation in the ${colorScheme} theme`, async ({ editor }) => {
    test.slow();
    const check = async (ready: ReturnType<EditorPage["field"]>) => {
      await expect(ready).toBeVisible();
      expect(await seriousViolations(editor)).toEqual([]);
    };
    await editor.page.emulateMedia({ colorScheme });
    await editor.button("Show or hide the sidebar").click();
    await editor.replace(
      "python:3.13-slim\n          command: [python, e",
      "a\n          comand: [e",
    );
    await check(editor.problems.first());
    await editor.show("Parameters");
    await check(editor.field("stage"));
    await editor.show("Pods");
    await check(editor.nodes.first());
    await editor.show("Schedule");
    await check(editor.field("Calendar"));
    await editor.show("Changes");
    await check(editor.status("Summary of changes"));
    await editor.openExample("Release pipeline");
    await check(editor.box("approve"));
    await editor.button("New").click();
    await check(editor.field("Examples"));
    await editor.button("Share").click();
    await check(editor.field("Link"));
    await editor.button("Settings").click();
    await check(editor.field("Namespace"));
    await check(await editor.connection());
    await editor.browse("ClusterWorkflowTemplates");
    await check(editor.status("Page"));
    await editor.button("Close").click();
    await editor.button("Submit").click();
    await check(editor.dialog.getByText("has passed"));
  });
}
