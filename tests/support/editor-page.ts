import { expect, type Locator, type Page } from "@playwright/test";

/** The app as a user sees it. */
export class EditorPage {
  readonly page: Page;
  readonly textbox: Locator;
  readonly problems: Locator;
  /** Monaco's underlines, which have no role. */
  readonly errorUnderlines: Locator;

  constructor(page: Page) {
    this.page = page;
    this.textbox = page.getByRole("textbox", { name: "Manifest" });
    this.problems = page.getByRole("list", { name: "Problems" }).getByRole("listitem");
    this.errorUnderlines = page.locator(".squiggly-error");
  }

  async open(url: string): Promise<void> {
    await this.page.goto(url);
    await this.#firstPreview();
  }

  /** Opens the app, then stops its timers until the test moves `page.clock` on. */
  async openPaused(url: string): Promise<void> {
    await this.page.clock.install({ time: 0 });
    await this.page.goto(url);
    // The stand-in clock swallows performance marks.
    await expect(this.status("Engine")).toHaveText(/ready/);
    await expect(this.status("Lines")).toBeVisible();
    await this.page.clock.pauseAt(3_600_000);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.#firstPreview();
  }

  status(name: string): Locator {
    return this.page.getByRole("status", { name, exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Replaces all the text at once, by pasting, so that nothing is indented or closed for us. */
  async setText(text: string): Promise<void> {
    await this.press("ControlOrMeta+a");
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.press(text ? "ControlOrMeta+v" : "Delete");
  }

  /** Types at the cursor key by key, with Monaco's automatic indentation and brackets. */
  async type(text: string): Promise<void> {
    await this.textbox.pressSequentially(text);
  }

  async press(keys: string): Promise<void> {
    await this.textbox.press(keys);
  }

  /** All the text, by copying it: Monaco draws only the lines in view. It ends up selected. */
  async text(): Promise<string> {
    await this.press("ControlOrMeta+a");
    await this.press("ControlOrMeta+c");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  markCount(name: "first-preview" | "preview"): Promise<number> {
    return this.page.evaluate((mark) => performance.getEntriesByName(mark).length, name);
  }

  async #firstPreview(): Promise<void> {
    await expect.poll(() => this.markCount("first-preview")).toBe(1);
  }
}
