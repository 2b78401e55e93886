import { chmod, rm, stat, writeFile } from "node:fs/promises";
import { EditorPage } from "./support/editor-page";
import { test as base, expect } from "./support/fixtures";
import { Checkout } from "./support/folder";
import { workflow } from "./support/manifests";
import { serve } from "./support/serve";

const ETL = "templates/etl.yaml";

const test = base.extend<{ checkout: Checkout }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads the dependencies from it.
  checkout: async ({}, use) => {
    const checkout = await Checkout.create();
    await use(checkout);
    await checkout.remove();
  },

  editor: async ({ blank, checkout }, use) => {
    const served = await serve({ ARGO_SERVER: "" }, [checkout.root]);
    await blank.open(served.url);
    await use(blank);
    await blank.page.close();
    await served.stop();
  },
});

async function openFile(editor: EditorPage, name: string): Promise<void> {
  await editor.files.getByText(name, { exact: true }).last().click();
  await expect(editor.textbox).toBeFocused();
}

test("the tree counts problems, and finds files by resource", async ({ editor, checkout }) => {
  await expect(editor.status("Problem count")).toHaveText("None");
  await checkout.edit("teams/search/reindex.yaml", (text) =>
    text.replace("template: load", "template: gone"),
  );
  const row = (name: string) => editor.files.getByRole("button", { name: new RegExp(`^${name}`) });
  await expect(row("reindex.yaml")).toHaveAccessibleName("reindex.yaml 1 error");
  await editor.button("Show 1 in other files").click();
  await expect(editor.problems).toHaveText([/gone.*reindex.yaml/]);
  await row("teams").click();
  await expect(row("reindex.yaml")).toBeHidden();
  await expect(row("teams")).toHaveAccessibleName("teams 1 error");

  await editor.field("Find a file or resource").fill("ClusterWorkflowTemplate/not");
  await expect(editor.files.getByRole("button")).toHaveText(["templates", /^notify.yml/]);
  await editor.field("Find a file or resource").press("Enter");
  await expect(editor.status("Run")).toContainText("notify-");
});

test("an edit to a template is checked against each of many callers", async ({
  editor,
  checkout,
}) => {
  const caller = await checkout.read("teams/billing/invoices.yaml");
  const copy = (_: unknown, number: number) =>
    writeFile(
      checkout.path(`adhoc/copy-${number}.yaml`),
      caller.replace("name: invoices", `name: copy-${number}`),
    );
  await Promise.all(Array.from({ length: 150 }, copy));
  await expect(editor.files.getByText(/^copy-/)).toHaveCount(150);
  await openFile(editor, "etl.yaml");
  await editor.replace("- name: extract", "- name: pull");
  await expect(editor.status("Problem count")).toHaveText(/^15\d errors/);
  await editor.press("ControlOrMeta+z");
  await expect(editor.status("Problem count")).toHaveText("None");
});

test("the picker chooses an environment", async ({ editor }) => {
  await openFile(editor, "refunds.yaml");
  await expect(editor.button("Settings")).toHaveText(/^data-staging · Argo 4\.1/);
  await expect(editor.summary("Placement")).not.toContainText("reserved");
  await editor.field("Environment").selectOption("production");
  await expect(editor.button("Settings")).toHaveText(/^data · Argo 4\.0/);
  await expect(editor.summary("Placement")).toContainText("pool=reserved");
});

test("a page starts in the environment that `--env` names, whichever was picked last", async ({
  blank,
  checkout,
}) => {
  const served = await serve({ ARGO_SERVER: "" }, [checkout.root, "--env=production"]);
  await blank.open(served.url);
  await blank.field("Environment").selectOption("staging");
  await expect(blank.button("Settings")).toHaveText(/^data-staging/);
  await openFile(blank, "etl.yaml");
  await blank.reload();
  await expect(blank.tabs.last()).toHaveText("etl.yaml");
  await expect(blank.field("Environment")).toHaveValue("production");
  await blank.page.close();
  await served.stop();
});

test("a save keeps line ends and mode, and an unsaved edit survives a reload", async ({
  editor,
  checkout,
}) => {
  await checkout.edit(ETL, (text) => text.replaceAll("\n", "\r\n").replace("512Mi", "513Mi"));
  await chmod(checkout.path(ETL), 0o640);
  const before = await checkout.read(ETL);
  await openFile(editor, "etl.yaml");
  await expect(editor.summary("Resources")).toContainText("513Mi");
  await editor.replace("memory: 2Gi}", "memory: 3Gi}\n        # More.");
  await editor.reload();
  await expect(editor.tabs.getByRole("img", { name: "unsaved" })).toBeVisible();
  expect(await checkout.read(ETL)).toBe(before);

  await editor.press("ControlOrMeta+s");
  await expect(editor.tabs.getByRole("img", { name: "unsaved" })).toBeHidden();
  expect(await checkout.read(ETL)).toBe(before.replace("2Gi}", "3Gi}\r\n        # More."));
  expect((await stat(checkout.path(ETL))).mode & 0o777).toBe(0o640);
});

test("files that change, come and go outside are followed", async ({ editor, checkout }) => {
  await openFile(editor, "etl.yaml");
  await checkout.edit(ETL, (text) => text.replaceAll("2.4.0", "9.9.9"));
  await expect(editor.summary("Image")).toHaveText("registry.example/etl:9.9.9");
  expect(await editor.text()).toBe(await checkout.read(ETL));

  await writeFile(checkout.path("adhoc/fresh.yaml"), workflow("fresh"));
  await openFile(editor, "fresh.yaml");
  await rm(checkout.path("adhoc/fresh.yaml"));
  await expect(editor.tabs).toHaveText(["etl.yaml"]);
});

test("a file that goes and comes back, as with a branch, keeps its choices", async ({
  editor,
  checkout,
}) => {
  const text = await checkout.read(ETL);
  await openFile(editor, "etl.yaml");
  await editor.show("Parameters");
  const entrypoint = editor.page.getByRole("combobox", { name: "Entrypoint" });
  await entrypoint.selectOption("load");
  await rm(checkout.path(ETL));
  await expect(editor.tabs.getByText("etl.yaml")).toBeHidden();
  await writeFile(checkout.path(ETL), `# Back.\n${text}`);
  await openFile(editor, "etl.yaml");
  await expect(entrypoint).toHaveValue("load");
  expect(await editor.text()).toMatch(/^# Back/);
});

test("a change made outside is never overwritten unasked", async ({ editor, checkout }) => {
  const conflict = editor.page.getByRole("alert", { name: "Conflict" });
  await openFile(editor, "etl.yaml");
  await editor.replace("2Gi", "3Gi");
  await checkout.edit(ETL, (text) => `# Theirs.\n${text}`);
  await expect(conflict).toContainText("changed on disk");
  await editor.press("ControlOrMeta+s");
  await expect(editor.notice).toContainText("is not saved");
  expect(await checkout.read(ETL)).toMatch(/^# Theirs.*2Gi/s);

  await editor.button("Follow the disk").click();
  await expect.poll(() => editor.text()).toMatch(/^# Theirs.*2Gi/s);
  await editor.press("ControlOrMeta+z");
  await checkout.edit(ETL, (text) => `# Again.\n${text}`);
  await editor.button("Keep mine").click();
  await editor.button("Save").click();
  await expect.poll(() => checkout.read(ETL)).toMatch(/^# The steps.*3Gi/s);
});

test("a conflict stays in view when the edits are undone", async ({ editor, checkout }) => {
  const conflict = editor.page.getByRole("alert", { name: "Conflict" });
  await openFile(editor, "etl.yaml");
  await editor.replace("2Gi", "3Gi");
  await checkout.edit(ETL, (text) => `# Theirs.\n${text}`);
  await expect(conflict).toBeVisible();
  await editor.press("ControlOrMeta+z");
  await expect.poll(() => editor.text()).toContain("2Gi");
  await editor.button("Follow the disk").click();
  await expect.poll(() => editor.text()).toMatch(/^# Theirs/);
  await expect(conflict).toBeHidden();
});

test("a second browser tab does not undo what is typed after a save", async ({
  editor,
  checkout,
  context,
}) => {
  const idle = new EditorPage(await context.newPage());
  await idle.open(editor.page.url());
  await openFile(idle, "etl.yaml");
  await editor.page.bringToFront();
  await openFile(editor, "etl.yaml");
  await editor.cursorAfter("is made of.");
  await editor.type(" Saved.");
  await editor.press("ControlOrMeta+s");
  await editor.type(" Not yet.");
  await expect.poll(() => checkout.read(ETL)).toContain("made of. Saved.\n");
  await idle.page.bringToFront();
  await expect.poll(() => idle.text()).toContain("Saved. Not yet.");
  await idle.page.close();
  expect(await editor.text()).toContain("Saved. Not yet.");
});

test("the text that loses between two tabs hides no file on disk", async ({
  editor,
  checkout,
  context,
}) => {
  await writeFile(checkout.path("templates/etl-2.yaml"), workflow("second"));
  await editor.holdSaves();
  await editor.reload();
  const other = new EditorPage(await context.newPage());
  await other.open(editor.page.url());
  await openFile(editor, "etl.yaml");
  await editor.replace("2Gi", "3Gi");
  await openFile(other, "etl.yaml");
  await other.replace("2Gi", "4Gi");
  await expect(editor.notice).toContainText("one as templates/etl-3.yaml");
  await other.page.close();
});

test("a rename reaches files that are not open, and a new file is created", async ({
  editor,
  checkout,
}) => {
  await openFile(editor, "etl.yaml");
  await editor.cursorAfter("- name: lo");
  await expect(editor.field("Callers")).toContainText(["CronWorkflow/invoices"]);
  await editor.press("F2");
  await editor.page.getByRole("textbox", { name: /^Rename input/ }).fill("store");
  await editor.page.keyboard.press("Enter");
  await expect(editor.tabs.filter({ hasText: "refunds.yaml" })).toBeVisible();
  await editor.openExample("Polling");
  await editor.page.getByRole("button", { name: /^Save \d files/ }).click();
  await expect(editor.page.getByRole("img", { name: "unsaved" })).toHaveCount(0);
  expect(await checkout.read("teams/billing/invoices.yaml")).toContain(
    "{name: etl, template: store}",
  );
  expect(await checkout.read("polling.yaml")).toContain("entrypoint: poll");
});

test("Changes compares with HEAD as you type, and leads to the cause", async ({
  editor,
  checkout,
}) => {
  const changes = editor.page.getByRole("list", { name: "Changes" }).getByRole("listitem");
  await editor.show("Changes");
  await openFile(editor, "etl.yaml");
  await editor.replace("# The steps", "# These steps");
  await expect(editor.page.getByText("No run changes")).toBeVisible();

  await editor.replace("2Gi", "4Gi");
  await expect(editor.status("Summary of changes")).toHaveText(
    /^\d pods in .*CronWorkflows.* change/,
  );
  await expect(changes).toHaveText([/2Gi.*4Gi.*CronWorkflow\/invoices.*CronWorkflow\/reindex/s]);
  await openFile(editor, "refunds.yaml");
  await changes.getByRole("button", { name: /^etl.yaml:/ }).click();
  expect(await editor.selection()).toBe("4Gi");

  await editor.press("ControlOrMeta+s");
  await expect.poll(() => checkout.read(ETL)).toContain("4Gi");
  await expect(changes).toHaveCount(1);
  checkout.commit();
  await expect(editor.page.getByText("No run changes")).toBeVisible();
});

base("outside a folder, Changes compares with the text as it was opened", async ({ editor }) => {
  await editor.show("Changes");
  await editor.replace("30 6", "45 7");
  await editor.replace("[eu, us]", "[eu]");
  await editor.replace("template: count", "template: nothing");
  await expect(editor.status("Summary of changes")).toContainText("1 schedule moves");
  await expect(editor.field("New problems")).toContainText("nothing");
});

base("Changes shows a line break that is all the difference", async ({ editor }) => {
  await editor.setText(workflow("one").replace("[date]", "[date], workingDir: /tmp"));
  await editor.show("Changes");
  await editor.replace("/tmp", '"/tmp\\n"');
  await expect(editor.page.getByRole("list", { name: "Changes" })).toContainText("/tmp⏎");
});
