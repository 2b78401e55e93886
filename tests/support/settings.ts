/** One of the variables that `./dev test` sets. */
export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run the browser tests through ./dev test`);
  return value;
}
