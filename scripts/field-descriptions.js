// Reads what each field of Argo and Kubernetes means from the comments in their npm packages' typings.
import { readFile } from "node:fs/promises";

const TABLES = ["generated.txt", "corrections.txt"].map(
  (name) => `engine/src/model/fields/${name}`,
);
const ARGO = ["@kubernetes-models/argo-workflows/argoproj.io/v1alpha1"];
const KUBERNETES = [
  "kubernetes-models/v1",
  "kubernetes-models/policy/v1",
  "@kubernetes-models/apimachinery/apis/meta/v1",
];

/** By the type's name in the engine's table and the field's, such as `k8s.Container.image`. */
export async function fieldDescriptions() {
  const tables = await Promise.all(TABLES.map((path) => readFile(path, "utf8")));
  const types = new Set(tables.join("\n").match(/^[\w.]+/gmu));
  return Object.fromEntries((await Promise.all([...types].map(describeType))).flat());
}

/** @param {string} type */
async function describeType(type) {
  const [folders, name] = type.startsWith("k8s.") ? [KUBERNETES, type.slice(4)] : [ARGO, type];
  const reading = folders.map((folder) => readFile(`node_modules/${folder}/${name}.d.ts`, "utf8"));
  // A type that is newer than the packages has no descriptions.
  const typings = await Promise.any(reading).catch(() => "");
  const fields = typings.matchAll(/^ {4}\/\*\*\n((?: {5}\*.*\n)+?) {5}\*\/\n {4}"(\w+)"/gmu);
  return [...fields].map(([, comment = "", field]) => [
    `${type}.${field}`,
    // The engine lists the allowed values itself.
    comment
      .replaceAll(/^ {5}\* ?/gmu, "")
      .split("Possible enum values:")[0]
      ?.replaceAll("\\*", "*")
      .trim(),
  ]);
}
