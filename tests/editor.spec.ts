import { expect, test } from "./support/fixtures";
import { cronWorkflow } from "./support/manifests";

const FIXED = cronWorkflow(
  "report",
  'workflowMetadata: {annotations: {where: 🌍}}, schedules: ["0 9 * * 0"]',
);
const FAULTY = FIXED.replace("* 0", "* 7");

test("typing indents by two spaces", async ({ editor }) => {
  await editor.setText("");
  await editor.type("zero:\none: 1\n");
  await editor.press("Tab");
  expect(await editor.text()).toBe("zero:\n  one: 1\n    ");
});

test("a problem is underlined, and a click on it selects its text", async ({ editor }) => {
  await editor.setText(FAULTY);
  await expect(editor.errorUnderlines).toHaveCount(1);
  await editor.problems.getByRole("button").first().click();
  await editor.page.keyboard.type("0");
  await expect(editor.errorUnderlines).toHaveCount(0);
  expect(await editor.text()).toBe(FIXED);
});

test("a fix is offered as a code action", async ({ editor }) => {
  await editor.setText(FAULTY);
  await editor.problems.getByRole("button").first().click();
  await editor.press("ControlOrMeta+.");
  await expect(editor.page.locator(".action-widget").getByText(/0 9 \* \* 0/)).toBeVisible();
  await editor.page.keyboard.press("Enter");
  await expect(editor.problems).toHaveCount(0);
  expect(await editor.text()).toBe(FIXED);
});

test("a fix is one step to undo", async ({ editor }) => {
  await editor.setText(FAULTY);
  await editor.problems.getByRole("button", { name: /^Write/ }).click();
  await expect(editor.problems).toHaveCount(0);
  await editor.page.keyboard.press("ControlOrMeta+z");
  expect(await editor.text()).toBe(FAULTY);
});

test("Monaco's own worker starts when it is asked for", async ({ editor }) => {
  const started = editor.page.waitForEvent("worker", (worker) =>
    worker.url().includes("editor.worker"),
  );
  await editor.page.evaluate("void MonacoEnvironment.getWorker()");
  const worker = await started;
  await expect.poll(() => worker.evaluate(() => typeof self.onmessage)).toBe("function");
});

test("find, suggestions and the command palette are in the bundle", async ({ editor }) => {
  await editor.press("Control+Space");
  await expect(editor.page.locator(".suggest-widget")).toBeVisible();
  await editor.press("Escape");
  await editor.press("ControlOrMeta+f");
  await expect(editor.page.getByRole("textbox", { name: "Find", exact: true })).toBeFocused();
  await editor.press("F1");
  await editor.page.keyboard.type("fold all");
  await expect(editor.page.getByRole("option", { name: /^Fold All,/ })).toBeVisible();
});
