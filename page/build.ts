// Joins the page's code, styles, pictures and WebAssembly into one file: `build.ts MODULE.wasm OUT.html`.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";

const [module, out] = process.argv.slice(2);
if (!module || !out) throw new Error("usage: build.ts MODULE.wasm OUT.html");

function bundle(entry: string, options: BuildOptions = {}): { script: string; style: string } {
  const target = ["es2022", "safari16.4"];
  const { outputFiles } = buildSync({
    ...options,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target,
    write: false,
    outdir: ".",
  });
  const text = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { script: text(".js"), style: text(".css") };
}

const define = { WORKER_SOURCE: JSON.stringify(bundle("src/engine/worker.ts").script) };
const { script, style } = bundle("src/main.tsx", { define, loader: { ".png": "base64" } });
const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const parts: Record<string, string> = {
  // The worker inherits this policy, so nothing in the page can reach the network.
  policy: [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "worker-src blob:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
  icon: `data:image/svg+xml;base64,${readFileSync("src/icon.svg", "base64")}`,
  style: `<style>${style}</style>`,
  script: `<script>${script}</script>`,
  wasm: gzipSync(readFileSync(module), { level: 9 }).toString("base64"),
  licences: [
    ["MineFinder", ".."],
    ["Preact", "node_modules/preact"],
  ]
    .map(([name = "", folder = ""]) => `${name}\n\n${readFileSync(`${folder}/LICENSE`, "utf8")}`)
    .join("\n"),
};
writeFileSync(
  out,
  readFileSync("src/index.html", "utf8").replace(/{{(\w+)}}/g, (_, name: string) => parts[name] ?? ""),
);
