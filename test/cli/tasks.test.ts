import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { folderWith, podium, withServer } from "../support.ts";

function fails({ code, stderr }, pattern, expected = 2) {
  assert.is(code, expected, stderr);
  assert.match(stderr, pattern);
  assert.not.match(stderr, /^\s+at /m);
}

test("a new task runs, survives a damaged cache, and once locked refuses other values", async () => {
  const where = { cwd: folderWith(), env: { PODIUM_CACHE: folderWith() } };
  const run = () => podium(["run", "mine", "z-score", "--json", "--no-cache", "--jobs", "1"], where);
  assert.match((await podium(["new", "task", "mine"], where)).stdout, "next: podium run mine");
  const { overall } = (await run()).json().results[0];
  assert.ok(overall["vus-pr"] > 0);
  const arrays = join(where.env.PODIUM_CACHE, "arrays");
  for (const name of readdirSync(arrays).filter((each) => each.endsWith(".arrow")))
    writeFileSync(join(arrays, name), readFileSync(join(arrays, name)).fill(7, 999, 1999));
  assert.equal((await run()).json().results[0].overall, overall);
  assert.match((await podium(["data", "mine", "--lock"], where)).stdout, "pinned 3 cases in tasks/mine.lock.json");
  appendFileSync(join(where.cwd, "tasks/mine-data/series-2.csv"), "1,0\n");
  fails(await podium(["data", "mine", "--check", "--jobs", "1"], where), /series-2: its values are not the ones/, 1);
  fails(await run(), /series-2: the values from .* are not the ones that tasks\/mine\.lock\.json pins/);
});

test("new overwrites nothing, and refuses a name that cannot be an id", async () => {
  const cwd = folderWith({ "mine.py": "kept" });
  fails(await podium(["new", "program", "mine.py"], { cwd }), /already exists/);
  fails(await podium(["new", "task", "tsb-ad-u"], { cwd }), /already a task/);
  fails(await podium(["new", "task", "../mine"], { cwd }), /cannot be a task's id/);
  assert.equal([readdirSync(cwd), readFileSync(join(cwd, "mine.py"), "utf8")], [["mine.py"], "kept"]);
});

test("list shows the sound tasks beside a broken one and a clash", async () => {
  const own = "extends: anomaly-demo\ntitle: Mine\n";
  const cwd = folderWith({ "tasks/mine.yaml": own, "tasks/bad.yaml": `${own}metric: []`, "tasks/tab-u.yml": own });
  const listed = await podium(["list", "--json"], { cwd });
  fails(listed, /tasks\/bad\.yaml:3:1 {2}unknown key "metric".*are both the task "tab-u"/s);
  const ids = listed.json().map(({ id }) => id);
  assert.equal(
    ["mine", "tsb-ad-u", "bad", "tab-u"].map((id) => ids.includes(id)),
    [true, true, false, false],
  );
});

test("data says which file to put where, and fetches only when asked", async () => {
  const name = "001_NAB_id_1_Web_tr_1_1st_2.csv";
  await withServer(
    (_, response) => response.end("Data,Label\n1,0\n2,1\n"),
    async (url) => {
      const task = `extends: anomaly-demo\ndatasets: [{ format: tsb-ad, path: ${name}, url: "${url}", only: { path: l.csv } }]`;
      const cwd = folderWith({ "t.yaml": task, "l.csv": `file_name\n${name}\n` });
      const data = (...flags) => podium(["data", "t.yaml", ...flags], { cwd, env: { PODIUM_OFFLINE: "" } });
      assert.match((await data()).stdout, `Get it from ${url} and save it as data/${name}`);
      const { coverage, missing } = (await data("--fetch", "--json")).json();
      assert.equal([coverage.have, missing], [1, []]);
    },
  );
});

test("score reads a file, and asks rather than guess", async () => {
  const cwd = folderWith({
    "a.csv": "Score;Label\n0,1;False\n0,4;False\n0,35;True\n0,8;True\n",
    "b.csv": "score,label,anomaly\n1,0,1\n2,1,0\n",
    "c.csv": "score,label\n1,0\n,1\n",
  });
  const score = (...args) => podium(["score", ...args], { cwd });
  const auc = ["--convention", "tsb-ad", "--metric", "auc-roc", "--json"];
  assert.equal((await score("a.csv", ...auc)).json().metrics, { "auc-roc": 0.75 });
  assert.equal((await score("b.csv", ...auc, "--column", "label=anomaly")).json().metrics, { "auc-roc": 0 });
  fails(await score("a.csv"), /--convention/);
  fails(await score("a.csv", "--convention", "tsb-ad"), /needs --window/);
  fails(await score("b.csv", ...auc), /"label" or "anomaly" could be the label column/);
  fails(await score("c.csv", ...auc), /c\.csv:3 {2}"score" is missing/);
});

test.run();
