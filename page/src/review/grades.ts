import type { Caption } from "../answer/lens";
import type { Grade } from "../engine/protocol";

/** Each grade's look. Where clicks share a bar of the timeline, the one of most weight shows. */
export const GRADES: Record<Grade, { title: string; tone: Caption["tone"]; weight: number; sign?: string }> = {
  first: { title: "First click", tone: "nothing", weight: 0 },
  ungraded: { title: "Not graded", tone: "nothing", weight: 0 },
  certain: { title: "Certain", tone: "safe", weight: 1 },
  hunch: { title: "Unproven flag", tone: "nudge", weight: 1 },
  wasted: { title: "Wasted", tone: "nothing", weight: 2 },
  forced: { title: "Forced guess", tone: "guess", weight: 3, sign: "?" },
  needless: { title: "Needless guess", tone: "impossible", weight: 4, sign: "!" },
  fatal: { title: "Mine", tone: "lost", weight: 5, sign: "×" },
};
