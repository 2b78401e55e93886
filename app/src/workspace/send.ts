// Downloads, the clipboard, and the compression of share links.
import { deflateSync, inflateSync, strFromU8, strToU8, zipSync } from "fflate";

/** A link that unpacks to more is cut off here, and then reads as damaged. */
const LARGEST_LINK = 16 << 20;

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function downloadZip(name: string, json: string): void {
  const files = (JSON.parse(json) as [string, string][]).map(([path, text]) => [
    path,
    strToU8(text),
  ]);
  download(name, zipSync(Object.fromEntries(files)) as Uint8Array<ArrayBuffer>);
}

export function deflate(text: string): Uint8Array {
  return deflateSync(strToU8(text), { level: 9 });
}

export function inflate(bytes: Uint8Array): string {
  return strFromU8(inflateSync(bytes, { out: new Uint8Array(LARGEST_LINK) }));
}

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
