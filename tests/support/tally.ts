import type { Reporter, Suite } from "@playwright/test/reporter";

/** Closes the run with a line that CI can read. */
export default class Tally implements Reporter {
  #suite?: Suite;

  onBegin(_: unknown, suite: Suite): void {
    this.#suite = suite;
  }

  onEnd(): void {
    const outcomes = this.#suite?.allTests().map((test) => test.outcome()) ?? [];
    const count = (wanted: string) => outcomes.filter((outcome) => outcome === wanted).length;
    console.log(`browser: ${count("expected")} passed, ${count("unexpected")} failed`);
  }
}
