// What the page and its WebAssembly say to each other. crates/page has the same shapes in Rust.

/** Column and row, from 0 at the top left. */
export type Cell = readonly [number, number];
export type Point = readonly [number, number];
/** Left, top, right and bottom. */
export type Sides = readonly [boolean, boolean, boolean, boolean];

export interface Frame {
  /** Clockwise from the top left. */
  corners: readonly Point[];
  size?: readonly [number, number];
}

export interface FileSource {
  kind: "file";
  id: string;
  board?: number;
  frame?: Frame;
}

export interface Question {
  source: FileSource | { kind: "link" | "text"; text: string };
  /** Corrections, each a character of position text. */
  set?: readonly (readonly [Cell, string])[];
  /** A number, or "unknown". */
  mines?: string;
  trustFlags?: boolean;
  cut?: Sides;
  exploded?: Cell;
}

export type Tone = "safe" | "likely" | "guess" | "won" | "lost" | "impossible" | "nothing";

export interface Reason {
  title: string;
  text: string;
  safe: Cell[];
  mined: Cell[];
  clues: Cell[];
  letters: [Cell, string][];
}

export interface Answer {
  link: string;
  rows: string[];
  mines: number | null;
  cut: Sides;
  picture: { lattice: Point[]; read: string[]; boards: number | null } | null;
  summary: { tone: Tone; headline: string; details: string[] };
  notes: string[];
  doubts: [Cell, string[]][];
  safe: Cell[];
  mined: Cell[];
  likelySafe: Cell[];
  likelyMined: Cell[];
  guess: Cell | null;
  exploded: Cell | null;
  clash: Cell[];
  fixes: [Cell, string][];
  odds: ({ risk: number; short: string; long: string } | null)[];
  steps: Reason[];
  firstSafe: number | null;
  /** The move for the fewest clicks. */
  shortcut: { text: string; flags: Cell[]; chord: Cell | null; opens: Cell[] } | null;
}

export type Command =
  | "look"
  | "undo"
  | "assist"
  | "restart"
  | { click: Cell }
  | { mark: Cell }
  | { chord: Cell }
  | { pause: boolean }
  | { questionMarks: boolean }
  | { new: { level: string; noGuess: boolean } };

export interface Ranking {
  name: string;
  current: boolean;
  summary: string;
  means: string | null;
  best: string[][];
}

export interface Game {
  link: string;
  rows: string[];
  level: string;
  levels: [name: string, level: string][];
  noGuess: boolean;
  questionMarks: boolean;
  status: "playing" | "won" | "lost";
  standing: "fair" | "assisted" | "practice";
  begun: boolean;
  underway: boolean;
  paused: boolean;
  canUndo: boolean;
  minesLeft: number;
  seconds: number;
  tick: number | null;
  start: Cell | null;
  exploded: Cell | null;
  beforeLoss: string | null;
  victory: string | null;
  footnote: string | null;
  records: Ranking[];
  writes: [name: string, text: string | null][];
  warnings: string[];
}

export type Grade = "first" | "certain" | "forced" | "needless" | "hunch" | "wasted" | "ungraded" | "fatal";

export interface Click {
  millis: number;
  thought: number;
  grade: Grade;
  deed: string;
  verdict: string;
  cell: Cell | null;
  clues: Cell[];
  safe: Cell | null;
  better: Cell | null;
  changes: [Cell, string][];
}

export interface Review {
  level: string;
  rows: string[];
  result: "won" | "lost" | "unfinished";
  headline: string;
  player: string;
  program: string;
  tally: string;
  figures: [name: string, value: string][];
  patterns: string[][];
  /** Places in `clicks`. */
  moments: number[];
  clicks: Click[];
}

export interface Calls {
  review: { request: { name: string }; reply: Review };
  replay: { request: null; reply: number[] };
  ask: { request: Question; reply: Answer };
  advise: { request: { link: string; exploded: Cell | null }; reply: Answer };
  play: {
    request: { command: Command; now: number; date: number; chance: number; stored: Record<string, string> };
    reply: Game;
  };
}

export interface Problem {
  kind: "input" | "noBoard" | "refusal" | "broken";
  text: string;
}

export type Outcome<T> = { Ok: T } | { Err: Problem };

/** A worker gets the module first, as gzip in base64, and then one request at a time. */
export type ToWorker = string | { request: string; file: Blob | undefined };
