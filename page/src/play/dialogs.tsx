// Choosing a level, and looking at the records.

import { useState } from "preact/hooks";
import type { Command, Game, Problem } from "../engine/protocol";
import { Button, Check } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { NumberField } from "../ui/NumberField";

export function levelInWords(level: string): string {
  return level.replace(/(\d+)x(\d+)x(\d+)/, "$1 × $2, $3 mines");
}

export function Levels({
  game,
  send,
  onClose,
}: {
  game: Game;
  send: (command: Command) => Promise<Problem | undefined>;
  onClose: () => void;
}) {
  const [parts, setParts] = useState(game.level.split("x"));
  const [noGuess, setNoGuess] = useState(game.noGuess);
  const [problem, setProblem] = useState<string>();
  const start = async () => {
    const problem = await send({ new: { level: parts.map(Number).join("x"), noGuess } });
    if (problem) setProblem(problem.text);
    else onClose();
  };
  return (
    <Dialog title="New game" onClose={onClose}>
      <div class="levels" role="group" aria-label="Level">
        {game.levels.map(([name, level]) => (
          <button
            key={name}
            type="button"
            aria-pressed={level === parts.join("x")}
            onClick={() => setParts(level.split("x"))}
          >
            <strong>{name}</strong> {levelInWords(level)}
          </button>
        ))}
      </div>
      <div class="row even">
        {["Columns", "Rows", "Mines"].map((label, place) => (
          <NumberField
            key={label}
            label={label}
            value={parts[place] ?? ""}
            onInput={(text) => setParts(parts.map((old, index) => (index === place ? text : old)))}
          />
        ))}
      </div>
      <div>
        <Check checked={noGuess} onChange={setNoGuess}>
          No guessing: logic alone solves the board
        </Check>
        <Check checked={game.questionMarks} onChange={(questionMarks) => void send({ questionMarks })}>
          Question marks after flags
        </Check>
      </div>
      {game.underway && game.standing === "fair" && <p class="note">The game in hand will count as lost.</p>}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <Button primary icon="play" onClick={() => void start()}>
        Start
      </Button>
    </Dialog>
  );
}

export function Records({ game, onClose }: { game: Game; onClose: () => void }) {
  const [name, setName] = useState(game.records.find((ranking) => ranking.current)?.name);
  const ranking = game.records.find((ranking) => ranking.name === name);
  return (
    <Dialog title="Records" onClose={onClose}>
      <select aria-label="Level" value={name} onChange={(event) => setName(event.currentTarget.value)}>
        {game.records.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <p>
        {ranking?.summary} {ranking?.means}
      </p>
      {ranking?.best.length ? (
        <table>
          <thead>
            <tr>
              {["Seconds", "3BV", "3BV/s", "Effic.", "Guesses"].map((title) => (
                <th key={title} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          {ranking.best.map((score, place) => (
            <tbody key={place}>
              <tr>
                {score.slice(0, 5).map((text, column) => (
                  <td key={column}>{text}</td>
                ))}
              </tr>
              <tr class="note">
                <td colSpan={5}>{score.slice(5).join(" · seed ")}</td>
              </tr>
            </tbody>
          ))}
        </table>
      ) : null}
      <p class="note">
        Records stay in this browser. A game with a hint or an undone opening, or on a board played before, sets none.
      </p>
    </Dialog>
  );
}
