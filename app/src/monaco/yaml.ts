// Monaco's YAML, with an Enter that knows lists and block texts.
import * as monaco from "monaco-editor/editor";
import { conf, language } from "monaco-editor/languages/definitions/yaml/yaml";

const { None } = monaco.languages.IndentAction;
const OPENS_A_BLOCK = String.raw`[^#]*:(\s+[|>][+-]?)?\s*$`;
const IS_AN_ENTRY = String.raw`[\w./-]+:\s`;

function rule(dashes: number, rest: string, levels: number): monaco.languages.OnEnterRule {
  const beforeText = new RegExp(String.raw`^\s*(- ){${dashes}}${rest}`, "u");
  return { beforeText, action: { indentAction: None, appendText: "  ".repeat(levels) } };
}

// A step starts with two dashes. The next line goes under the key, or one level inside it.
const onEnterRules = [
  rule(2, OPENS_A_BLOCK, 3),
  rule(2, IS_AN_ENTRY, 2),
  rule(1, OPENS_A_BLOCK, 2),
  rule(1, IS_AN_ENTRY, 1),
  rule(0, OPENS_A_BLOCK, 1),
];

monaco.languages.register({ id: "yaml" });
monaco.languages.setMonarchTokensProvider("yaml", language);
monaco.languages.setLanguageConfiguration("yaml", { ...conf, onEnterRules });
