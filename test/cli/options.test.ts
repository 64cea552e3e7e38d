import { test } from "uvu";
import * as assert from "uvu/assert";
import { folderWith, podium } from "../support.ts";

async function refused(command, message, where = {}) {
  const { code, stderr } = await podium(command.split(" "), where);
  assert.is(code, 2, stderr);
  assert.match(stderr, message);
  assert.not.match(stderr, /^\s+at /m);
  return stderr;
}

test("an option of one value is neither repeated nor negated", async () => {
  await refused("score a.csv --kind jump --kind events", "--kind may be given only once");
  await refused("site --out a --out b", "--out may be given only once");
  await refused("new program a.py --no-kind", "there is no --no-kind");
});

test("another kind's option is refused", async () => {
  const cwd = folderWith({ "a.csv": "label,score\n0,0\n1,1\n" });
  await refused("score a.csv --convention tab --marks 3", "--marks has no meaning for anomalies", { cwd });
});

test("a search may do without retries", async () => {
  await refused("evolve no-such-task --model m --retries 0", "unknown task");
});

test("a file's control characters never reach the terminal", async () => {
  const cwd = folderWith({
    "a.csv": "label,x\x1b[2J\n0,0\n1,1\n",
    "b.csv": "from,to,estimate\nup\x1b[2J,down,1\ndown,up\x1b[2J,1\n",
  });
  assert.not.match(await refused("score a.csv --convention tab", "among label, x[2J", { cwd }), "\x1b");
  assert.match((await podium(["score", "b.csv", "--kind", "jump"], { cwd })).stdout, "1 = up[2J");
});

test("a suggested command quotes its paths", async () => {
  assert.match((await podium(["new", "program", "my own.ts"])).stdout, "podium run anomaly-demo 'my own.ts'");
});

test.run();
