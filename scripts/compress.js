// Puts a brotli and a gzip copy beside each file of a release, for a server to send as they are.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, brotliDecompress, constants, gzip } from "node:zlib";

/**
 * Brotli at its best takes seconds, so the last build's copy is kept if it still holds the same.
 * @param {Buffer} plain
 * @param {string} lastCopy
 */
async function brotli(plain, lastCopy) {
  const last = await readFile(lastCopy).catch(() => null);
  const unpacked = last && (await promisify(brotliDecompress)(last).catch(() => null));
  if (last && unpacked?.equals(plain)) return last;
  const params = { [constants.BROTLI_PARAM_QUALITY]: 11, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return promisify(brotliCompress)(plain, { params });
}

/**
 * @param {string} folder
 * @param {string} lastBuild
 */
export async function compress(folder, lastBuild) {
  const names = await readdir(folder, { recursive: true });
  const compressible = names.filter((name) => /\.(css|js|json|ttf|wasm)$/u.test(name));
  const compressing = compressible.map(async (name) => {
    const path = join(folder, name);
    const plain = await readFile(path);
    await writeFile(`${path}.br`, await brotli(plain, join(lastBuild, `${name}.br`)));
    await writeFile(`${path}.gz`, await promisify(gzip)(plain, { level: 9 }));
  });
  await Promise.all(compressing);
}
