// The esbuild options that turn the source into the files under /web/.
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

export const options = {
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  entryPoints: { main: "src/main.tsx", icon: "src/icon.svg", index: "src/index.html" },
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "out",
  chunkNames: "part-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  target: ["es2022", "safari16"],
  charset: "utf8",
  write: false,
};

/** The content of each file, by name. main.css holds the styles of every part, so theirs are left out. */
export function filesOf(result) {
  const files = result.outputFiles.map((file) => [basename(file.path), file.contents]);
  return new Map(files.filter(([name]) => !/^part-.*\.css$/.test(name)));
}
