import { expect, test } from "./support/fixtures";

const TEXT = `apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: odd}
spec:
  entrypoint: say
  templates:
    - {name: say, container: {command: [echo, "👩‍🚀 漢字"], imge: alpine}}
`;

for (const [form, content] of [
  ["UTF-8", TEXT],
  ["a byte order mark and CRLF", `\uFEFF${TEXT.replaceAll("\n", "\r\n")}`],
  ["UTF-16 from PowerShell", Buffer.from(`\uFEFF${TEXT.replaceAll("\n", "\r\n")}`, "utf16le")],
] as const) {
  test(`in ${form}, a place after emoji and CJK is found and fixed`, async ({ editor }) => {
    await editor.openFile("odd.yaml", content);
    const problem = editor.problems.filter({ hasText: "unknown-field" });
    await problem.getByRole("button").first().click();
    expect(await editor.selection()).toBe("imge");
    await problem.getByRole("button", { name: "image", exact: false }).last().click();
    await expect(editor.summary("Command")).toHaveText("echo '👩‍🚀 漢字'");
    await expect(editor.problems).toHaveCount(0);
  });
}

test("the output of `argo get` is offered the lines that it lacks", async ({ editor }) => {
  const whole = TEXT.replace("imge", "image");
  await editor.openFile("got.yaml", whole.slice(whole.indexOf("metadata")));
  await editor.problems.getByRole("button", { name: "Add kind: Workflow", exact: true }).click();
  await expect(editor.problems).toHaveCount(0);
  expect(await editor.text()).toBe(whole);
});

test("a file that cannot be read is not called empty", async ({ editor }) => {
  await editor.openFile(
    "curly.yaml",
    TEXT.replace("imge", "image").replace("echo", "“{{workflow.name}}”"),
  );
  await expect(editor.page.getByRole("tabpanel")).toContainText("Problems says why");
  await editor.button("Use straight quotes").click();
  await expect(editor.summary("Command")).toContainText("odd");
});
