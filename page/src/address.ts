// The address ends in the position on show. Its history entry holds the rest: the picture's id and the corrections.

import type { Question } from "./engine/protocol";

export interface NamedFile {
  id: string;
  name: string;
}

export type Place =
  | { screen: "home" }
  | { screen: "play" }
  | { screen: "solve"; question: Question }
  | { screen: "review"; file: NamedFile };

interface Entry {
  version: 1;
  link: string;
  place: Place;
}

export function addressedLink(): string {
  return location.hash.slice(1);
}

export function currentPlace(): Place {
  const [entry, link] = [history.state as Partial<Entry> | null, addressedLink()];
  if (entry?.version === 1 && entry.link === link && entry.place) return entry.place;
  if (link === "play") return { screen: "play" };
  return link ? { screen: "solve", question: { source: { kind: "link", text: link } } } : { screen: "home" };
}

let retry: number | undefined;

export function record(place: Place, link: string, how: "push" | "replace"): void {
  const [entry, address] = [{ version: 1, link, place } satisfies Entry, new URL(location.href)];
  address.hash = link;
  clearTimeout(retry);
  try {
    history[`${how}State`](entry, "", address);
  } catch {
    // Safari refuses more than some hundred changes in a short time, which fast play can reach.
    retry = window.setTimeout(() => record(place, link, how), 2000);
  }
}

addEventListener("popstate", () => clearTimeout(retry));
