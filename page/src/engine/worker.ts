// Runs the WebAssembly, off the page's own thread.

import type { Outcome, Problem, ToWorker } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  page_most_bytes(): number;
  page_input(length: number): number;
  page_respond(requestLength: number): number;
  page_output(): number;
}

let started: Promise<Exports>;

/** Browsers from 2025 on have a much faster way of their own. */
function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const modern = Uint8Array as { fromBase64?: typeof fromBase64 };
  if (modern.fromBase64) return modern.fromBase64(base64);
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

async function start(base64: string): Promise<Exports> {
  const unpacked = new Response(fromBase64(base64)).body?.pipeThrough(new DecompressionStream("gzip"));
  const module = new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
  return (await WebAssembly.instantiateStreaming(module)).instance.exports as unknown as Exports;
}

function failure(kind: Problem["kind"], text: string): Outcome<never> {
  return { Err: { kind, text } };
}

async function respond(request: string, file: Blob | undefined): Promise<Outcome<unknown>> {
  const wasm = await started.catch(() => undefined);
  if (!wasm) return failure("broken", "This browser cannot run MineFinder: it needs one from 2023 or later.");
  if (file && file.size > wasm.page_most_bytes()) {
    return failure("input", `This file is over the limit of ${wasm.page_most_bytes() / 1e6} MB.`);
  }
  const contents = await (file?.arrayBuffer().catch(() => undefined) ?? new ArrayBuffer(0));
  if (!contents) return failure("input", "This file cannot be read.");
  const json = new TextEncoder().encode(request);
  try {
    // Each call may grow the memory, which voids earlier views of it. An address past 2 GB comes back negative.
    const view = (address: number, length: number) => new Uint8Array(wasm.memory.buffer, address >>> 0, length);
    const inputLength = json.length + contents.byteLength;
    const input = view(wasm.page_input(inputLength), inputLength);
    input.set(json);
    input.set(new Uint8Array(contents), json.length);
    const length = wasm.page_respond(json.length);
    return JSON.parse(new TextDecoder().decode(view(wasm.page_output(), length))) as Outcome<unknown>;
  } catch {
    return failure("broken", "MineFinder could not finish, perhaps for lack of memory. A smaller picture may work.");
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (typeof data === "string") {
    started = start(data);
  } else {
    void respond(data.request, data.file).then((outcome) => {
      postMessage(outcome);
    });
  }
};
