// The page's size, start and speed, and whether it reads as the program does: `bench.ts PROGRAM NATIVE PICTURES`.
// NATIVE is the example of that name in crates/page. Linux only.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import type { Answer, Outcome, Question, ToWorker } from "./src/engine/protocol";
import { LAUNCH, PAGE } from "./tests/browser";

const [STARTS, ROUNDS] = [9, 3];

const [program, native, folder] = process.argv.slice(2);
if (!program || !native || !folder) throw new Error("usage: bench.ts PROGRAM NATIVE PICTURES");
const run = (...words: string[]) => execFileSync(program, words, { encoding: "utf8", stdio: "pipe" });
const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? NaN;
const browser = await chromium.launch(LAUNCH);
const system = await browser.newBrowserCDPSession();

async function pageSeconds(): Promise<number> {
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** The user and system time of the children that have ended. */
function nativeSeconds(): number {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

console.log(`Size: ${(statSync(new URL(PAGE)).size / 1e6).toFixed(2)} MB`);

for (const [what, link, selector] of [
  ["the first screen", "", ".home"],
  ["a link's answer", "#6x2x3/HHHHHH/121111", ".verdict"],
] as const) {
  const [times, work]: [number[], number[]] = [[], []];
  for (let start = 0; start < STARTS; start++) {
    const page = await browser.newPage();
    await page.addInitScript(`window.shown = new Promise((resolve) => new MutationObserver(() => {
      if (document.querySelector("${selector}")) requestAnimationFrame(() => resolve(performance.now()));
    }).observe(document, { childList: true, subtree: true }))`);
    const before = await pageSeconds();
    await page.goto(PAGE + link, { waitUntil: "commit" });
    times.push(await page.evaluate<number>("shown"));
    work.push((await pageSeconds()) - before);
    await page.close();
  }
  console.log(`From opening to ${what}: ${median(times).toFixed(0)} ms, and ${median(work).toFixed(2)} s of CPU time`);
}

// The page's own worker is asked directly, so that drawing is not counted.
const page = await browser.newPage();
await page.addInitScript(
  "window.Worker = class extends Worker { constructor(url) { super(url); window.worker = this; } }",
);
await page.goto(PAGE);
const askWorker = (question: Question) =>
  page.evaluate(
    (request) =>
      new Promise<Outcome<Answer>>((resolve) => {
        const { worker, file } = window as unknown as { worker: Worker; file: Blob };
        worker.onmessage = ({ data }: MessageEvent<Outcome<Answer>>) => resolve(data);
        worker.postMessage({ request, file } satisfies ToWorker);
      }),
    JSON.stringify({ ask: question }),
  );

const pictures = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
  /\.(png|jpe?g)$/.test(name),
);
const seconds = { page: 0, native: 0 };
let same = 0;
for (const path of pictures.map((name) => join(folder, name))) {
  await page.evaluate(`window.file = new Blob([Uint8Array.fromBase64("${readFileSync(path, "base64")}")])`);
  const outcome = await askWorker({ source: { kind: "file", id: path } });
  const { rows } = JSON.parse(run("read", path, "--json")) as { rows: string[] };
  const { mines, safe } = JSON.parse(run("analyze", path, "--json")) as { mines: number | null; safe: unknown };
  const answer = "Ok" in outcome ? outcome.Ok : undefined;
  const advice = answer?.summary.tone === "lost" ? safe : answer?.safe;
  if (JSON.stringify([answer?.rows, answer?.mines, advice]) === JSON.stringify([rows, mines, safe])) same++;
  else console.log(`Read otherwise: ${path}`);

  const before = { page: await pageSeconds(), native: nativeSeconds() };
  for (let round = 0; round < ROUNDS; round++) await askWorker({ source: { kind: "file", id: `${path} ${round}` } });
  seconds.page += (await pageSeconds()) - before.page;
  execFileSync(native, [path, String(ROUNDS)]);
  seconds.native += nativeSeconds() - before.native;
}
const each = (total: number) => `${((1000 * total) / ROUNDS / pictures.length).toFixed(0)} ms`;
console.log(`Read as the program does: ${same} of ${pictures.length}`);
console.log(
  `CPU time a picture: ${each(seconds.page)} against ${each(seconds.native)}, or ${(seconds.page / seconds.native).toFixed(2)} times`,
);
await browser.close();
process.exitCode = same === pictures.length ? 0 : 1;
