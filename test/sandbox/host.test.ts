import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { ndarray } from "../../lib/data/arrays.ts";
import { folderWith, podium, refuses, testWith } from "../support.ts";
import { hosting } from "./hosting.ts";

const withBoth = testWith("sandbox", "python");

withBoth("prints of every sort are kept apart from the results", async () => {
  const python = `import ctypes, os, sys
print("loading")
def detect(train, test):
    os.write(1, b"raw\\n"); sys.stderr.write("warning\\n"); ctypes.CDLL(None).write(1, b"from C\\n", 7)
    return [len(sys.stdin.read()), 2, 3]
`;
  await hosting({ "p.py": python }, async (runCase) => {
    const { value, printed } = await runCase(0);
    assert.equal([value, printed], [[0, 2, 3], "loading\nraw\nwarning\nfrom C\n"]);
  });
  await hosting(
    { "p.js": 'export function detect() { console.log("a", [1]); return [0, 2, 3]; }' },
    async (runCase) => {
      const { value, printed } = await runCase(0);
      assert.equal([value, printed], [[0, 2, 3], "a [ 1 ]\n"]);
    },
  );
});

withBoth("an error is shown with the program's own line numbers and none of the host's", async () => {
  const messageOf = async (files) => {
    let message = "";
    await hosting(files, async (runCase) => {
      ({ message } = await runCase(0));
    });
    assert.not.match(message, /host|serve|\/program/);
    return message;
  };
  assert.match(
    await messageOf({
      "p.py": "import aid\n\ndef detect(a, b):\n    return aid.f()\n",
      "aid.py": "def f():\n    1 / 0\n",
    }),
    /File "p.py", line 4.*File "aid.py", line 2.*ZeroDivisionError/s,
  );
  assert.match(await messageOf({ "p.py": "\ndef detect(:\n" }), /File "p.py", line 2.*SyntaxError/s);
  assert.match(await messageOf({ "p.py": "def other(): pass" }), /defines no function detect/);
  assert.match(
    await messageOf({
      "p.ts": "interface A {\n  a: 1;\n}\n\nexport function detect(): A {\n  throw new RangeError('no');\n}",
    }),
    /RangeError: no\n.*p.ts:6:9/,
  );
  assert.match(await messageOf({ "p.ts": "function detect() {}" }), /exports no function detect/);
  await refuses(() => messageOf({ "p.ts": "\nexport function (" }), /^p.ts:2:/);
});

withBoth("includes and settings reach the program", async () => {
  const programs = [
    {
      "p.py": "from pack.aid import two\ndef detect(a, b, n, word): return [n, two, len(word)]",
      "pack/aid.py": "two = 2",
    },
    {
      "p.ts":
        'import { two } from "./pack/aid.js";\nexport const detect = (a, b, { n, word }) => [n, two, word.length];',
      "pack/aid.ts": "export const two: number = 2;",
    },
  ];
  for (const files of programs) {
    await hosting(files, async (runCase) => assert.equal((await runCase(0)).value, [1, 2, 3]), {
      params: { n: 1, word: "é\nx" },
    });
  }
});

withBoth("the seed decides every source of chance", async () => {
  const programs = [
    {
      "p.py":
        "import random\nimport numpy as np\nrng = np.random.default_rng()\ndef detect(a, b): return [random.random(), np.random.rand(), rng.random()]",
    },
    { "p.ts": "const first = Math.random();\nexport const detect = () => [first, Math.random(), Math.random()];" },
  ];
  for (const files of programs) {
    await hosting(files, async (runCase) => {
      const draws = [];
      for (const seed of [1, 2, 1]) draws.push((await runCase(0, { seed })).value);
      assert.equal(draws[2], draws[0]);
      assert.ok(draws[1].every((value, at) => value !== draws[0][at]));
    });
  }
});

withBoth("arrays keep their type and shape, and a kept one crosses once", async () => {
  const programs = [
    {
      "p.py":
        "seen = []\ndef detect(pool, flags, n):\n    seen.append(pool)\n    return [pool[1, 0], pool.dtype == 'int64' and flags.dtype == bool and flags[2], n, seen[0] is pool]",
    },
    {
      "p.ts":
        "const seen = [];\nexport function detect(pool, flags, n) {\n  seen.push(pool);\n  return [pool[1][0], flags[2] === true, n, seen[0] === pool];\n}",
    },
  ];
  const pool = { ...ndarray(Int32Array.of(1, 2, 3, -4, 5, 6), [2, 3]), keep: true };
  for (const files of programs) {
    await hosting(files, async (_runCase, host) => {
      const { value } = await host.runCase(0, 30, (call) =>
        Promise.all([7, 8].map((n) => call(pool, ndarray(Uint8Array.of(0, 0, 1)), n))),
      );
      assert.equal(
        value.map(([{ data }]) => [...data]),
        [
          [-4, 1, 7, 1],
          [-4, 1, 8, 1],
        ],
      );
    });
  }
});

testWith("python", "python3")("without NumPy the message gives the command that installs it", async () => {
  const cwd = folderWith({ "p.py": "" });

  execFileSync("python3", ["-m", "venv", "--without-pip", "bare"], { cwd });
  const bare = await podium(["run", "anomaly-demo", "p.py"], {
    cwd,
    env: { PODIUM_PYTHON: join(cwd, "bare/bin/python") },
  });
  assert.is(bare.code, 2);
  assert.match(bare.stderr, /bare\/bin\/python -m pip install numpy/);
  assert.match(
    (await podium(["run", "anomaly-demo", "p.py"], { cwd, env: { PODIUM_PYTHON: "no-such-python" } })).stderr,
    /PODIUM_PYTHON names no-such-python/,
  );
});

test.run();
