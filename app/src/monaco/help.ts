// The texts of hovers and suggestions. Monaco renders Markdown, and users' text must stay text.
import { lazyFile } from "../lazy";

let descriptions: Promise<Record<string, string>> | undefined;

/** What a field such as `Template.dag` means. The table loads when it is first wanted. */
export async function describe(field: string | null): Promise<string | undefined> {
  if (field === null) return undefined;
  descriptions ??= fetch(lazyFile("descriptions")).then((response) => response.json());
  try {
    const table = await descriptions;
    return table[field] ?? table[field.replace(/.*\./u, "*.")];
  } catch {
    descriptions = undefined;
    return undefined;
  }
}

/** A sentence whose code is in backticks, with nothing else taken for markup. */
export function plain(text: string): string {
  const parts = text.split(/`([^`\n]+)`/u);
  return parts.map((part, index) => (index % 2 === 1 ? `\`${part}\`` : escape(part))).join("");
}

function escape(text: string): string {
  return text.replaceAll(/[!-/:-@[-`{-~]/gu, "\\$&");
}

export function codeBlock(text: string): string {
  const longestRun = (text.match(/`+/gu) ?? []).reduce(
    (most, run) => Math.max(most, run.length),
    2,
  );
  const fence = "`".repeat(longestRun + 1);
  return `${fence}plaintext\n${text}\n${fence}`;
}
