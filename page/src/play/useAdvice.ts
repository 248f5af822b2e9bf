// Hints, odds and the verdict on a loss, worked out from what the player sees and nothing else.

import { useEffect, useState } from "preact/hooks";
import { type Lens, wantsNudge } from "../answer/lens";
import { thinker } from "../engine/engine";
import type { Answer, Game } from "../engine/protocol";

/** Flags are opinions, so advice outlives a change of them. */
function withoutMarks(link: string): string {
  return link.replace(/[F?]/g, "H");
}

export function useAdvice(game: Game) {
  const position = withoutMarks(game.link);
  const [askedOf, setAskedOf] = useState<string>();
  const [given, setGiven] = useState<{ of: string; answer?: Answer; problem?: string }>();
  const [lens, setLens] = useState<Lens>({ view: "answer", step: 0 });
  // A hint is for one move, but the odds and the fewest clicks follow the game.
  const followsGame =
    askedOf !== undefined && (lens.view === "odds" || lens.view === "clicks") && game.standing !== "fair";
  const isWanted =
    game.status === "lost" || (game.status === "playing" && game.begun && (askedOf === position || followsGame));

  useEffect(() => {
    if (!isWanted || game.status === "lost") setAskedOf(undefined);
    if (!isWanted) return;
    let isCurrent = true;
    const request = { link: game.beforeLoss ?? game.link, exploded: game.exploded };
    void thinker
      .inTurn(async (call) => (isCurrent ? call("advise", request) : undefined))
      .then((outcome) => {
        if (!outcome || !isCurrent) return;
        const answer = "Ok" in outcome ? outcome.Ok : undefined;
        setGiven("Ok" in outcome ? { of: position, answer: outcome.Ok } : { of: position, problem: outcome.Err.text });
        const step = answer?.firstSafe ?? null;
        const hint = wantsNudge() ? "nudge" : step === null ? "answer" : "why";
        setLens(({ view }) => ({ view: request.exploded ? "answer" : followsGame ? view : hint, step: step ?? 0 }));
      });
    return () => {
      isCurrent = false;
      setGiven(undefined);
    };
  }, [isWanted, position]);

  const current = isWanted && given?.of === position ? given : undefined;
  return {
    isWanted,
    answer: current?.answer,
    problem: current?.problem,
    lens,
    setLens,
    toggle: () => {
      setAskedOf(isWanted ? undefined : position);
      setLens({ view: "answer", step: 0 });
    },
  };
}
