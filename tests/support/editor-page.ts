import { inflateRawSync } from "node:zlib";
import { expect, type Locator, type Page } from "@playwright/test";

/** The app as a user sees it. */
export class EditorPage {
  readonly page: Page;
  readonly textbox: Locator;
  readonly problems: Locator;
  readonly nodes: Locator;
  readonly pod: Locator;
  readonly dialog: Locator;
  /** Monaco's underlines, which have no role. */
  readonly errorUnderlines: Locator;
  readonly suggestions: Locator;
  readonly hover: Locator;
  readonly graph: Locator;
  readonly tabs: Locator;
  readonly files: Locator;
  readonly notice: Locator;

  constructor(page: Page) {
    this.page = page;
    this.textbox = page.getByRole("textbox", { name: "Manifest" });
    this.problems = page.getByRole("list", { name: "Problems" }).getByRole("listitem");
    this.nodes = page.getByRole("list", { name: "Nodes" }).getByRole("button");
    this.pod = page.getByRole("group", { name: "Pod", exact: true });
    this.dialog = page.getByRole("dialog");
    this.errorUnderlines = page.locator(".squiggly-error");
    this.suggestions = page.locator(".suggest-widget.visible .monaco-list-row .label-name");
    this.hover = page.locator(".monaco-hover:not(.hidden)").filter({ hasText: /\S/ });
    this.graph = page.getByRole("group", { name: "Graph" });
    this.tabs = page.getByRole("navigation", { name: "Open files" }).getByRole("listitem");
    this.files = page.getByRole("list", { name: "Files" });
    this.notice = page.getByRole("complementary", { name: "Notice" });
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
    await expect(this.status("Run")).toBeVisible();
    await expect(this.textbox).toBeAttached();
    // A longer leap could set off the engine's watchdog, if a question is on its way.
    await this.page.clock.pauseAt((await this.page.evaluate(() => Date.now())) + 10_000);
  }

  /** From the next load on, this tab's saves, and so its news to other tabs, wait until it is left. */
  async holdSaves(): Promise<void> {
    await this.page.addInitScript(() => {
      const later = setTimeout;
      Object.assign(globalThis, {
        setTimeout: (run: () => void, ms: number, ...rest: unknown[]) =>
          later(run, ms === 400 ? 1e9 : ms, ...rest),
      });
    });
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

  field(name: string): Locator {
    return this.page.getByLabel(name, { exact: true });
  }

  async show(view: "Graph" | "Parameters" | "Pods" | "Schedule" | "Changes"): Promise<void> {
    await this.page.getByRole("tab", { name: view }).click();
  }

  async openExample(title: string): Promise<void> {
    await this.button("New").click();
    const gallery = this.page.getByRole("list", { name: "Examples" });
    await gallery.getByText(title, { exact: true }).click();
    await expect(this.textbox).toBeFocused();
  }

  /** Opens a file as if it were picked from the disk. */
  async openFile(name: string, content: string | Buffer): Promise<void> {
    const choosing = this.page.waitForEvent("filechooser");
    await this.button("Open").click();
    await this.button("Open files…").click();
    await (await choosing).setFiles({ name, mimeType: "text/yaml", buffer: Buffer.from(content) });
  }

  /** A row of the run's tree. */
  node(label: string): Locator {
    return this.nodes.filter({ has: this.page.getByText(label, { exact: true }) });
  }

  /** A row of the selected node's summary, such as `Command`. */
  summary(label: string): Locator {
    return this.page.getByLabel("Summary").locator(`dt:text-is("${label}") + dd`);
  }

  /** A box of the graph. */
  box(label: string): Locator {
    const whole = new RegExp(`^${label.replaceAll(/[^\w ]/g, "\\$&")}$`);
    return this.graph
      .locator(".box")
      .filter({ has: this.page.locator(".label", { hasText: whole }) });
  }

  /** Selects the only place that reads `text`, through Monaco's search. */
  async select(text: string): Promise<void> {
    await this.press("ControlOrMeta+f");
    const field = this.page.getByRole("textbox", { name: "Find", exact: true });
    await expect(field).toBeFocused();
    await field.fill(text);
    await expect(this.page.locator(".matchesCount")).toHaveText(/1 of 1$|\? of 1$/);
    await field.press("Enter");
    await field.press("Escape");
    await expect(this.page.locator(".find-widget.visible")).toHaveCount(0);
  }

  async cursorAfter(text: string): Promise<void> {
    await this.select(text);
    await this.press("ArrowRight");
  }

  /** Changes one place in the text, by pasting over it. */
  async replace(old: string, replacement: string): Promise<void> {
    await this.select(old);
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), replacement);
    await this.press("ControlOrMeta+v");
  }

  /** Renames the name in which `after` ends. */
  async rename(after: string, name: string): Promise<void> {
    await this.askToRename(after, name);
    // Monaco gives up if the cursor moves before the engine has answered.
    const lines = this.page.locator(".view-line");
    await expect(lines.filter({ hasText: new RegExp(`name:\\s${name}\\b`) })).not.toHaveCount(0);
  }

  async askToRename(after: string, name: string): Promise<void> {
    await this.cursorAfter(after);
    await this.press("F2");
    await this.page.getByRole("textbox", { name: /^Rename input/ }).fill(name);
    await this.page.keyboard.press("Enter");
  }

  /** Runs a command from the palette. */
  async command(label: string): Promise<void> {
    await this.page.keyboard.press("ControlOrMeta+Shift+p");
    await this.page.locator(".quick-input-box input").fill(`>${label}`);
    await this.page.getByRole("option", { name: label }).first().click();
  }

  /** What Monaco has selected. */
  async selection(): Promise<string> {
    await this.press("ControlOrMeta+c");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Opens the settings, changes them, and closes them again. */
  async configure(change: () => Promise<unknown>): Promise<void> {
    await this.button("Settings").click();
    await change();
    await this.page.keyboard.press("Escape");
  }

  /** Opens the connection's menu. */
  async connection(): Promise<Locator> {
    await this.status("Connection").click();
    return this.page.getByRole("group", { name: "Cluster" });
  }

  async browse(kinds: string): Promise<void> {
    await this.button("Open").click();
    await this.button("Open from the cluster…").click();
    await this.dialog.getByRole("tab", { name: kinds, exact: true }).click();
  }

  async openStored(kinds: string, name: string): Promise<void> {
    await this.browse(kinds);
    await this.field("Name contains").fill(name);
    await this.button(`Open ${name}`).click();
    await expect(this.textbox).toBeFocused();
  }

  /** What a share link holds, as JSON. */
  async sharedDraft(): Promise<string> {
    await this.button("Share").click();
    const [, packed = ""] = (await this.field("Link").inputValue()).split("#share=");
    await this.page.keyboard.press("Escape");
    return inflateRawSync(Buffer.from(packed, "base64url")).toString();
  }

  /** Goes through the dialog that `opener` opens. */
  async submit(action: string, opener = "Submit"): Promise<void> {
    await this.button(opener).click();
    await this.dialog.getByRole("button", { name: action }).click();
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

  /**
   * Types a whole resource on one line. Monaco closes brackets and quotes only once it has coloured
   * the lines above, so at a machine's pace the result of several lines would depend on timing.
   */
  async typeManifest(kind: string, metadata: string, spec: string[]): Promise<void> {
    const head = `apiVersion: argoproj.io/v1alpha1, kind: ${kind}, metadata: {${metadata}}`;
    await this.type(`{${head}, spec: {${spec.join(", ")}}}`);
  }

  async press(keys: string): Promise<void> {
    await this.textbox.press(keys);
  }

  /** All the text, by copying it: Monaco draws only the lines in view. It ends up selected. */
  async text(): Promise<string> {
    await this.press("ControlOrMeta+a");
    return this.selection();
  }

  markCount(name: "first-preview" | "preview"): Promise<number> {
    return this.page.evaluate((mark) => performance.getEntriesByName(mark).length, name);
  }

  async #firstPreview(): Promise<void> {
    // Unlike `evaluate`, this outlasts a reload that the page starts by itself.
    await this.page.waitForFunction(() => performance.getEntriesByName("first-preview").length > 0);
  }
}
