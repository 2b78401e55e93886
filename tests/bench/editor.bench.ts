// Measures the editor in Chromium, and prints the figures. Nothing here fails for being slow.
/* oxlint-disable no-await-in-loop -- One thing is timed at a time. */
import type { Browser, Page } from "@playwright/test";
import type { EditorPage } from "../support/editor-page";
import { expect, test } from "../support/fixtures";
import { engineMemory, pageMemory } from "../support/memory";
import { setting } from "../support/settings";

const LOADS = 15;
const SETTLING_MS = 1_500;
const KEYS = 200;
const TYPING_MS = 120;
const FRAME_MS = 17;

/** Task i depends on i-1 and i/2. */
function task(index: number): string {
  return `
          - name: t${index}
            template: work
            depends: "${index === 0 ? "" : `t${index - 1} && t${index >> 1}`}"
            arguments:
              parameters: [{name: label, value: "${index}-{{workflow.parameters.word}}"}]`;
}

/** Every task and every pod has the parameter that is typed into. */
function dag(tasks: number): string {
  return `apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: bench}
spec:
  entrypoint: main
  arguments: {parameters: [{name: word, value: typed}]}
  templates:
    - name: work
      inputs: {parameters: [{name: label}]}
      container: {image: alpine, command: [echo, "{{inputs.parameters.label}}"]}
    - name: main
      dag:
        tasks:${Array.from({ length: tasks }, (_, index) => task(index)).join("")}
`;
}

function percentile(values: number[], share: number): number {
  return Math.round(values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? 0);
}

/** The milliseconds from the start of a first visit until `isUsable` gives a time. */
async function coldLoad(
  browser: Browser,
  url: string,
  isUsable: () => number | undefined,
): Promise<number> {
  const context = await browser.newContext();
  await context.addCookies([
    { name: "authorization", value: setting("ARGO_TOKEN"), url: new URL(url).origin },
  ]);
  const page = await context.newPage();
  // A new window keeps the browser busy for a while, which is no part of either page's load.
  await page.waitForTimeout(SETTLING_MS);
  await page.goto(url, { waitUntil: "commit" });
  const time = await page.waitForFunction(isUsable);
  return (time.jsonValue() as Promise<number>).finally(() => context.close());
}

/** Presses a key, and gives the milliseconds until the frame in which the pod's command ends in `word`. */
async function keyToPreview(page: Page, key: string, word: string): Promise<number> {
  const timing = await page.locator('[aria-label="Summary"]').evaluateHandle((summary, wanted) => {
    const done = new Promise<number>((resolve) => {
      addEventListener(
        "keydown",
        ({ timeStamp }) => {
          // Looking at every frame would add frames, and so delay the one that counts.
          const observer = new MutationObserver(() => {
            if (
              ![...summary.querySelectorAll("dd")].some((value) =>
                value.textContent.endsWith(wanted),
              )
            )
              return;
            observer.disconnect();
            requestAnimationFrame(() => resolve(performance.now() - timeStamp));
          });
          observer.observe(summary, { subtree: true, childList: true, characterData: true });
        },
        { once: true, capture: true },
      );
    });
    return { done };
  }, word);
  await page.keyboard.press(key);
  return timing.evaluate(({ done }) => done).finally(() => timing.dispose());
}

async function openDag(editor: EditorPage, url: string, tasks: number) {
  await editor.open(url);
  await editor.openFile("bench.yaml", dag(tasks));
  await expect(editor.box("t0")).toBeVisible();
  await editor.cursorAfter("value: typed");
  await expect(editor.summary("Command")).toHaveText("echo 0-typed");
}

/** Adds ten letters and takes them away again, one a turn. The engine would remember a mere toggle. */
function edit(page: Page, turn: number): Promise<number> {
  const [length, isGrowing] = [turn % 10, turn % 20 < 10];
  const word = `typed${"x".repeat(isGrowing ? length + 1 : 9 - length)}`;
  return keyToPreview(page, isGrowing ? "x" : "Backspace", word);
}

/** Goes through completions, broken texts and changes of the graph. */
async function writeTask(editor: EditorPage): Promise<void> {
  await editor.page.locator(".view-line").getByText("t2", { exact: true }).click();
  for (const key of ["Home", "Enter", "ArrowUp", "End"]) await editor.page.keyboard.press(key);
  for (const line of ["- name: extra", "template: work", "depends: t1", "arguments:"]) {
    await editor.page.keyboard.type(line, { delay: TYPING_MS });
    // Enter alone would pick a completion, if that has come in time.
    for (const key of ["Escape", "Enter"]) await editor.page.keyboard.press(key);
  }
  await editor.page.keyboard.type("parameters: [{name: label, value: new", { delay: TYPING_MS });
  await expect(editor.summary("Command")).toHaveText("echo new");
}

test("a cold load, beside Argo's UI", async ({ browser, foresail }) => {
  const argo = `http://${setting("FORESAIL_SANDBOX")}/cron-workflows/${setting("ARGO_NAMESPACE")}?sidePanel=true`;
  const [ours, peers]: [number[], number[]] = [[], []];
  for (let load = 0; load < LOADS; load++) {
    ours.push(
      await coldLoad(
        browser,
        foresail.url,
        () => performance.getEntriesByName("first-preview")[0]?.startTime,
      ),
    );
    peers.push(
      await coldLoad(browser, argo, () =>
        document.querySelector(".view-line") ? performance.now() : undefined,
      ),
    );
  }
  const [own, peer] = [percentile(ours, 0.5), percentile(peers, 0.5)];
  console.log(
    `Cold load: ${own} ms, and Argo's UI ${peer} ms. That is ${(own / peer).toFixed(2)} of its time; the goal is 0.5.`,
  );
});

for (const [tasks, goal] of [
  [58, 50],
  [2_000, 300],
] as const) {
  test(`keys in a DAG of ${tasks}`, async ({ blank: editor, foresail }) => {
    await openDag(editor, foresail.url, tasks);
    const blocks = await editor.page.evaluateHandle(() => {
      const durations: number[] = [];
      new PerformanceObserver((list) =>
        durations.push(...list.getEntries().map(({ duration }) => duration)),
      ).observe({ type: "longtask" });
      return durations;
    });
    const times: number[] = [];
    for (let turn = 0; turn < KEYS; turn++) {
      times.push(await edit(editor.page, turn));
      // A fixed pause would press every key at the same point between two frames.
      await editor.page.waitForTimeout(150 + ((turn * 7) % FRAME_MS));
    }
    await editor.page.keyboard.type("withoutwaitingforthepreview", { delay: 60 });
    await writeTask(editor);
    for (const pane of [editor.page.locator(".editor"), editor.graph]) {
      await pane.hover();
      for (let step = 0; step < 40; step++) await editor.page.mouse.wheel(0, 300);
    }
    const blocked = await blocks.jsonValue();
    console.log(
      `${dag(tasks).split("\n").length} lines, ${tasks} tasks: key to preview ${percentile(times, 0.5)} ms, ` +
        `95% within ${percentile(times, 0.95)} ms (${percentile(times.slice(0, 20), 0.95)} of the first 20); the goal is ${goal}. ` +
        `Typing and scrolling were blocked for over 50 ms ${blocked.length} times, at most for ${percentile(blocked, 1)} ms.`,
    );
  });
}

test("memory over 5,000 edits", async ({ blank: editor, foresail }) => {
  await openDag(editor, foresail.url, 58);
  for (let turn = 0; turn < 5_000; turn++) {
    await edit(editor.page, turn);
    if (turn % 1_000 === 999) {
      // Until typing pauses, Monaco holds on to each key for the update of folding.
      await editor.page.waitForTimeout(SETTLING_MS);
      const [page, engine] = [await pageMemory(editor.page), await engineMemory(editor.page)].map(
        (bytes) => (bytes / 2 ** 20).toFixed(1),
      );
      console.log(
        `After ${turn + 1} edits: the page holds ${page} MiB, and the engine ${engine} MiB.`,
      );
    }
  }
});
