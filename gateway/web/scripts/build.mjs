// Writes the bundle that the gateway serves. With --check, fails unless the stored one is what the source gives.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { filesOf, options } from "./bundle.mjs";

const folder = new URL("../../roundhouse_gateway/web/static/", import.meta.url);
const files = filesOf(await build({ ...options, minify: true }));

if (process.argv.includes("--check")) {
  const stored = existsSync(folder) ? readdirSync(folder) : [];
  const same = (name) => files.has(name) && readFileSync(new URL(name, folder)).equals(files.get(name));
  if (stored.length !== files.size || !stored.every(same)) {
    console.error("The web client's bundle is not that of its source. Run `make web`.");
    process.exit(1);
  }
} else {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of files) writeFileSync(new URL(name, folder), content);
}
