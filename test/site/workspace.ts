import * as assert from "uvu/assert";
import { folderWith, podium } from "../support.ts";

export const HOSTILE_NAME = '<script>alert("name")</script>';
export const HOSTILE_SOURCE = `// </script></code></pre><img src=x onerror="alert('source')"> {{title}}
export function detect(train, test) {
  if (test[0][0] > test[1][0] && test[1][0] > test[2][0]) throw new Error("<b>falling</b>");

  return test.map(([value]) => Math.abs(value));
}`;

/** A workspace whose own entry on anomaly-demo has markup in its name, source and description, and fails some cases. */
export async function hostileWorkspace() {
  const cwd = folderWith({ "hostile.ts": HOSTILE_SOURCE });
  const about = ["--name", HOSTILE_NAME, "--description", '"><i>mine</i>', "--link", "https://example.org/?a=1&b=2"];
  const submitted = await podium(["submit", "anomaly-demo", "hostile.ts", "--no-sandbox", "--jobs", "1", ...about], {
    cwd,
  });
  assert.is(submitted.code, 1, submitted.stderr);
  const ranked = await podium(["rank", "anomaly-demo"], { cwd });
  assert.is(ranked.code, 0, ranked.stderr);
  return cwd;
}
