// Fixtures for the tests that work with a cluster.
import type { EditorPage } from "./editor-page";
import { test as base } from "./fixtures";
import { CERTIFICATE, Scope } from "./kubernetes";
import { type Served, serve } from "./serve";
import { argoOverTls, type Server } from "./servers";

export { expect } from "./fixtures";

type Connect = (variables?: Record<string, string>, flags?: string[]) => Promise<EditorPage>;

interface Fixtures {
  /** A namespace of this test's own. */
  team: Scope;
  /** Opens the editor behind a `foresail serve` of its own, in that namespace. */
  connect: Connect;
  argo: Server;
  /** The same, in front of `argo`. */
  connectOverTls: Connect;
}

/* oxlint-disable no-empty-pattern -- Playwright reads the dependencies from it. */
export const test = base.extend<Fixtures>({
  team: async ({}, use) => use(await Scope.fresh()),

  connect: async ({ blank, team }, use) => {
    const servers: Served[] = [];
    await use(async (variables, flags) => {
      const served = await serve({ ARGO_NAMESPACE: team.name, ...variables }, flags);
      servers.push(served);
      await blank.open(served.url);
      return blank;
    });
    await blank.page.goto("about:blank");
    await Promise.all(servers.map((served) => served.stop()));
  },

  argo: async ({}, use) => {
    const argo = await argoOverTls();
    await use(argo);
    await argo.stop();
  },

  connectOverTls: async ({ argo, connect, page }, use) => {
    const address = { ARGO_SERVER: argo.address, ARGO_SECURE: "true" };
    await use((variables, flags = [`--certificate-authority=${CERTIFICATE}`]) =>
      connect({ ...address, ...variables }, flags),
    );
    await page.goto("about:blank");
  },
});

export function pod(name: string, ...command: string[]) {
  return { name, container: { image: "alpine", command } };
}

/** A manifest as text. JSON is YAML, and one field a line lets a test select it. */
export function manifest(kind: string, metadata: object, spec: object): string {
  return `${JSON.stringify({ apiVersion: "argoproj.io/v1alpha1", kind, metadata, spec }, null, 1)}\n`;
}

export function caller(library: string) {
  const step = { name: "work", templateRef: { name: library, template: "say" } };
  return { entrypoint: "main", templates: [{ name: "main", steps: [[step]] }] };
}

/** A run that picks some fruit, and then packs each. */
export const HARVEST = {
  entrypoint: "main",
  templates: [
    {
      name: "main",
      steps: [
        [{ name: "pick", template: "pick" }],
        [
          {
            name: "pack",
            template: "pack",
            withParam: "{{steps.pick.outputs.result}}",
            arguments: { parameters: [{ name: "fruit", value: "{{item}}" }] },
          },
        ],
      ],
    },
    pod("pick", "pick"),
    {
      ...pod("pack", "pack", "{{inputs.parameters.fruit}}"),
      inputs: { parameters: [{ name: "fruit" }] },
    },
  ],
};

/** The status that a controller would write, given the nodes by their names without the run's. */
export function status(run: string, phase: string, nodes: Record<string, object>) {
  const entries = Object.entries(nodes).map(([key, node]) => {
    const id = `${run}-${[...key].reduce((sum, char) => sum * 31 + char.charCodeAt(0), 0) % 99_991}`;
    return [
      id,
      { id, name: run + key, displayName: key.split(".").pop() || run, type: "Pod", ...node },
    ];
  });
  return { status: { phase, nodes: Object.fromEntries(entries) } };
}
