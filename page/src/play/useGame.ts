// The game lives in the WebAssembly. This sends it commands, keeps its clock ticking and does its storing.

import { useEffect, useState } from "preact/hooks";
import { dealer } from "../engine/engine";
import type { Command, Game, Problem } from "../engine/protocol";
import { load, store } from "../ui/storage";

const STORED = ["game.json", "records.json", "settings.json"];
const UNSAVED = "This browser will not store the game or its records, so they last only while the page is open.";

/** Each is told once. */
const told = new Set<string>();

export function useGame() {
  const [game, setGame] = useState<Game>();
  const [warning, setWarning] = useState<string>();

  const send = (command: Command): Promise<Problem | undefined> => {
    const [now, date] = [Math.round(performance.now()), Math.floor(Date.now() / 1000)];
    return dealer.inTurn(async (call) => {
      const texts = STORED.map((name) => [name, load(name)] as const);
      const stored = Object.fromEntries(texts.flatMap(([name, text]) => (text === null ? [] : [[name, text]])));
      const outcome = await call("play", { command, now, date, chance: Math.floor(Math.random() * 2 ** 53), stored });
      if ("Err" in outcome) return outcome.Err;
      const isKept = outcome.Ok.writes.map(([name, text]) => store(name, text)).every(Boolean);
      const news = [...new Set([...outcome.Ok.warnings, ...(isKept ? [] : [UNSAVED])])].filter(
        (text) => !told.has(text),
      );
      for (const text of news) told.add(text);
      if (news.length > 0) setWarning(news.join(" "));
      setGame(outcome.Ok);
      return undefined;
    });
  };
  const play = (command: Command) =>
    void send(command).then((problem) => {
      if (problem) setWarning(problem.text);
    });

  const replay = async () => {
    const outcome = await dealer.inTurn((call) => call("replay", null));
    if ("Err" in outcome) setWarning(outcome.Err.text);
    return "Ok" in outcome ? new Blob([new Uint8Array(outcome.Ok)]) : undefined;
  };

  useEffect(() => {
    const pauseIfHidden = () => {
      if (document.hidden) play({ pause: true });
    };
    play({ pause: document.hidden });
    document.addEventListener("visibilitychange", pauseIfHidden);
    return () => {
      document.removeEventListener("visibilitychange", pauseIfHidden);
      play({ pause: true });
    };
  }, []);
  useEffect(() => {
    const timer = game?.tick ? setTimeout(() => play("look"), game.tick) : undefined;
    return () => clearTimeout(timer);
  }, [game]);

  return { game, send, play, replay, warning, dismiss: () => setWarning(undefined) };
}
