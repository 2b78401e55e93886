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
