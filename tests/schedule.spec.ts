import { storedObject } from "./support/argo";
import { expect, test } from "./support/fixtures";
import { cronWorkflow } from "./support/manifests";

test.use({ timezoneId: "America/New_York" });

test.beforeEach(async ({ editor }) => {
  await editor.configure(() => editor.field("Clock (UTC)").fill("2027-03-01T12:00"));
  await editor.show("Schedule");
});

test("fires are listed on three clocks with a countdown, from any day", async ({ editor }) => {
  const first = editor.field("Next fires").getByRole("row").nth(1).getByRole("cell");
  await expect(first).toHaveText([
    "Tue 2 Mar 2027 06:30 CET",
    "Tue 2 Mar 00:30",
    "Tue 2 Mar 05:30",
    "in 17 h 30 min",
  ]);
  await editor.field("From").fill("2027-07-03");
  await expect(first.first()).toHaveText("Mon 5 Jul 2027 06:30 CEST");
  await expect(editor.page.getByRole("heading", { name: "July 2027" })).toBeVisible();
  await expect(editor.field("Policies")).toContainText(
    /shortest gap between fires is 1 day.*Forbid.*skipped/,
  );
});

test("an unset zone is the controller's, and an interval is an estimate", async ({ editor }) => {
  await editor.setText(cronWorkflow("poll", 'schedules: ["@every 5m"]'));
  await expect(editor.page.getByRole("tabpanel")).toContainText("the controller's own applies");
  await expect(editor.field("Next fires").getByRole("row").nth(1)).toContainText("estimate");
  await expect(editor.field("Next fires").getByRole("cell").nth(1)).toHaveText(
    "Mon 1 Mar 07:05:00",
  );
  await expect(editor.problems).toHaveText([/starts over whenever the controller looks/]);
});

test("the calendar shows clock changes, and CronWorkflows that start together", async ({
  editor,
}) => {
  const backup = cronWorkflow("backup", 'schedules: ["30 2 * * *"], timezone: Europe/Berlin');
  await editor.setText(`${backup}---\n${cronWorkflow("audit", 'schedules: ["30 1 10 * *"]')}`);
  const day = (date: string) => editor.field("Calendar").locator(`[data-date="${date}"]`);
  await expect(day("2027-03-27")).toHaveText("2702:30");
  await expect(day("2027-03-28")).toHaveText("28Clocks go forward at 02:00");
  await expect(day("2027-03-10")).toContainText("Same minute");
  await expect(editor.page.getByRole("tabpanel")).toContainText(
    "backup and audit start together at 02:30",
  );
  await expect(editor.problems).toHaveText([/no 02:30 on 28 March 2027.*twice on 31 October 2027/]);

  await editor.button("Next month").click({ clickCount: 7 });
  await expect(day("2027-10-31")).toHaveText("3102:30, 02:30Clocks go back at 03:00");
  await day("2027-10-31").click();
  await expect(editor.field("Next fires").getByRole("radio").nth(1)).toHaveAccessibleName(
    "Sun 31 Oct 2027 02:30 CET",
  );
});

test("the builder edits the text in place", async ({ editor }) => {
  const before = await editor.text();
  const schedule = editor.field("Schedule 1");
  await editor.field("Preset").selectOption("On the first of the month");
  await expect(schedule).toContainText("At 00:00, on day 1 of the month");
  await editor.field("day of week").fill("5");
  await editor.page.keyboard.press("Enter");
  await expect(schedule).toContainText("on day 1 of the month or on Friday");

  await editor.page.getByRole("combobox", { name: "Time zone" }).fill("Asia/Tokyo");
  await expect(editor.page.locator('#zones option[value="America/Vancouver"]')).toBeAttached();
  await editor.page.keyboard.press("Tab");
  await expect(editor.field("Next fires")).toContainText("00:00 JST");
  expect(await editor.text()).toBe(
    before.replace("30 6 * * 1-5", "0 0 1 * 5").replace("Europe/Berlin", "Asia/Tokyo"),
  );
});

test("the field under the cursor is highlighted, and an error points at its field", async ({
  editor,
}) => {
  await editor.replace("1-5", "7");
  const weekday = editor.field("day of week");
  await expect(weekday).toHaveAttribute("aria-invalid", "true");
  await expect(editor.field("Schedule 1").locator(".current")).toHaveText("day of week");
  await editor.press("ArrowLeft");
  await editor.press("ArrowLeft");
  await expect(editor.field("Schedule 1").locator(".current")).toHaveText("month");
});

test("one click turns a Workflow into a CronWorkflow, and keeps its comments", async ({
  editor,
}) => {
  await editor.openExample("Branches and retries");
  await editor.show("Schedule");
  await editor.button("Turn it into a CronWorkflow").click();
  await expect(editor.field("Schedule 1")).toContainText("At 09:00, every day");
  await expect(editor.problems).toHaveCount(0);
  expect(await editor.text()).toMatch(/^# What only a run can know.*\n {2}name: import\n/s);
});

test("a fire is a run of its own, which can be started now with overrides", async ({ editor }) => {
  await editor.field("Thu 4 Mar 2027 06:30 CET").check();
  await editor.show("Parameters");
  await editor.field("stage").selectOption("production");
  await editor.show("Pods");
  await expect(editor.status("Run")).toContainText("nightly-report-1804138200");
  await expect(editor.summary("Command")).toContainText(
    "production/eu --until=2027-03-04T05:30:00Z",
  );

  await editor.show("Schedule");
  await editor.submit("Start the run", "Run now");
  const name = await editor.status("Submission").locator("code").innerText();
  await expect
    .poll(() => storedObject("Workflow", name))
    .toMatchObject({
      metadata: { annotations: { "workflows.argoproj.io/scheduled-time": "2027-03-04T05:30:00Z" } },
      spec: {
        arguments: { parameters: [{ name: "stage", value: "production" }, { name: "folder" }] },
      },
    });
});

test("a picked fire outlasts other edits, but not one of its schedule", async ({ editor }) => {
  await editor.field("Thu 4 Mar 2027 06:30 CET").check();
  await editor.replace("export.py", "other.py");
  await editor.show("Pods");
  await expect(editor.summary("Command")).toContainText(/other\.py.*--until=2027-03-04T05:30:00Z/s);
  await editor.replace("Europe/Berlin", "UTC");
  await expect(editor.summary("Command")).toContainText("--until=2027-03-02T06:30:00Z");
});
