// Ways in which a ranking could be made wrong, tried through the library as a user would meet them.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { rank, run, site, submit, taskData, verify } from "../../lib/index.ts";
import { packageRoot } from "../../lib/system/paths.ts";
import { byName } from "../ranking/support.ts";
import { folderWith, podium, refuses, testWith } from "../support.ts";

const sandboxed = testWith("sandbox");
const options = { jobs: 1 };
const edit = (file, change) => writeFileSync(file, change(readFileSync(file, "utf8")));
const boardsOf = async (task) => (await rank(task, options)).standings.boards;
const detector = (score) => `export const detect = (_train, test) => test.map(([value]) => ${score});`;

test.before.each(() => {
  process.chdir(
    folderWith({ "a.ts": detector("value"), "b.ts": detector("-value"), "c.ts": detector("value * value") }),
  );
  cpSync(join(packageRoot, "test/released/v1/tasks"), "tasks", {
    recursive: true,
    filter: (path) => !path.endsWith(".lock.json"),
  });
});

sandboxed("an entry that takes the reference's name does not become the reference", async () => {
  writeFileSync("linear.ts", "export const impute = (values) => values.map((row) => row.map(() => 5));");
  await submit("gaps", "locf", options);
  const before = byName((await boardsOf("gaps"))[0]).locf.overall;
  await submit("gaps", "linear.ts", { ...options, replace: true, family: ["periodic"] });
  const rows = byName((await boardsOf("gaps"))[0]);
  assert.equal([rows.locf.overall, rows["linear (reference)"].overall.mae], [before, 0]);
});

sandboxed("when the data changes, the data decides, and submitting again mends an entry", async () => {
  for (const file of ["a.ts", "b.ts"]) await submit("pumps", file, options);
  await rank("pumps", options);
  edit("tasks/pumps.yaml", (text) => text.replace("train: 20", "train: 25"));
  assert.not.ok((await rank("pumps", { check: true })).current);
  for (const file of ["c.ts", "a.ts"]) await submit("pumps", file, options);
  const { a, b, c } = byName((await boardsOf("pumps"))[0]);
  assert.equal(
    [a, b, c].map((row) => row.rank !== null),
    [true, false, true],
  );
  assert.match(b.unranked, /other data than the task has/);
});

sandboxed("an edited entry is not ranked, completed or verified", async () => {
  const scores = "leaderboards/pumps/entries/a/scores.csv";
  await submit("pumps", "a.ts", options);
  const written = readFileSync(scores, "utf8");
  for (const change of [
    (text) => text.replace(/,ok,[\d.]+/, ",ok,0.5"),
    (text) => text.replace(/^one,.*\n/m, ""),
    (text) => text.replace(",ok,", ",timeout,"),
  ]) {
    writeFileSync(scores, change(written));
    const [[{ rows }], { entries }] = [await boardsOf("pumps"), await verify("pumps", [], options)];
    assert.equal([rows[0].rank, rows[0].families, entries[0].outcome], [null, {}, "failed"]);
    await refuses(() => submit("pumps", "a.ts", options), /has been edited.*--replace/s);
  }
});

sandboxed("the site refuses standings that were computed from another entry of that name", async () => {
  await submit("pumps", "a.ts", options);
  await rank("pumps", options);
  edit("a.ts", (text) => `${text} // the same figures, from another source`);
  await submit("pumps", "a.ts", { ...options, replace: true });
  await refuses(() => site(["pumps"]), /list a, which has changed since; run "podium rank pumps"/);
});

sandboxed(
  "with the real split in place of a stand-in, earlier entries stay in sight on the cases that are shared",
  async () => {
    const split = (gap) =>
      `sequence,time,mark\n${[0, 1, 2].flatMap((id) => [1, 2, 3, 4, 5].map((at) => `${id},${at * at * gap},${at % 2}\n`)).join("")}`;
    const dataset = (name) =>
      `{ name: ${name}, format: splits, marks: 2, train: { path: ${name}/train.csv }, dev: { path: dev.csv }, test: { path: dev.csv } }`;
    const forecaster = (gap) =>
      `export const predictNextEvents = (times, _, lengths) => [times.map((row, at) => row[lengths[at] - 1] + ${gap}), lengths.map(() => 0)];`;
    process.chdir(
      folderWith({
        "tasks/own.yaml": `extends: events-demo\naggregate: skill\nreference: last-mark\nprotocol: { horizon: 2 }\ndatasets: [${dataset("x")}, ${dataset("y")}]`,
        ...{ "dev.csv": split(1), "x/train.csv": split(2), "ours.ts": forecaster(8), "theirs.ts": forecaster(-1) },
      }),
    );
    await taskData("own", { lock: true });
    await submit("own", "ours.ts", options);
    mkdirSync("y");
    writeFileSync("y/train.csv", split(3));
    const { shared, results } = await run("own", ["theirs.ts"], options);
    const names = (rows) => rows.flatMap(({ name, rank }) => (rank ? name : [])).sort();
    assert.equal([shared[0].coverage.have, names(shared[0].standing)], [1, ["last-mark", "ours", "theirs"]]);
    assert.match(results[0].cases.x.message, /theirs.ts predicted 6 times before the last event in x/);
    await submit("own", "theirs.ts", options);
    const boards = await boardsOf("own");
    assert.equal(
      boards.map(({ rows }) => names(rows)),
      [
        ["last-mark", "theirs"],
        ["last-mark", "ours", "theirs"],
      ],
    );
    assert.match(byName(boards[0]).theirs.notes[0].text, /output was corrected on 2 cases/);
  },
);

test("an installed Podium works inside a clone, on the clone's tasks and leaderboards", async () => {
  const cwd = folderWith();
  for (const path of ["package.json", "tasks", "leaderboards/anomaly-demo"])
    cpSync(join(packageRoot, path), join(cwd, path), { recursive: true });
  const { code, stdout } = await podium(["rank", "--check"], { cwd });
  assert.equal([code, stdout], [0, "anomaly-demo: current\n"]);
});

test.run();
