// What there is to say of a reviewed game as a whole.

import type { Review } from "../engine/protocol";
import { Icon } from "../ui/Icon";
import { GRADES } from "./grades";

export function Summary({ review, onGo }: { review: Review; onGo: (made: number) => void }) {
  const moments = review.moments.flatMap((place) => (review.clicks[place] ? { place, ...review.clicks[place] } : []));
  return (
    <>
      {moments.length > 0 && (
        <section aria-label="Most worth studying">
          <h2 class="label">Most worth studying</h2>
          {moments.map(({ place, grade, deed }) => (
            <button key={place} type="button" class="moment" onClick={() => onGo(place)}>
              <span>
                <strong>{GRADES[grade].title}:</strong> {deed}
              </span>
              <Icon name="right" />
            </button>
          ))}
        </section>
      )}
      <section aria-label="Figures">
        <h2 class="label">Figures</h2>
        <dl class="figures">
          {review.figures.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </section>
      {review.patterns.length > 0 && (
        <section aria-label="Where the time went">
          <h2 class="label">Where the time went</h2>
          <table class="patterns">
            <thead>
              <tr>
                {["Pattern", "Clicks", "Time", "Extra", "Missed"].map((title) => (
                  <th key={title} scope="col">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {review.patterns.map((row) => (
                <tr key={row[0]}>
                  {row.map((text, column) => (
                    <td key={column}>{text}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          <p class="note">In seconds. Extra is the time beyond that of this game's usual click on one number.</p>
        </section>
      )}
    </>
  );
}
