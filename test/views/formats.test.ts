import { tableFromIPC } from "apache-arrow";
import { parse } from "csv-parse/sync";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { caseList } from "../../lib/ranking/case-list.ts";
import { arrow } from "../../lib/views/arrow.ts";
import { COLUMNS, printedTable } from "../../lib/views/board-table.ts";
import { csv } from "../../lib/views/csv.ts";
import { formatStandings } from "../../lib/views/formats.ts";
import { json } from "../../lib/views/json.ts";
import { latex } from "../../lib/views/latex/float.ts";
import { markdown } from "../../lib/views/markdown.ts";
import { text as plain } from "../../lib/views/text.ts";
import { viewsOf } from "../../lib/views/view.ts";
import { casesOf, quotedEntry, runEntry, standingsWith, taskWith } from "../ranking/support.ts";
import { testWith } from "../support.ts";
import { latexProblems } from "./latex.ts";

const ODD = "A_B & 50% \\x";
const task = taskWith({ boards: [{ id: "part", title: "Part", without: ["a2", "c0"] }] });
const cases = casesOf({ a: 3, b: 1, c: 1 });
const names = [ODD, "=1+1", "<b>|[x](y)</b>", "[é ~^$#{} 中 😀 `]"];
const entries = [
  ...names.map((name, at) =>
    runEntry(
      task,
      cases,
      name,
      cases.map((_, each) => 0.9 - at / 5 - each / 100),
    ),
  ),
  quotedEntry(task, "paper", { a: 0.1, b: 0.1, c: 0.1 }, [{ type: "leak", text: "Seen 100% of it.", families: ["b"] }]),
  quotedEntry(task, "other", { a: 1, b: 1, c: 1 }, [{ type: "apart", text: "Another protocol." }]),
];
const standings = standingsWith(task, cases, entries);
const [full, part] = viewsOf(standings);
const views = [{}, { families: true }];

test("every format says how much of the task a partial board covers, and what is set apart", () => {
  for (const view of views) {
    const texts = [plain, markdown, latex].map((write) => write(printedTable(part, view)));
    for (const text of [...texts, csv([part], view)]) {
      assert.match(text, "3 of 5 cases; none of c");
      assert.match(text, /Set apart.*Another protocol/);
      assert.match(text, "Possible leak");
      if (view.families) assert.match(text, /a \(2 of 3\)|a,2 of 3/);
    }
  }
  assert.equal(json([part]).coverage.missingFamilies, ["c"]);
});

test("LaTeX has the best in bold and the second underlined", () => {
  const tex = latex(printedTable(full, { brief: true }));
  assert.match(tex, "A\\_B \\& 50\\% \\textbackslash{}x & run & \\textbf{0.880}");
  assert.match(tex, "=1+1 & run & \\underline{0.680}");
});

testWith("pdflatex")("LaTeX fits the page and loses no figure, whatever the names, sizes and width", () => {
  const long = ["W".repeat(100), "a-".repeat(50), "a b ".repeat(25), "M%".repeat(40)];
  const many = casesOf(Object.fromEntries([...Array(30).keys()].map((at) => [at < 4 ? long[at] : `family ${at}`, 1])));
  const crowd = (size) =>
    [...Array(size).keys()].map((row) =>
      runEntry(
        task,
        many,
        long[row] ?? `m${row}`,
        many.map((_, at) => ((row * 31 + at) % 997) / 997),
      ),
    );
  const own = taskWith();
  const [few, all] = [5, 90].map((size) => standingsWith(own, many, crowd(size)));
  const tables = (width) => [
    ...[standings, few, all].flatMap((each) =>
      ["metric", "family"].map((by) => formatStandings([each], { format: "latex", by, width })),
    ),
    formatStandings([few, standings], {
      format: "latex",
      by: "family",
      join: true,
      width,
      caption: long.join(" ") + ODD,
      label: "tab:a",
    }),
    formatStandings([few], { format: "latex", width, columns: Object.keys(COLUMNS) }),
  ];
  assert.equal(latexProblems(tables()), []);
  assert.equal(latexProblems(tables(), "12pt"), []);
  assert.equal(latexProblems(tables(229), "twocolumn"), []);
  assert.is(tables()[5].match(/\b0\.\d{3}\b/g).length, 90 * 31);
});

test("a name stays text in CSV and in Markdown", () => {
  const rows = parse(csv([full, part]), { columns: true });
  assert.equal(
    rows.slice(0, 2).map((row) => [row.rank, row.name, row["vus-pr"]]),
    [
      ["1", ODD, "0.88"],
      ["2", "'=1+1", "0.68"],
    ],
  );
  assert.match(markdown(printedTable(part)), "| \\<b\\>\\|\\[x\\](y)\\</b\\> |");
});

test("JSON leads with the first board that ranks anyone", () => {
  assert.is(json([full, part]).board, "full");
  const partial = standingsWith(task, cases, [runEntry(task, cases, "x", [1, 1, undefined, 1])]);
  const { board, coverage, rows, otherBoards } = json(viewsOf(partial));
  assert.equal([board, coverage.have, rows[0].rank, otherBoards[0].rows[0].rank], ["part", 3, 1, null]);
});

test("Arrow has a row for each entry and case", () => {
  const table = tableFromIPC(arrow(caseList({ task, cases, everyone: entries }, cases), ["vus-pr"]));
  assert.is(table.numRows, 20);
  assert.equal(
    { ...table.get(0).toJSON() },
    { name: ODD, evidence: "run", case: "a0", family: "a", status: "ok", "vus-pr": 0.9, seconds: 1, apart: null },
  );
});

test.run();
