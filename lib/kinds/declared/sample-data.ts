import { normal } from "../../system/distributions.ts";
import { seeded } from "../../system/random.ts";

/** Data for `starters/task.yaml`: three weeks of hourly load at each of six sites, by file name. */
export function sampleLoads(): Record<string, string> {
  const sites = Array.from({ length: 6 }, (_, site) => {
    const noise = normal(seeded(site));
    const daily = (hour: number) => Math.sin((2 * Math.PI * (hour + 3 * site)) / 24);
    const loads = Array.from({ length: 21 * 24 }, (_, hour) =>
      (50 + (8 + site) * daily(hour) + 2 * noise()).toFixed(2),
    );
    return [`site-${site + 1}.csv`, `load\n${loads.join("\n")}\n`];
  });
  return Object.fromEntries(sites);
}
