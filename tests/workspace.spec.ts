import { readFile } from "node:fs/promises";
import { strFromU8, unzipSync } from "fflate";
import { EditorPage } from "./support/editor-page";
import { expect, test } from "./support/fixtures";
import { REPOSITORY } from "./support/folder";
import { workflow } from "./support/manifests";

async function pick(editor: EditorPage, command: string) {
  await editor.button("Open").click();
  const [chooser] = await Promise.all([
    editor.page.waitForEvent("filechooser"),
    editor.button(command).click(),
  ]);
  return chooser;
}

async function download(editor: EditorPage, command: string) {
  await editor.button("Download").click();
  const [file] = await Promise.all([
    editor.page.waitForEvent("download"),
    editor.button(command).click(),
  ]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

async function shareLink(editor: EditorPage): Promise<string> {
  await editor.button("Share").click();
  await editor.button("Copy").click();
  await expect(editor.notice).toContainText("copied");
  await editor.page.keyboard.press("Escape");
  return editor.page.evaluate(() => navigator.clipboard.readText());
}

test("each of a dozen examples opens in a tab of its own, and runs", async ({ editor }) => {
  await editor.button("New").click();
  const titles = await editor.field("Examples").locator("strong").allInnerTexts();
  await editor.page.keyboard.press("Escape");
  expect(titles).toHaveLength(12);
  for (const title of titles) {
    /* oxlint-disable no-await-in-loop -- A user opens one after another. */
    await editor.openExample(title);
    const name = /kind: (?:Cron)?Workflow\n\s*metadata:\n\s*\w+: (\S+)/.exec(
      await editor.text(),
    )?.[1];
    await editor.show("Graph");
    await expect(editor.status("Run")).toContainText(new RegExp(`^${name}.*\\d pods?`));
    /* oxlint-enable no-await-in-loop */
  }
  await expect(editor.tabs).toHaveCount(13);
  await expect(editor.status("Problem count")).not.toContainText("error");
});

test("tabs keep their text, their undo history and their run", async ({ editor }) => {
  await editor.replace("Europe/Berlin", "Asia/Tokyo");
  await editor.page.keyboard.press("ControlOrMeta+Alt+n");
  await expect(editor.tabs).toHaveText(["nightly-report.yaml", "untitled.yaml"]);
  await editor.setText(workflow("second"));
  await expect(editor.status("Run")).toContainText("second");

  await editor.button("nightly-report.yaml").click();
  await expect(editor.status("Run")).toContainText("nightly-report");
  await editor.press("ControlOrMeta+z");
  expect(await editor.text()).toContain("Europe/Berlin");

  await editor.button("Close nightly-report.yaml").click();
  await editor.reload();
  await expect(editor.tabs).toHaveText(["untitled.yaml"]);
  await editor.page.keyboard.press("ControlOrMeta+p");
  await expect(editor.field("Find a file or resource")).toBeFocused();
  await editor.page.keyboard.type("nightly\n");
  await expect(editor.tabs).toHaveText(["untitled.yaml", "nightly-report.yaml"]);
});

test("a broken file does not hold up the preview of another", async ({ editor }) => {
  await editor.openExample("Polling");
  await editor.replace("entrypoint: poll", "entrypoint: [");
  await expect(editor.status("Stale")).toBeVisible();
  await editor.button("nightly-report.yaml").click();
  await expect(editor.status("Run")).toContainText("nightly-report");
  await expect(editor.status("Stale")).toBeHidden();
});

test("an override stays with its run, and does not pass to a pasted one", async ({ editor }) => {
  await editor.cursorAfter("template: notify");
  await editor.show("Parameters");
  await editor.page.getByRole("combobox", { name: "Entrypoint" }).selectOption("count");
  await editor.show("Graph");
  await expect(editor.graph.locator(".label")).toHaveText(["count"]);
  await editor.setText(workflow("nightly-report-copy"));
  await expect(editor.summary("Command")).toHaveText("date");

  await editor.press("ControlOrMeta+z");
  await editor.notice.getByRole("button", { name: "Undo" }).click();
  await editor.show("Parameters");
  await expect(editor.page.getByRole("combobox", { name: "Entrypoint" })).toHaveValue("count");
});

test("an override stays with its resource when that is moved down or renamed", async ({
  editor,
}) => {
  await editor.setText(`# Top.\n${workflow("old")}`);
  await expect(editor.status("Run")).toContainText("old");
  await editor.show("Parameters");
  await editor.field("Service account").fill("robot");
  await editor.show("Pods");
  await expect(editor.summary("Account")).toHaveText("robot");

  await editor.replace("# Top.", `${workflow("new")}---`);
  await editor.cursorAfter("name: new");
  await expect(editor.status("Run")).toContainText("new");
  await expect(editor.summary("Account")).toHaveText("default");
  await editor.cursorAfter("name: old");
  await expect(editor.status("Run")).toContainText("old");
  await expect(editor.summary("Account")).toHaveText("robot");

  await editor.type("er");
  await expect(editor.status("Run")).toContainText("older");
  await expect(editor.summary("Account")).toHaveText("robot");
});

test("an override passes to no other resource when its own is converted or deleted", async ({
  editor,
}) => {
  const resource = editor.page.getByRole("combobox", { name: "Resource" });
  const [one, two, three] = ["one", "two", "three"].map((command) =>
    workflow("twin").replace("date", command),
  );
  await editor.setText([one, two, three].join("---\n"));
  await resource.selectOption("twin (2) (Workflow)");
  await expect(editor.summary("Command")).toHaveText("two");
  await editor.show("Parameters");
  await editor.field("Service account").fill("robot");
  await editor.setText([one, three].join("---\n"));
  await expect(editor.notice).toContainText("Cleared the overrides");

  await editor.setText(`${workflow("first")}---\n${workflow("second")}`);
  await resource.selectOption("second (Workflow)");
  await expect(resource).toHaveValue(/second/);
  await editor.field("Service account").fill("robot");
  await editor.show("Schedule");
  await editor.button("Turn it into a CronWorkflow").click();
  await expect(editor.field("Schedule 1")).toBeVisible();
  await editor.show("Pods");
  await expect(editor.summary("Account")).toHaveText("robot");
  await resource.selectOption("first (Workflow)");
  await expect(editor.summary("Account")).toHaveText("default");
});

test("an entrypoint that has gone from the text can be seen and dropped", async ({ editor }) => {
  const entrypoint = editor.page.getByRole("combobox", { name: "Entrypoint" });
  await editor.show("Parameters");
  await entrypoint.selectOption("count");
  await editor.setText(workflow("nightly-report"));
  await expect(entrypoint.getByRole("option")).toHaveText(["count", "As written", "say"]);
  await entrypoint.selectOption("As written");
  await editor.show("Graph");
  await expect(editor.status("Run")).toContainText("succeeds");
});

test("a file keeps its choices when it is pasted anew while another is previewed", async ({
  editor,
}) => {
  await editor.openExample("Shared templates");
  await editor.button("shared-library.yaml").click();
  const text = await editor.text();
  await editor.cursorAfter("vacuumdb");
  await editor.field("Inputs of the template").getByLabel("table", { exact: true }).fill("logs");
  await editor.cursorAfter("SELECT count");
  await expect(editor.status("Run")).toContainText("weekly-digest");
  await editor.setText(text.replace("--analyze", "--full"));
  await editor.cursorAfter("vacuumdb");
  await expect(editor.summary("Command")).toHaveText("vacuumdb --full --table=logs");
});

test("the run takes overrides once the file of a template by itself is gone", async ({
  editor,
}) => {
  await editor.openExample("Shared templates");
  await editor.button("Show or hide the sidebar").click();
  await editor.button("shared-library.yaml").first().click();
  await editor.cursorAfter("vacuumdb");
  await expect(editor.status("Template by itself")).toBeVisible();
  await editor.files.getByText("shared-library.yaml").hover();
  await editor.button("Delete shared-library.yaml").click();
  await editor.show("Parameters");
  await editor.page.getByRole("combobox", { name: "Entrypoint" }).selectOption("send");
  await editor.show("Graph");
  await expect(editor.graph.locator(".label")).toHaveText(["send"]);
});

test("a file is renamed and deleted, and that is undone", async ({
  blank: editor,
  unconnected,
}) => {
  await editor.open(unconnected.url);
  await editor.openExample("Shared templates");
  await editor.button("Show or hide the sidebar").click();
  await editor.files.getByText("shared-library.yaml").hover();
  await editor.button("Rename shared-library.yaml").click();
  await editor.field("File name").fill("lib/warehouse.yaml");
  await editor.field("File name").press("Enter");
  await expect(editor.tabs.last()).toHaveText("warehouse.yaml");

  await editor.files.getByText("warehouse.yaml").hover();
  await editor.button("Delete lib/warehouse.yaml").click();
  await expect(editor.box("orders")).toContainText("not previewed");
  await editor.show("Changes");
  await expect(editor.status("Summary of changes")).toContainText("CronWorkflow");
  await editor.show("Graph");
  await editor.files.getByText("shared-caller.yaml").hover();
  await editor.button("Delete shared-caller.yaml").click();
  await editor.button("Undo").click();
  await editor.command("Restore the last deleted file");
  await editor.tabs.getByText("shared-caller.yaml").click();
  await expect(editor.box("orders")).toContainText("postgres:17");
});

test("picked files open, and one that is no text is named", async ({ editor }) => {
  const mimeType = "text/yaml";
  await (
    await pick(editor, "Open files…")
  ).setFiles([
    {
      name: "nightly-report.yaml",
      mimeType,
      buffer: Buffer.from(`\uFEFF${workflow("wide")}`, "utf16le"),
    },
    { name: "latin.yaml", mimeType, buffer: Buffer.from("café: 1", "latin1") },
  ]);
  await expect(editor.tabs).toHaveText(["nightly-report.yaml", "nightly-report-2.yaml"]);
  await expect(editor.status("Run")).toContainText("wide");
  await expect(editor.notice).toContainText("latin.yaml is not UTF-8 text");
});

test("a picked folder opens as a tree, with its files in reach of each other", async ({
  editor,
}) => {
  await (await pick(editor, "Open a folder…")).setFiles(REPOSITORY);
  await editor.files.getByText("refunds.yaml").click();
  await expect(editor.summary("Image")).toHaveText("registry.example/etl:2.4.0");
});

test("files and folders are dropped, and text is pasted", async ({ editor, context }) => {
  const devtools = await context.newCDPSession(editor.page);
  const data = {
    items: [],
    files: [`${REPOSITORY}/templates`, `${REPOSITORY}/adhoc/backfill.yaml`],
    dragOperationsMask: 1,
  };
  await devtools.send("Input.dispatchDragEvent", { type: "dragEnter", x: 300, y: 300, data });
  await devtools.send("Input.dispatchDragEvent", { type: "dragOver", x: 300, y: 300, data });
  // Let go just as it enters another element, which gets no `dragover` before the drop.
  await devtools.send("Input.dispatchDragEvent", { type: "drop", x: 900, y: 600, data });
  await expect(editor.files.locator(".name")).toContainText([
    "templates",
    "etl.yaml",
    "notify.yml",
    "backfill.yaml",
  ]);

  await editor.page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    workflow("from-clipboard"),
  );
  await editor.show("Pods");
  await editor.page.keyboard.press("ControlOrMeta+v");
  await expect(editor.tabs.last()).toHaveText("pasted.yaml");
  await expect(editor.status("Run")).toContainText("from-clipboard");
});

test("one file or all are downloaded", async ({ editor }) => {
  await editor.setText("a: ⛵\n");
  const one = await download(editor, "Download this file");
  expect([one.name, one.bytes.toString()]).toEqual(["nightly-report.yaml", "a: ⛵\n"]);
  await editor.openExample("Polling");
  const all = Object.entries(unzipSync((await download(editor, "Download all as a zip")).bytes));
  expect(all.map(([name, bytes]) => [name, strFromU8(bytes)])).toEqual([
    ["nightly-report.yaml", "a: ⛵\n"],
    ["polling.yaml", await editor.text()],
  ]);
});

test("a link carries the workspace, and leaves the visitor's drafts alone", async ({
  editor,
  browser,
  foresail,
}) => {
  await editor.show("Parameters");
  await editor.field("stage").selectOption("production");
  await editor.openExample("Polling");
  await editor.button("nightly-report.yaml").click();
  await expect(editor.status("Run")).toContainText("nightly-report");
  const link = await shareLink(editor);
  expect(link).not.toContain("secret");
  expect(link.length).toBeLessThan(2000);

  const visitor = new EditorPage(
    await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] }),
  );
  await visitor.open(foresail.url);
  await visitor.setText(workflow("mine"));
  await visitor.page.goto(link);
  await expect(visitor.status("Shared link")).toBeVisible();
  await expect(visitor.tabs).toHaveText(["nightly-report.yaml", "polling.yaml"]);
  await expect(visitor.summary("Command")).toContainText("production/eu");
  await visitor.replace("export.py", "edited.py");
  await visitor.reload();
  await expect(visitor.summary("Command")).toContainText("edited.py");

  await visitor.button("Leave").click();
  await expect(visitor.status("Run")).toContainText("mine");
  await visitor.page.goto(link);
  await visitor.button("Add to my drafts").click();
  await expect(visitor.tabs).toHaveText(["nightly-report.yaml", "nightly-report-2.yaml"]);
  await visitor.button("nightly-report.yaml").click();
  expect(await visitor.text()).toBe(workflow("mine"));
  await visitor.page.close();
});

test("a link that is cut short says so", async ({ editor }) => {
  await editor.page.goto((await shareLink(editor)).slice(0, -40));
  await expect(editor.notice).toContainText("cut short");
  await expect(editor.status("Run")).toContainText("nightly-report");
});
