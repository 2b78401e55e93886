// What users and servers write is never taken for markup, or for an order.
/* oxlint-disable no-await-in-loop -- A user looks at one view after another. */
import { deflateRawSync } from "node:zlib";
import { expect, manifest, pod, test } from "./support/cluster";

const MARKUP = "<img src=x><u>u</u> [a](command:b) $(bug)";

test("markup is shown as it is, in every view", async ({ connect }) => {
  const editor = await connect();
  const parameters = [{ name: "word", value: MARKUP, description: MARKUP }];
  const steps = [[{ name: "each", template: "say", withItems: [MARKUP] }]];
  const templates = [{ name: "main", steps }, pod("say", "{{workflow.parameters.word}}")];
  const workflowSpec = { entrypoint: "main", arguments: { parameters }, templates };
  const text = manifest(
    "CronWorkflow",
    { name: "markup" },
    { schedules: [MARKUP], workflowSpec, [MARKUP]: 1 },
  );
  await editor.openFile("<u>file<u>.yaml", text.replace('"alpine"', '"old"'));
  await expect(editor.tabs.last()).toHaveText("<u>file<u>.yaml");
  await editor.replace('"old"', JSON.stringify(MARKUP));
  await expect(editor.problems.filter({ hasText: "<img" })).not.toHaveCount(0);
  for (const view of ["Graph", "Parameters", "Pods", "Schedule", "Changes"] as const) {
    await editor.show(view);
    await expect(editor.page.getByRole("tabpanel")).toContainText(
      view === "Schedule" ? "fields" : "<img",
    );
    await expect(editor.page.locator("u, img[src=x]")).toHaveCount(0);
  }
  await editor.select(`${JSON.stringify(MARKUP)}: 1`);
  await editor.press("ArrowLeft");
  await editor.press("ArrowRight");
  await editor.press("ControlOrMeta+k");
  await editor.press("ControlOrMeta+i");
  await expect(editor.hover).toContainText(MARKUP);
  await expect(editor.hover.locator("u, img, a[data-href], .codicon-bug")).toHaveCount(0);
});

test("a link and a file send nothing to the cluster, whatever they hold", async ({
  connect,
  team,
}) => {
  const editor = await connect();
  const text = manifest(
    "Workflow",
    { name: "uninvited" },
    { entrypoint: "say", templates: [pod("say", "date")] },
  );
  const orders = {
    submit: true,
    dialog: "Submit",
    server: "https://elsewhere.example",
    token: "theirs",
  };
  const file = { name: "a.yaml", text, seen: { key: { object: "{}" } } };
  const draft = {
    version: 2,
    files: [file],
    tabs: ["a.yaml"],
    active: "a.yaml",
    selected: { file: "a.yaml", resource: "" },
    settings: orders,
    ...orders,
  };
  const changing: string[] = [];
  editor.page.on(
    "request",
    (request) => void (request.method() === "GET" || changing.push(request.url())),
  );

  await editor.openFile("a.yaml", text);
  await expect(editor.status("Run")).toContainText("uninvited");
  await editor.page.goto(
    `${editor.page.url()}#share=${deflateRawSync(JSON.stringify(draft)).toString("base64url")}`,
  );
  await expect(editor.status("Shared link")).toBeVisible();
  await expect(editor.status("Run")).toContainText("uninvited");
  await expect(editor.status("Connection")).toContainText(/sandbox.*Argo v/);
  await expect(editor.dialog).toHaveCount(0);
  expect(changing).toEqual([]);
  expect(await team.list("Workflow")).toEqual([]);
});
