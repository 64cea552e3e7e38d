import { needNamed } from "../system/errors.ts";
import { anomaly } from "./anomaly/index.ts";
import { events } from "./events/index.ts";
import { imputation } from "./imputation/index.ts";
import { jump } from "./jump/index.ts";
import type { Kind } from "./kind.ts";

export const KINDS: Kind[] = [anomaly, events, jump, imputation];

export function kindNamed(id: string): Kind {
  return needNamed("kind", id, KINDS);
}
