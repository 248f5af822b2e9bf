// The page's side of a worker.

import type { Calls, Outcome, ToWorker } from "./protocol";

/** The compiled worker.ts, which build.ts fills in. */
declare const WORKER_SOURCE: string;

class Engine {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** Starts the worker ahead of its first call. */
  warm(): Worker {
    if (!this.worker) {
      this.worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
      this.worker.postMessage((document.getElementById("wasm")?.textContent ?? "") satisfies ToWorker);
    }
    return this.worker;
  }

  /** Runs `work` once all earlier work is done, so that it can see what that left and call the worker alone. */
  inTurn<T>(work: (call: Engine["call"]) => Promise<T>): Promise<T> {
    const result = this.queue.then(() => work(this.call));
    this.queue = result.catch(() => undefined);
    return result;
  }

  private call = async <Name extends keyof Calls>(name: Name, request: Calls[Name]["request"], file?: Blob) => {
    const worker = this.warm();
    const outcome = await new Promise<Outcome<Calls[Name]["reply"]>>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<Outcome<Calls[Name]["reply"]>>) => {
        resolve(data);
      };
      worker.onerror = () => {
        resolve({ Err: { kind: "broken", text: "This browser would not start MineFinder's worker." } });
      };
      worker.postMessage({ request: JSON.stringify({ [name]: request }), file } satisfies ToWorker);
    });
    // After a trap the module's memory cannot be trusted.
    if ("Err" in outcome && outcome.Err.kind === "broken") {
      worker.terminate();
      this.worker = undefined;
    }
    return outcome;
  };
}

/** Reads and analyses, which can take seconds. */
export const thinker = new Engine();
/** Holds the game, so that a click never waits for a hint. */
export const dealer = new Engine();
