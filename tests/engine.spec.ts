import { engineOf, holdEngine, isEngine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { cronWorkflow, workflow } from "./support/manifests";
import { appMemory } from "./support/memory";

test("each later preview sets a mark", async ({ editor }) => {
  await editor.setText("a: 1");
  await expect.poll(() => editor.markCount("preview")).toBeGreaterThan(0);
  expect(await editor.markCount("first-preview")).toBe(1);
});

test("one analysis is in flight, and the latest edit wins", async ({ editor }) => {
  await expect(editor.status("Connection")).toHaveText(/Argo v/);
  // A clock that is set causes no analyses of its own.
  await editor.configure(() => editor.field("Clock (UTC)").fill("2027-01-15T12:00"));
  await editor.setText(workflow("first"));
  await expect(editor.status("Run")).toContainText("first");
  const engine = await holdEngine(editor.page);
  await editor.replace("first", "x");
  await editor.type("abcdef");
  await engine.release();
  await expect(editor.status("Run")).toContainText("abcdef");

  // A message starts with the number of its variant, and `Analyze` is the first.
  expect((await engine.firstBytes()).filter((variant) => variant === 0)).toHaveLength(2);
});

test("a fix applies during an analysis, unless the text has changed", async ({ editor }) => {
  const faulty = cronWorkflow("report", `schedules: ["0 9 * * 7"]`);
  const fixed = faulty.replace("* 7", "* 0");
  const fix = editor.problems.getByRole("button", { name: /^Write/ });
  await editor.setText(faulty);
  await expect(fix).toBeVisible();
  await holdEngine(editor.page);
  await editor.configure(() => editor.field("Clock (UTC)").fill("2027-01-15T12:00"));
  await fix.click();
  expect(await editor.text()).toBe(fixed);

  await editor.setText(`# Moved down.\n${faulty}`);
  await fix.click();
  expect(await editor.text()).toBe(`# Moved down.\n${faulty}`);
});

test("a crashed worker is replaced, and the text is untouched", async ({
  editor,
  expectedFaults,
}) => {
  expectedFaults.push(/provoked/);
  await editor.setText(workflow("before"));
  const replacement = editor.page.waitForEvent("worker", isEngine);
  await engineOf(editor.page).evaluate(
    () => void setTimeout(reportError, 0, new Error("provoked")),
  );
  await replacement;
  await editor.replace("before", "after");
  await expect(editor.status("Run")).toContainText("after");
  expect(await editor.text()).toBe(workflow("after"));
});

test("a killed worker is replaced once it fails to answer", async ({ blank, foresail }) => {
  await blank.openPaused(foresail.url);
  const worker = engineOf(blank.page);
  const killed = worker.waitForEvent("close");
  // It may be gone before it has answered.
  await worker.evaluate(() => void setTimeout(() => self.close())).catch(() => {});
  await killed;

  await blank.setText(workflow("again"));
  await blank.page.clock.fastForward("01:00");
  await expect(blank.status("Run")).toContainText("again");
  await expect(blank.status("Engine")).toHaveText(/ready/);
});

test("an engine that cannot load fails, and the next edit tries again", async ({
  blank,
  context,
  foresail,
  expectedFaults,
}) => {
  expectedFaults.push(/fetch|ERR_FAILED/);
  await context.route(/engine-\w+\.wasm/, (route) => route.abort());
  await blank.page.goto(foresail.url);
  await expect(blank.status("Engine")).toHaveText(/could not be loaded/);
  await context.unrouteAll();
  await blank.setText(workflow("again"));
  await expect(blank.status("Run")).toContainText("again");
});

test("a page whose engine a new release has replaced advises a reload", async ({
  blank,
  context,
  foresail,
  expectedFaults,
}) => {
  expectedFaults.push(/404/);
  await context.route(/engine-\w+\.js$/, (route) => route.fulfill({ status: 404 }));
  await blank.page.goto(foresail.url);
  await expect(blank.status("Engine")).toHaveText(/reload the page/);
});

test("a worker that never loads is replaced", async ({ blank, context, foresail }) => {
  const silent = { body: "", contentType: "text/javascript" };
  await context.route(/engine-\w+\.js$/, (route) => route.fulfill(silent), { times: 1 });
  await blank.page.clock.install();
  await blank.page.goto(foresail.url);
  await expect(blank.textbox).toBeAttached();
  await expect(blank.status("Engine")).toHaveText(/loading/);
  await blank.page.clock.fastForward("02:30");
  await expect(blank.status("Run")).toBeVisible();
});

test("the worker follows a recursion as deep as Argo does", async ({ editor }) => {
  await editor.setText(`kind: Workflow
metadata: {name: endless}
spec:
  entrypoint: main
  templates:
    - name: main
      retryStrategy: {limit: 0}
      dag: {tasks: [{name: again, template: main, withItems: [1]}]}
`);
  await expect(editor.problems.first()).toContainText("100");
  await expect(editor.status("Engine")).toHaveText(/ready/);
});

test("edits leave nothing behind in the page's memory", async ({ editor }) => {
  const items = Array.from({ length: 100 }, (_, index) => `"${index}-{{inputs.parameters.word}}"`);
  await editor.setText(`kind: Workflow
metadata: {name: steady}
spec:
  entrypoint: main
  templates:
    - name: main
      inputs: {parameters: [{name: word, value: typed}]}
      container: {image: alpine, command: [${items.join(", ")}]}
`);
  await editor.cursorAfter("value: typed");
  const afterEdits = async (pairs: number) => {
    /* oxlint-disable no-await-in-loop -- Each edit is to be drawn. */
    for (let pair = 0; pair < pairs; pair++) {
      await editor.page.keyboard.press("x");
      await expect(editor.pod).toContainText("99-typedx");
      await editor.page.keyboard.press("Backspace");
      await expect(editor.pod).not.toContainText("99-typedx");
    }
    return appMemory(editor.page);
  };
  const settled = await afterEdits(5);
  // One subscriber left for each line of the pod would come to over a megabyte.
  expect((await afterEdits(30)) - settled).toBeLessThanOrEqual(256 << 10);
});
