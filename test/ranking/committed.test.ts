import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { entriesOf, readEntry } from "../../lib/entries/read-entry.ts";
import { staleness } from "../../lib/entries/run-entry.ts";
import { checksumOf } from "../../lib/entries/write-entry.ts";
import { isCurrent, MissingFiles, readField, standingsOf } from "../../lib/ranking/rank.ts";
import { listBoards, readStandings } from "../../lib/ranking/standings-file.ts";
import { packageRoot } from "../../lib/system/paths.ts";
import { taskFiles } from "../../lib/task/find.ts";
import { loadTask } from "../../lib/task/task.ts";
import { podium, testWith } from "../support.ts";

const tasks = listBoards([join(packageRoot, "leaderboards")]).map(loadTask);

test("every task has standings", () => {
  assert.equal(
    [...taskFiles().keys()].filter((id) => !readStandings(id)),
    [],
  );
});

test("every entry is whole, unedited, of the current task, and on each of its boards", () => {
  for (const task of tasks) {
    const { boards, task: about } = readStandings(task.id);
    assert.is(about.fingerprint, task.fingerprint, `the standings of ${task.id} are stale`);
    for (const place of entriesOf(task)) {
      const entry = readEntry(place);
      const where = `${task.id}/${place.folder}`;
      assert.is(staleness(task, entry), undefined, where);
      assert.is(entry.info.checksum, checksumOf(entry), `${where} was edited`);
      for (const { rows, apart } of boards)
        assert.ok(
          [...rows, ...apart].some((row) => row.entry === place.folder),
          `${where} is not ranked`,
        );
    }
  }
});

test("the standings that need no outside file are current", async () => {
  const checked = [];
  for (const task of tasks) {
    const field = await readField(task).catch((error) =>
      error instanceof MissingFiles ? undefined : Promise.reject(error),
    );
    if (!field) continue;
    assert.ok(isCurrent(task, standingsOf(field)), `run "podium rank ${task.id}"`);
    checked.push(task.id);
  }
  for (const id of ["anomaly-demo", "tab-u", "events-20", "jump-dfr", "tsi-point50"])
    assert.ok(checked.includes(id), id);
});

testWith("sandbox", "python")("an entry of each kind reproduces", async () => {
  const entries = {
    "anomaly-demo": "spectral-gaussian-reconstruction",
    "events-demo": "last-mark",
    "jump-dfr": "counting",
    "imputation-demo": "linear",
  };
  for (const [task, entry] of Object.entries(entries)) {
    const { code, stdout } = await podium(["verify", task, entry, "--sample", "1"]);
    assert.is(code, 0, stdout);
  }
});

test.run();
