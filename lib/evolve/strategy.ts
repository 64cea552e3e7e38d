import type { Random } from "../system/random.ts";
import type { Attempt, Origin } from "./attempt.ts";

export interface Plan extends Origin {
  /** Views for the strategy's template, from the fullest to the leanest. The first that fits is sent. */
  views: object[];
}

/** A strategy keeps no state: it plans from the attempts alone, so a resumed run goes on where it was. */
export interface Strategy {
  /** Also the name of its template. */
  id: string;
  /** How many attempts are under way at once, by default. */
  parallel: number;
  /** `attempts` is in order, and includes those that are still under way. */
  plan(
    attempts: Attempt[],
    number: number,
    settings: { islands: number; better: "higher" | "lower"; random: Random },
  ): Plan;
}
