import { expect } from "@playwright/test";
import { setting } from "./settings";

const COLLECTIONS = {
  Workflow: "workflows",
  CronWorkflow: "cron-workflows",
  WorkflowTemplate: "workflow-templates",
  ClusterWorkflowTemplate: "cluster-workflow-templates",
};

export interface ArgoObject {
  metadata: {
    name: string;
    namespace?: string;
    uid: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
  };
  spec: Record<string, unknown>;
  status?: Record<string, unknown>;
}

/** The objects of a kind in the sandbox, read from the Argo Server without Foresail in between. */
export async function storedObjects(
  kind: keyof typeof COLLECTIONS,
  namespace?: string,
): Promise<ArgoObject[]> {
  const { items } = (await call(kind, {}, namespace)) as { items: ArgoObject[] | null };
  return items ?? [];
}

/** Waits until Argo's cache has the Workflows that were created through Kubernetes. */
export async function untilListed(namespace: string, count: number): Promise<void> {
  await expect.poll(async () => (await storedObjects("Workflow", namespace)).length).toBe(count);
}

/** Stores a CronWorkflow with a status of its own, as a controller would have left it. */
export async function storeCronWorkflow(cronWorkflow: object): Promise<void> {
  await call("CronWorkflow", { method: "POST", body: JSON.stringify({ cronWorkflow }) });
}

async function call(
  kind: keyof typeof COLLECTIONS,
  init: RequestInit = {},
  namespace = setting("ARGO_NAMESPACE"),
): Promise<unknown> {
  const scope = kind === "ClusterWorkflowTemplate" ? "" : `/${namespace}`;
  const url = `http://${setting("FORESAIL_SANDBOX")}/api/v1/${COLLECTIONS[kind]}${scope}`;
  const headers = { authorization: setting("ARGO_TOKEN") };
  const response = await fetch(url, { ...init, headers });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

/** One such object. Workflows are listed from a cache, so poll for a new one. */
export async function storedObject(kind: keyof typeof COLLECTIONS, name: string) {
  return (await storedObjects(kind)).find((object) => object.metadata.name === name);
}
