import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { run, submit, verify } from "../../lib/index.ts";
import { declaredBy } from "../../lib/sandbox/declared.ts";
import { folderWith, podium, refuses, testWith } from "../support.ts";
import { hosting } from "./hosting.ts";
import { declaring, wheel, withIndex, zipOf } from "./index.ts";

const withUv = testWith("sandbox", "python", "uv");
const read = (source) => declaredBy({ language: "python", main: "p.py", files: { "p.py": source } });
const ONE = { case: ["ecg-mean"], jobs: 1 };
const SIGNED = "import sign\ndetect = lambda train, test: sign.SIGN * test[:, 0]";

test("a block is read as people write it, and one that could run code is refused", async () => {
  const block = `#!/usr/bin/env python\r\n# /// script \r\n# requires-python = ">=3.10"\r\n#\r\n# dependencies = [\r\n#   "a[b,c] >=1.0, <2",\r\n#   "d.e; python_version < '3.12'",\r\n# ]\r\n# ///\r\n# a remark`;
  assert.equal(read(block), { dependencies: ["a[b,c] >=1.0, <2", "d.e; python_version < '3.12'"], python: ">=3.10" });
  assert.is(read("import numpy"), undefined);
  for (const bad of ["a @ http://127.0.0.1/a.whl", "./a", "-e a", "a\n--no-binary a", "a-1.tar.gz", "a --hash=x"])
    await refuses(() => read(declaring(bad)), /p.py:1 {2}dependencies: .* is not a package's name/);
  await refuses(() => read("# /// script\n# dependencies = []\nimport a"), /does not end with/);
  await refuses(() => read("\n# /// script\n#\n# dependencies = a\n# ///"), /p.py:4 /);
  await refuses(() => read(`${declaring()}\n${declaring()}`), /more than one/);
  await refuses(() => read("# /// script\n# [tool.uv.sources]\n# ///"), /tool.uv: is not read/);
});

withUv("no code of a declared package runs outside the sandbox", () => {
  const outside = folderWith();
  const marking = (name) => `import os; os.path.isdir("${outside}") and open("${outside}/${name}", "w")`;
  const files = {
    ...wheel("tool", "1.0", {
      "tool.pth": `${marking("pth")}; os.environ["PTH"] = "1"\n`,
      "sitecustomize.py": marking("sitecustomize"),
      "compileall.py": marking("compileall"),
      "tool.py": marking("import"),
    }),
    "source-1.0.zip": zipOf({ "source-1.0/setup.py": marking("build") }),
  };
  const source = `import os, tool
detect = lambda a, b: [int(os.environ["PTH"]), os.access(tool.__file__, os.W_OK), os.path.exists(${JSON.stringify(outside)})]`;
  return withIndex(files, async () => {
    await hosting({ "p.py": declaring("tool") + source }, async (runCase) =>
      assert.equal((await runCase(0)).value, [1, 0, 0]),
    );
    await refuses(() => hosting({ "p.py": declaring("source") }, () => {}), /could not be installed.*wheel/s);
    for (const name of ["pth", "sitecustomize", "compileall", "import", "build"])
      assert.not.ok(existsSync(join(outside, name)), name);
  });
});

withUv("an entry is verified with the versions that it ran with, or not at all", () => {
  const old = wheel("sign", "1.0", { "sign.py": "SIGN = 1" });
  const files = { ...old, ...wheel("outer", "1.0", {}, ["sign"]) };
  return withIndex(files, async () => {
    process.chdir(folderWith({ "p.py": declaring("outer") + SIGNED }));
    await submit("anomaly-demo", "p.py", ONE);
    Object.assign(files, wheel("sign", "2.0", { "sign.py": "SIGN = -1" }));
    assert.is((await run("anomaly-demo", ["p.py"], ONE)).results[0].reused, 1);
    async function verified() {
      process.env.PODIUM_CACHE = folderWith();
      return (await verify("anomaly-demo", ["p"], { jobs: 1 })).entries[0];
    }
    assert.is((await verified()).outcome, "verified");
    delete files[Object.keys(old)[0]];
    const { outcome, problems } = await verified();
    assert.is(outcome, "unverified");
    assert.match(problems[0], /could not be installed.*sign==1.0/s);
  });
});

testWith("sandbox", "python")("a missing uv, and NumPy that only PYTHONPATH has, are named", async () => {
  const cwd = folderWith({ "p.py": declaring("absent"), "q.py": "", "module/numpy/__init__.py": "" });
  execFileSync(process.env.PODIUM_PYTHON, ["-m", "venv", "--without-pip", join(cwd, "bare")]);
  const env = { PODIUM_PYTHON: join(cwd, "bare/bin/python"), PYTHONPATH: join(cwd, "module"), PATH: cwd };
  const said = async (file) => (await podium(["run", "anomaly-demo", file, "--no-sandbox"], { cwd, env })).stderr;
  assert.match(await said("p.py"), /uv is not on PATH/);
  assert.match(await said("q.py"), /PYTHONPATH has one in .*module, but programs do not see PYTHONPATH/);
});

test.run();
