// Which screen is up and which question is on show, in step with the browser's history.
//
// Nothing on show changes until a new question has its answer, so a bad file, text or link loses nothing.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressedLink, currentPlace, type NamedFile, type Place, record } from "../address";
import { thinker } from "../engine/engine";
import type { Answer, Problem, Question, Review } from "../engine/protocol";
import { bitmapOf, findFile, keepFile } from "./files";

export interface Shown {
  question: Question;
  answer: Answer;
  bitmap: ImageBitmap | undefined;
}

export interface Reviewed {
  file: NamedFile;
  review: Review;
}

export interface Session {
  /** None while the address that was opened is being answered. */
  screen: Place["screen"] | undefined;
  shown: Shown | undefined;
  reviewed: Reviewed | undefined;
  /** The question that is being worked on. */
  pending: Question | undefined;
  trouble: Problem | undefined;
  /** Settles with the problem, if there is one and no later question has taken this one's place. */
  ask: (question: Question, how?: "push" | "replace") => Promise<Problem | undefined>;
  /** Asks the latest question again, changed. */
  amend: (change: (question: Question) => Question, how?: "push" | "replace") => Promise<Problem | undefined>;
  /** As `ask`, about a replay. */
  review: (file: NamedFile) => Promise<Problem | undefined>;
  go: (screen: Place["screen"]) => void;
  dismiss: () => void;
}

export function useSession(): Session {
  const [screen, setScreen] = useState<Session["screen"]>(() => {
    const { screen } = currentPlace();
    return screen === "solve" || screen === "review" ? undefined : screen;
  });
  const [shown, setShown] = useState<Shown>();
  const [reviewed, setReviewed] = useState<Reviewed>();
  const [pending, setPending] = useState<Question>();
  const [trouble, setTrouble] = useState<Problem>();
  const latest = useRef<{
    shown?: Shown;
    pending?: Question | undefined;
    needsEntry?: boolean;
    opening?: Promise<void> | undefined;
  }>({}).current;

  const setAwaited = (question: Question | undefined) => {
    latest.pending = question;
    latest.needsEntry &&= question !== undefined;
    setPending(question);
  };

  const askNow: Session["ask"] = (question, how = "push") => {
    setAwaited(question);
    latest.needsEntry ||= how === "push";
    const isWanted = () => latest.pending === question;
    return thinker.inTurn(async (call) => {
      if (!isWanted()) return;
      const id = question.source.kind === "file" ? question.source.id : undefined;
      const outcome = await call("ask", question, id ? await findFile(id) : undefined);
      const bitmap = id && "Ok" in outcome && outcome.Ok.picture ? await bitmapOf(id) : undefined;
      if (!isWanted()) return;
      const entry = latest.needsEntry ? "push" : "replace";
      setAwaited(undefined);
      if ("Err" in outcome) return outcome.Err;
      if (id) void keepFile(id);
      record({ screen: "solve", question }, outcome.Ok.link, entry);
      setShown((latest.shown = { question, answer: outcome.Ok, bitmap }));
      setScreen("solve");
      setTrouble(undefined);
      return undefined;
    });
  };

  const review = (file: NamedFile, how: "push" | "replace") => {
    const question: Question = { source: { kind: "file", id: file.id } };
    setAwaited(question);
    return thinker.inTurn(async (call) => {
      const outcome = await call("review", { name: file.name }, await findFile(file.id));
      if (latest.pending !== question) return;
      setAwaited(undefined);
      if ("Err" in outcome) return outcome.Err;
      void keepFile(file.id);
      record({ screen: "review", file }, addressedLink(), how);
      setReviewed({ file, review: outcome.Ok });
      setScreen("review");
      setTrouble(undefined);
      return undefined;
    });
  };

  const show = (wanted: Place["screen"], how: "push" | "replace") => {
    const solved = wanted === "solve" ? latest.shown : undefined;
    const screen = wanted === "play" ? wanted : "home";
    if (solved) record({ screen: "solve", question: solved.question }, solved.answer.link, how);
    else record({ screen }, screen === "play" ? "play" : "", how);
    setScreen(solved ? "solve" : screen);
    setAwaited(undefined);
  };

  const restore = async () => {
    const [place, link] = [currentPlace(), addressedLink()];
    setAwaited(undefined);
    setTrouble(undefined);
    if (place.screen === "home" || place.screen === "play") {
      setScreen(place.screen);
      return;
    }
    let problem = await (place.screen === "review" ? review(place.file, "replace") : askNow(place.question, "replace"));
    // The file may be gone from the device.
    if (problem && (place.screen === "review" || place.question.source.kind === "file"))
      problem = await askNow({ source: { kind: "link", text: link } }, "replace");
    if (!problem) return;
    if (latest.shown) show("solve", "replace");
    else setScreen("home");
    setTrouble(problem);
  };

  // The address is answered first, so that there is something to stay on show if the next question fails.
  const ask: Session["ask"] = (question, how) =>
    latest.opening?.then(() => askNow(question, how)) ?? askNow(question, how);

  useLayoutEffect(() => {
    latest.opening = restore().finally(() => (latest.opening = undefined));
    addEventListener("popstate", () => void restore());
  }, []);

  return {
    screen,
    shown,
    reviewed,
    pending,
    trouble,
    ask,
    async amend(change, how) {
      const question = latest.pending ?? latest.shown?.question;
      return question && ask(change(question), how);
    },
    review: (file) => review(file, "push"),
    go(wanted) {
      setTrouble(undefined);
      if (wanted !== screen) show(wanted, "push");
    },
    dismiss() {
      setTrouble(undefined);
    },
  };
}
