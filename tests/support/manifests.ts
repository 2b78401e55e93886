const SPEC =
  "{entrypoint: say, templates: [{name: say, container: {image: alpine, command: [date]}}]}";

export function workflow(name: string): string {
  return `apiVersion: argoproj.io/v1alpha1\nkind: Workflow\nmetadata: {name: ${name}}\nspec: ${SPEC}\n`;
}

/** `timing` is members of the spec, in flow style. */
export function cronWorkflow(name: string, timing: string): string {
  const head = `apiVersion: argoproj.io/v1alpha1\nkind: CronWorkflow\nmetadata: {name: ${name}}`;
  return `${head}\nspec: {${timing},\n  workflowSpec: ${SPEC}}\n`;
}

/** A name that no other test has used in the sandbox. */
export function freshName(prefix: string): string {
  return `${prefix}-${crypto.randomUUID().slice(0, 8)}`;
}
