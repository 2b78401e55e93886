/* oxlint-disable no-await-in-loop -- One editor must outlast them all. */
import { readdirSync, readFileSync } from "node:fs";

import { expect, test } from "./support/fixtures";
import { engineMemory } from "./support/memory";

const FOLDER = new URL("fixtures/limits/", import.meta.url);

/** The folder's README describes the marks. */
function expanded(name: string): string {
  return readFileSync(new URL(name, FOLDER), "utf8").replaceAll(
    /«(\d+)×([^»]*)»/gu,
    (_, times: string, text: string) =>
      Array.from({ length: Number(times) }, (_nothing, turn) =>
        text.replaceAll("§+", `${turn + 1}`).replaceAll("§", `${turn}`),
      ).join(""),
  );
}

test(
  "each input beyond a limit is refused in the editor, within 1 GiB",
  { tag: "@release" },
  async ({ blank: editor, unconnected }) => {
    test.slow();
    await editor.open(unconnected.url);
    await editor.button("Show or hide the sidebar").click();

    for (const name of readdirSync(FOLDER).filter((file) => file.endsWith(".yaml"))) {
      await test.step(name, async () => {
        const text = expanded(name);
        const [, code = "", words = ""] = /^# ([\w-]+): (.*)/.exec(text) ?? [];
        const start = Date.now();
        await editor.openFile(name, text);
        if (Buffer.byteLength(text) > 16 << 20) return expect(editor.notice).toContainText(words);
        const problems = editor.problems.filter({ hasText: code });
        await expect(problems.filter({ hasText: words.replaceAll("`", "") }).first()).toBeVisible();
        console.log(
          `${name}: ${Date.now() - start} ms, ${(await engineMemory(editor.page)) >> 20} MiB so far`,
        );
        for (const view of ["Parameters", "Pods", "Graph"] as const) await editor.show(view);
        await editor.files.getByText(name, { exact: true }).hover();
        await editor.button(`Delete ${name}`).click();
        await expect(editor.problems).toHaveCount(0);
      });
    }

    expect(await engineMemory(editor.page)).toBeLessThan(2 ** 30);
  },
);
