import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { packageRoot } from "../lib/system/paths.ts";
import { exp2, sin } from "../lib/system/portable-math.ts";
import { between, seeded } from "../lib/system/random.ts";
import { near } from "./support.ts";

test("the portable sine and power are the engine's, to the last bit or so", () => {
  const random = seeded(1);
  for (let draw = 0; draw < 20_000; draw++) {
    const [angle, power] = [between(random, -1e4, 1e4) * random() ** 6, between(random, -30, 30)];
    near(sin(angle), Math.sin(angle), 3e-16);
    near(exp2(power) / 2 ** power, 1, 5e-16);
  }
});

test("no generator uses a function whose last bit is left to the engine", () => {
  const kinds = join(packageRoot, "lib/kinds");
  const generators = readdirSync(kinds, { recursive: true }).filter((name) =>
    /(generate|inject|prior|simulate|ratchet|masks|validation)\.ts$/.test(name),
  );
  assert.ok(generators.length > 10);
  const inexact = /Math\.(?!(abs|min|max|floor|ceil|round|sqrt|imul|PI|SQRT2)\b)|[^*/\s] \*\* (?!\d\d)/;
  assert.equal(
    generators.filter((name) => inexact.test(readFileSync(join(kinds, name), "utf8"))),
    [],
  );
});

test.run();
