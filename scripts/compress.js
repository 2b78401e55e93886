// Puts a brotli and a gzip copy beside each file of a release, for a server to send as they are.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";

/** @param {string} path */
async function compressFile(path) {
  const plain = await readFile(path);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 11, [constants.BROTLI_PARAM_LGWIN]: 24 };
  await writeFile(`${path}.br`, await promisify(brotliCompress)(plain, { params }));
  await writeFile(`${path}.gz`, await promisify(gzip)(plain, { level: 9 }));
}

/** @param {string} folder */
export async function compress(folder) {
  const names = await readdir(folder, { recursive: true });
  const compressible = names.filter((name) => /\.(css|js|json|ttf|wasm)$/u.test(name));
  await Promise.all(compressible.map((name) => compressFile(join(folder, name))));
}
