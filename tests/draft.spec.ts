import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { EditorPage } from "./support/editor-page";
import { expect, test } from "./support/fixtures";
import { workflow } from "./support/manifests";

/** Reads the stored draft behind the app's back, after writing `replacement` if one is given. */
function stored(page: Page, replacement?: string): Promise<string | undefined> {
  return page.evaluate(async (json) => {
    const opening = indexedDB.open("foresail");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const drafts = opening.result.transaction("drafts", "readwrite").objectStore("drafts");
    if (json !== undefined) drafts.put(json, "current");
    const reading = drafts.get("current");
    await new Promise((resolve) => drafts.transaction.addEventListener("complete", resolve));
    opening.result.close();
    return reading.result as string | undefined;
  }, replacement);
}

function fixture(name: string): Promise<string> {
  return readFile(new URL(`fixtures/${name}`, import.meta.url), "utf8");
}

/** Every fixture holds the same work. */
async function expectTheKeptDraft(editor: EditorPage, { hasOpenedText = true } = {}) {
  await expect(editor.button("Settings")).toHaveText("data · Argo 3.7.18");
  await editor.show("Pods");
  await editor.node("use").click();
  await expect(editor.summary("Command")).toHaveText("echo overridden 'assumed 3' 2027");
  await expect(editor.summary("Account")).toHaveText("runner");
  await expect(editor.problems.filter({ hasText: "This was 1" })).toHaveCount(
    Number(hasOpenedText),
  );
}

test("the text survives a reload", async ({ editor }) => {
  await editor.setText("name: ⛵ kept\n");
  await expect.poll(() => stored(editor.page)).toContain("kept");
  await editor.reload();
  expect(await editor.text()).toBe("name: ⛵ kept\n");
  await expect(editor.status("Draft")).toHaveText("Saved.");
});

test("a change is stored in format 2 within a second", async ({ blank, foresail }) => {
  await blank.openPaused(foresail.url);
  await blank.setText("a: 1");
  await expect(blank.status("Draft")).toHaveText("Saving…");
  await blank.page.clock.runFor(1000);
  await expect(blank.status("Draft")).toHaveText("Saved.");
  expect(JSON.parse((await stored(blank.page)) ?? "")).toMatchObject({
    version: 2,
    files: [{ name: "nightly-report.yaml", text: "a: 1" }],
    active: "nightly-report.yaml",
    settings: {},
  });
});

for (const version of [1, 2]) {
  test(`a draft of format ${version} opens whole`, async ({ blank, foresail }) => {
    // It is put there before the app first runs, in a database of its own version.
    await blank.page.route("**/empty", (route) =>
      route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="favicon.svg">' }),
    );
    await blank.page.goto(new URL("empty", foresail.url).href);
    await blank.page.evaluate(async (number) => {
      const opening = indexedDB.open("foresail", number);
      opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore("drafts"));
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      opening.result.close();
    }, version);
    await stored(blank.page, await fixture(`draft-${version}.json`));
    await blank.open(foresail.url);
    await expectTheKeptDraft(blank);
  });
}

test("a share link of format 2 opens whole", async ({ editor }) => {
  await editor.page.goto(new URL((await fixture("link-2.txt")).trim(), editor.page.url()).href);
  await expect(editor.status("Shared link")).toBeVisible();
  await expectTheKeptDraft(editor, { hasOpenedText: false });
});

test("the cluster's fields of format 2 open whole", async ({ editor }) => {
  const draft = JSON.parse(await fixture("draft-2-cluster.json"));
  await stored(editor.page, JSON.stringify(draft));
  await editor.reload();
  await expect(editor.pod).toContainText("priorityClassName: system-node-critical");
  await editor.show("Parameters");
  await expect(editor.field("Labels")).toHaveValue("team=data");
  await editor.field("Priority").fill("5");
  await expect.poll(() => stored(editor.page)).toContain('"priority":5');
  expect(JSON.parse((await stored(editor.page)) ?? "").files[0].seen).toEqual(draft.files[0].seen);
  expect(await editor.sharedDraft()).not.toContain("resourceVersion");
});

test("an appearance of format 1 opens whole, and a newer one is left alone", async ({ editor }) => {
  const [key, { page }] = ["foresail-appearance", editor];
  const put = async (json: string) => {
    await page.evaluate((entry) => localStorage.setItem(entry.key, entry.json), { key, json });
    await editor.reload();
    await editor.show("Parameters");
    await expect(editor.field("stage")).toBeVisible();
    return JSON.parse((await page.evaluate((name) => localStorage.getItem(name), key)) ?? "");
  };
  const first = await fixture("appearance-1.json");
  expect(await put(first)).toMatchObject({ ...JSON.parse(first), version: 1, view: "Parameters" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(22, 24, 29)");
  await expect(editor.files).toBeVisible();
  expect(await put('{"version":2,"theme":{}}')).toEqual({ version: 2, theme: {} });
});

test("a killed tab loses nothing older than a second", async ({ blank, context, foresail }) => {
  await blank.openPaused(foresail.url);
  await blank.setText("before: the crash");
  await blank.page.clock.runFor(1000);
  await expect(blank.status("Draft")).toHaveText("Saved.");
  await context.clock.resume();
  const crashed = blank.page.waitForEvent("crash");
  // The command gets no answer.
  (await context.newCDPSession(blank.page)).send("Page.crash").catch(() => {});
  await crashed;

  const next = new EditorPage(await context.newPage());
  await next.page.goto(foresail.url);
  await expect(next.page.locator(".view-lines")).toHaveText("before: the crash");
});

test("leaving the page saves at once", async ({ blank, foresail }) => {
  await blank.openPaused(foresail.url);
  await blank.setText("last: words");
  await expect(blank.status("Draft")).toHaveText("Saving…");
  await blank.page.reload();
  await expect.poll(() => stored(blank.page)).toContain("last: words");
});

test("leaving an untouched tab keeps the work of another", async ({
  editor,
  context,
  foresail,
}) => {
  const other = new EditorPage(await context.newPage());
  await other.open(foresail.url);
  await other.setText("from: the other tab");
  await expect.poll(() => stored(other.page)).toContain("the other tab");
  await editor.page.bringToFront();
  await editor.reload();
  expect(await editor.text()).toBe("from: the other tab");
});

test("two tabs on one draft keep each other's edits", async ({ editor, context, foresail }) => {
  const other = new EditorPage(await context.newPage());
  await other.open(foresail.url);
  await other.replace("export.py", "theirs.py");
  await editor.page.bringToFront();
  await expect(editor.summary("Command")).toContainText("theirs.py");
  await editor.openExample("Polling");
  await expect.poll(() => stored(editor.page)).toMatch(/theirs\.py.*wait-for-export/);
  await other.page.bringToFront();
  await other.page.keyboard.press("ControlOrMeta+b");
  await expect(other.files).toContainText("polling.yaml");
  await other.replace("theirs.py", "again.py");
  await expect.poll(() => stored(editor.page)).toMatch(/again\.py.*wait-for-export/);
});

test("a setting made in one tab outlasts an edit in another", async ({
  editor,
  context,
  foresail,
}) => {
  const other = new EditorPage(await context.newPage());
  await other.open(foresail.url);
  await other.configure(() => other.field("Clock (UTC)").fill("2027-03-01T12:00"));
  await expect.poll(() => stored(other.page)).toContain('"clock":1803902400');
  await editor.page.bringToFront();
  await editor.replace("export.py", "mine.py");
  await expect.poll(() => stored(editor.page)).toMatch(/mine\.py.*"clock":1803902400/);
});

test("two tabs that change one file at once keep both texts", async ({
  blank,
  context,
  foresail,
}) => {
  const other = new EditorPage(await context.newPage());
  await other.open(foresail.url);
  await blank.holdSaves();
  await blank.open(foresail.url);
  await blank.replace("export.py", "mine.py");
  await other.replace("export.py", "theirs.py");
  await expect(blank.notice).toContainText("Another tab changed nightly-report.yaml");
  await expect(blank.summary("Command")).toContainText("mine.py");
  await blank.reload();
  await expect(other.summary("Command")).toContainText("mine.py");
  await expect
    .poll(() => stored(other.page))
    .toMatch(/mine\.py.*nightly-report-2\.yaml.*theirs\.py/);
});

test("full storage is announced, with a download", async ({ editor, context }) => {
  const [session, { origin }] = [
    await context.newCDPSession(editor.page),
    new URL(editor.page.url()),
  ];
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await editor.setText(`too: ${crypto.getRandomValues(Buffer.alloc(60_000)).toString("hex")}`);
  await expect(editor.status("Draft")).toHaveText(/Not saved.*full/);
  const download = editor.page.waitForEvent("download");
  await editor.button("Download the files").click();
  expect(
    strFromU8(
      unzipSync(await readFile(await (await download).path()))["nightly-report.yaml"] ??
        new Uint8Array(),
    ),
  ).toMatch(/^too: \w{120000}$/);

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await editor.setText("room: again");
  await expect(editor.status("Draft")).toHaveText("Saved.");
});

test("a text that is pasted over is brought back by undo", async ({ editor }) => {
  const before = await editor.text();
  await editor.setText(workflow("replacement"));
  await editor.press("ControlOrMeta+z");
  expect(await editor.text()).toBe(before);
});

for (const [what, json, complaint] of [
  ["a newer draft", '{"version":3,"tabs":[]}', /newer/],
  ["a truncated draft", '{"version":1,"files":[{"na', /damaged/],
  ["a draft with no active file", '{"version":1,"files":[],"active":0,"settings":{}}', /damaged/],
] as const) {
  test(`${what} is never overwritten`, async ({ editor }) => {
    await stored(editor.page, json);
    await editor.reload();
    await editor.setText("new: text");
    await expect(editor.status("Draft")).toHaveText(complaint);
    await editor.reload();
    expect(await stored(editor.page)).toBe(json);
  });
}

test("a newer page in another tab shuts this one out", async ({ editor }) => {
  await editor.page.evaluate(
    () =>
      new Promise((done) =>
        indexedDB.open("foresail", 3).addEventListener("success", () => done(0)),
      ),
  );
  await editor.setText("too: late");
  await expect(editor.status("Draft")).toHaveText(/Not saved/);
  await editor.reload();
  await expect(editor.status("Draft")).toHaveText(/newer/);
});

test("blocked storage is shown, and the editor still works", async ({ blank, foresail }) => {
  await blank.page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  await blank.open(foresail.url);
  await expect(blank.status("Draft")).toHaveText(/Not saved.*blocked/);
  await blank.setText(workflow("unsaved"));
  await expect(blank.status("Run")).toContainText("unsaved");
  const asked = blank.page.waitForEvent("dialog");
  await blank.page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).accept();
});
