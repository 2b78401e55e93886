// What each field of Argo and Kubernetes means: the comment in their npm packages' typings, or else our own words.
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

/** By the type's name in the engine's table and the field's, such as `k8s.Container.image`. `*` is any type. */
export async function fieldDescriptions() {
  const tables = await Promise.all(TABLES.map((path) => readFile(path, "utf8")));
  const types = [...new Set(tables.join("\n").match(/^[\w.]+/gmu))];
  const described = types.map(async (type) =>
    (await fieldsOf(type)).map(([field, text]) => [`${type}.${field}`, text]),
  );
  const own = JSON.parse(await readFile("scripts/own-descriptions.json", "utf8"));
  return { ...own, ...Object.fromEntries((await Promise.all(described)).flat()) };
}

/**
 * Each field and its description, the inherited ones first.
 * @param {string} type
 * @returns {Promise<string[][]>}
 */
async function fieldsOf(type) {
  const [folders, name] = type.startsWith("k8s.") ? [KUBERNETES, type.slice(4)] : [ARGO, type];
  const reading = folders.map((folder) => readFile(`node_modules/${folder}/${name}.d.ts`, "utf8"));
  // A type that is newer than the packages has no descriptions.
  const typings = await Promise.any(reading).catch(() => "");
  const heading = /^export interface .*/mu.exec(typings)?.[0] ?? "";
  const bases = [...heading.matchAll(/\b(IIoK8s)?\w*?V1(?:alpha1)?(\w+)/gu)];
  const inherited = await Promise.all(
    bases.map(([, kubernetes, base]) => fieldsOf(`${kubernetes ? "k8s." : ""}${base}`)),
  );
  const fields = [...typings.matchAll(/^ {4}\/\*\*\n((?: {5}\*.*\n)+?) {5}\*\/\n {4}"(\w+)"/gmu)];
  return [
    ...inherited.flat(),
    ...fields.map(([, comment = "", field = ""]) => [field, textOf(comment)]),
  ];
}

/** @param {string} comment */
function textOf(comment) {
  const text = comment.replaceAll(/^ {5}\* ?/gmu, "").replaceAll("\\*", "*");
  // The engine lists the allowed values itself.
  return text.replace(/Possible enum values:.*/su, "").trim();
}
