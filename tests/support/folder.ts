import { execFileSync } from "node:child_process";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../fixtures/repository", import.meta.url));

/** A copy of the fixture repository, with everything committed. */
export class Checkout {
  readonly root: string;

  private constructor(root: string) {
    this.root = root;
  }

  static async create(): Promise<Checkout> {
    const checkout = new Checkout(await mkdtemp(join(tmpdir(), "foresail-checkout-")));
    await cp(REPOSITORY, checkout.root, { recursive: true });
    checkout.git("init", "--quiet");
    checkout.commit();
    return checkout;
  }

  path(name: string): string {
    return join(this.root, name);
  }

  read(name: string): Promise<string> {
    return readFile(this.path(name), "utf8");
  }

  /** Changes a file as another program would. */
  async edit(name: string, change: (text: string) => string): Promise<void> {
    await writeFile(this.path(name), change(await this.read(name)));
  }

  commit(): void {
    this.git("add", "--all");
    this.git(
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.com",
      "commit",
      "--quiet",
      "--message=test",
    );
  }

  remove(): Promise<void> {
    return rm(this.root, { recursive: true });
  }

  private git(...flags: string[]): void {
    execFileSync("git", flags, { cwd: this.root });
  }
}
