// The sandbox's Kubernetes API, as its administrator: for setting the scene, and for playing the controller.
import { readFileSync } from "node:fs";
import { Agent, request } from "node:https";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import type { ArgoObject } from "./argo";
import { freshName } from "./manifests";
import { setting } from "./settings";

export const KUBECONFIG = setting("FORESAIL_SANDBOX_KUBECONFIG");
/** A certificate for 127.0.0.1, followed by that of its private CA. */
export const CERTIFICATE = join(dirname(KUBECONFIG), "certs/apiserver.crt");

const server = /server: '(.*?)'/.exec(readFileSync(KUBECONFIG, "utf8"))?.[1];
const agent = new Agent({ ca: readFileSync(CERTIFICATE), keepAlive: true, maxSockets: 8 });

const GROUPS = {
  ClusterWorkflowTemplate: "argoproj.io/v1alpha1",
  ConfigMap: "v1",
  CronWorkflow: "argoproj.io/v1alpha1",
  Namespace: "v1",
  PriorityClass: "scheduling.k8s.io/v1",
  Role: "rbac.authorization.k8s.io/v1",
  RoleBinding: "rbac.authorization.k8s.io/v1",
  Secret: "v1",
  ServiceAccount: "v1",
  Workflow: "argoproj.io/v1alpha1",
  WorkflowTemplate: "argoproj.io/v1alpha1",
};
type Kind = keyof typeof GROUPS;

/** One namespace, or the cluster's own objects if it has no name. */
export class Scope {
  readonly name: string;

  constructor(name = "") {
    this.name = name;
  }

  static async fresh(): Promise<Scope> {
    const name = freshName("team");
    await new Scope().create("Namespace", name, {});
    return new Scope(name);
  }

  create(kind: Kind, name: string, body: { metadata?: object; [field: string]: unknown }) {
    const object = {
      apiVersion: GROUPS[kind],
      kind,
      ...body,
      metadata: { name, ...body.metadata },
    };
    return call("POST", this.#path(kind), object);
  }

  get(kind: Kind, name: string) {
    return call("GET", `${this.#path(kind)}/${name}`);
  }

  async list(kind: Kind) {
    return (await call<{ items: ArgoObject[] }>("GET", this.#path(kind))).items;
  }

  patch(kind: Kind, name: string, patch: object) {
    return call("PATCH", `${this.#path(kind)}/${name}`, patch);
  }

  delete(kind: Kind, name: string) {
    return call("DELETE", `${this.#path(kind)}/${name}`);
  }

  /** Makes an account that may do `verbs` to `resources` here, and nothing else. Gives its token. */
  async account(name: string, verbs: string[], resources: string[]): Promise<string> {
    await this.create("ServiceAccount", name, {});
    await this.create("Role", name, {
      rules: [{ apiGroups: ["", "argoproj.io"], resources, verbs }],
    });
    await this.create("RoleBinding", name, {
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name },
      subjects: [{ kind: "ServiceAccount", name, namespace: this.name }],
    });
    const path = `${this.#path("ServiceAccount")}/${name}/token`;
    return (await call<{ status: { token: string } }>("POST", path, { spec: {} })).status.token;
  }

  #path(kind: Kind): string {
    const root = GROUPS[kind] === "v1" ? "/api/v1" : `/apis/${GROUPS[kind]}`;
    const plural = kind.toLowerCase() + (kind.endsWith("s") ? "es" : "s");
    return `${root}${this.name && `/namespaces/${this.name}`}/${plural}`;
  }
}

/** The sandbox's kubeconfig with another token, as text. */
export function kubeconfigWith(token: string): string {
  return readFileSync(KUBECONFIG, "utf8")
    .replace(/token: '.*?'/, `token: '${token}'`)
    .replace("certs/apiserver.crt", CERTIFICATE);
}

function call<T = ArgoObject>(method: string, path: string, body?: object): Promise<T> {
  const type = method === "PATCH" ? "application/merge-patch+json" : "application/json";
  const headers = { authorization: setting("ARGO_TOKEN"), "content-type": type };
  return new Promise((resolve, reject) => {
    request(`${server}${path}`, { method, agent, headers }, async (response) => {
      const answer = await json(response);
      if ((response.statusCode ?? 500) < 300) resolve(answer as T);
      else reject(new Error(`${method} ${path}: ${JSON.stringify(answer)}`));
    })
      .on("error", reject)
      .end(body && JSON.stringify(body));
  });
}
