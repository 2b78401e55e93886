import type { EditorPage } from "./support/editor-page";
import { expect, test } from "./support/fixtures";

function task(index: number): string {
  return `
      - name: t${index}
        template: work
        when: "'{{workflow.parameters.word}}' != 'w${index}'"`;
}

/** Its lists stand right under their keys. */
function workflow(tasks: number): string {
  return `apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: folded}
spec:
  entrypoint: main
  arguments: {parameters: [{name: word, value: first}]}
  templates:
  - name: main
    dag:
      tasks:
      # A comment ends no region.${Array.from({ length: tasks }, (_, index) => task(index)).join("")}

  - name: work
    container: {image: alpine, command: [echo, "{{workflow.parameters.word}}"]}
`;
}

function line(editor: EditorPage, text: string) {
  return editor.page.locator(".view-line", { hasText: new RegExp(text.replaceAll(" ", "\\s")) });
}

async function open(editor: EditorPage, tasks: number) {
  await editor.openFile("folded.yaml", workflow(tasks));
  await expect(line(editor, "'w0'").locator(".inlay")).toHaveText("first");
}

async function foldAfter(editor: EditorPage, text: string) {
  await editor.cursorAfter(text);
  await editor.press("ControlOrMeta+Shift+BracketLeft");
}

test("a key folds with the list that stands right under it", async ({ editor }) => {
  await open(editor, 3);
  await foldAfter(editor, "tasks:");
  await expect(line(editor, "name: t\\d|A comment")).toHaveCount(0);
  await expect(line(editor, "dag:|tasks:|name: work")).toHaveCount(3);
});

test("a task far down a long text folds, and stays folded out of view", async ({ editor }) => {
  await open(editor, 1_200);
  await foldAfter(editor, "name: t1100");
  await expect(line(editor, "'w1100'")).toHaveCount(0);
  await expect(line(editor, "'w1101'")).toBeVisible();

  await editor.replace("value: first", "value: second");
  await foldAfter(editor, "name: t0");
  await expect(line(editor, "'w0'")).toHaveCount(0);
  await editor.cursorAfter("name: t1101");
  await expect(line(editor, "name: t1100")).toBeVisible();
  await expect(line(editor, "'w1100'")).toHaveCount(0);
});

test("values are shown on both sides of a long fold, and inside it once it opens", async ({
  editor,
}) => {
  await open(editor, 1_200);
  await foldAfter(editor, "tasks:");
  await expect(line(editor, "name: t\\d")).toHaveCount(0);
  await editor.replace("value: first", "value: second");
  await expect(editor.page.locator(".inlay")).toHaveText(["second"]);

  await editor.command("Unfold All");
  await expect(line(editor, "'w5'").locator(".inlay")).toHaveText("second");
});
