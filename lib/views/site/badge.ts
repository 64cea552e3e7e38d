import { extentOf } from "../../ranking/coverage.ts";
import type { Row } from "../../ranking/standings.ts";
import { figureText, rankedIn, titleIn, type View } from "../view.ts";
import { isPartial } from "./labels.ts";

const LETTER = 6.3;
const PADDING = 14;

/** What `badge.hbs` shows. A badge travels without its page, so it says when a rank is on part of the cases. */
export function badgeOf(view: View, row: Row) {
  const { standings, board } = view;
  const ranked = rankedIn(view).length;
  const label = standings.task.id + (isPartial(board) ? ` (${extentOf(board.coverage)})` : "");
  const message =
    row.rank === null ? "not ranked" : `#${row.rank} of ${ranked} · ${titleIn(view)} ${figureText(view, row)}`;
  const [left, right] = [label, message].map((text) => Math.round(text.length * LETTER) + PADDING);
  return {
    label,
    message,
    width: left + right,
    left: { width: left, middle: left / 2, text: left - PADDING },
    right: { width: right, middle: left + right / 2, text: right - PADDING },
  };
}
