// The engine in wasm, whose pointers have 32 bits, against the same engine in the binary.
/* oxlint-disable no-await-in-loop -- One editor takes each text in turn. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import type { EditorPage } from "./support/editor-page";
import { expect, test } from "./support/fixtures";
import { setting } from "./support/settings";

const NOW = "2027-01-15T12:00";
const EXAMPLES = new URL("../examples/", import.meta.url);

/** Where the width of a pointer, or the machine's arithmetic, could show. */
const EXPRESSIONS = [
  "9223372036854775807 + 1",
  "4294967297 % 4294967296",
  "0.1 + 0.2",
  "2 ** 0.5",
  "1e21 / 3",
  "int(3e9)",
  "'abc'[4294967296:]",
  "[1, 2, 3][1:4294967297]",
  "[1, 2, 3][4294967296]",
  "take([1, 2], 4294967297)",
  "len(split('a,b,c', ',', 4294967298))",
  "len(4294967296..4294967298)",
  "repeat('a', 4294967297)",
  "sprig.trunc(4294967297, 'abc')",
  "sprig.substr(0, 4294967297, 'abc')",
  "sprig.round(2.675, 2)",
  "sprig.sha256sum('é')",
  "sprig.dateInZone('2006-01-02 15:04 MST', 4102444800, 'Asia/Kolkata')",
  "toJSON({b: 1, a: [1.5, nil]})",
];

interface Native {
  diagnostics: { code: string; message: string; line: number }[];
  runs: { nodes: { phase: string }[]; pods: { pod: { metadata: { name: string } } }[] }[];
}

function native(command: string, input: string): Native {
  const flags = [command, "-", "-o", "json", `--now=${NOW}:00Z`];
  return JSON.parse(spawnSync(setting("FORESAIL"), flags, { input, encoding: "utf8" }).stdout);
}

function leaves(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(leaves);
  return /^[\w./-][\w ./:+=-]*$/.test(String(value)) ? [String(value)] : [];
}

/** Deletes, doubles or misspells one line. The same seed gives the same edit. */
function edited(text: string, seed: number): string {
  const lines = text.split("\n");
  const at = (seed * 2_654_435_761) % (lines.length - 1);
  const line = lines[at] ?? "";
  return lines
    .toSpliced(at, 1, ...([[], [line, line], [line.replace(/\w\b/, "")]][seed % 3] ?? []))
    .join("\n");
}

async function expectSameProblems(editor: EditorPage, text: string) {
  await editor.setText(text);
  // The page picks the suffix of a generated name, and so has no note on it.
  const expected = native("lint", text).diagnostics.filter(({ code }) => code !== "stand-in-name");
  const rows = expected.map(
    ({ code, message, line }) => `${message.replaceAll("`", "")}${code} · ${line}`,
  );
  await expect
    .poll(
      async () => (await editor.problems.locator(".problem").allTextContents()).toSorted(),
      text,
    )
    .toEqual(rows.toSorted());
}

async function expectSameRun(editor: EditorPage, text: string) {
  const [run] = native("preview", text).runs;
  const phases = () =>
    editor.nodes.evaluateAll((rows) => rows.map((row) => row.getAttribute("data-phase")));
  await expect.poll(phases, text).toEqual(run?.nodes.map(({ phase }) => phase));
  const pod = run?.pods[0]?.pod;
  await expect(editor.pod).toContainText(pod?.metadata.name ?? "a pod");
  await editor.page.getByRole("checkbox", { name: "plumbing" }).check();
  await expect
    .poll(async () => {
      const shown = (await editor.pod.textContent()) ?? "";
      return leaves(pod).filter((leaf) => !shown.includes(leaf));
    }, text)
    .toEqual([]);
}

test.beforeEach(async ({ blank, unconnected }) => {
  test.slow();
  // The suffix is then the binary's stand-in, `xxxxx`.
  await blank.page.addInitScript(() => (Math.random = () => 18.5 / 65_535));
  await blank.open(unconnected.url);
  await blank.configure(() => blank.field("Clock (UTC)").fill(NOW));
  await blank.show("Pods");
});

test("the examples, and edits of them, give the same answers", async ({ blank }) => {
  // A library has no run, and the page previews it from its first template.
  const names = readdirSync(EXAMPLES).filter((name) => name !== "shared-library.yaml");
  for (const [index, name] of names.entries()) {
    const text = readFileSync(new URL(name, EXAMPLES), "utf8");
    await expectSameProblems(blank, text);
    if (native("preview", text).runs[0]?.pods.length) await expectSameRun(blank, text);
    for (const seed of [1, 2, 3]) await expectSameProblems(blank, edited(text, index * 3 + seed));
  }
});

test("large and fractional numbers give the same answers", async ({ blank }) => {
  for (const [index, expression] of EXPRESSIONS.entries()) {
    const container = `{image: a, command: [echo, "value={{= ${expression} }}"]}`;
    const head = `apiVersion: argoproj.io/v1alpha1\nkind: Workflow\nmetadata: {name: case-${index}}`;
    const text = `${head}\nspec: {entrypoint: a, templates: [{name: a, container: ${container}}]}`;
    await expectSameProblems(blank, text);
    await expect(blank.status("Run")).toContainText(`case-${index}`);
    const printed = /"value=([^"\\]*)"/.exec(
      JSON.stringify(native("preview", text).runs[0]?.pods[0] ?? ""),
    )?.[1];
    if (printed !== undefined)
      await expect(blank.summary("Command")).toContainText(
        `value=${printed.replaceAll("'", "'\\''")}`,
      );
  }
});
