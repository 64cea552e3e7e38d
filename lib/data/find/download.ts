import { createHash } from "node:crypto";
import { createWriteStream, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { type Dispatcher, fetch } from "undici";
import { draftIn } from "../../system/drafts.ts";
import { httpAgent } from "../../system/http.ts";
import { cannotWrite } from "../../system/write.ts";
import type { Source } from "./source.ts";
import { checkZip } from "./zip.ts";

/** `total` is undefined when the server does not say. */
export type DownloadProgress = (path: string, bytes: number, total: number | undefined) => void;

const ATTEMPTS = 4;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 60_000;
const MOST_BYTES = 16 * 2 ** 30;
/** No later attempt would fare better: there is no such host, or no network. */
const LASTING = ["ENOTFOUND", "EAI_AGAIN", "ENETUNREACH", "EACCES"];

/** How a reply begins that stands in for the file. */
const STAND_INS: [RegExp, string][] = [
  [/^\s*<(!doctype html|html)/i, "the server sent a web page, not the file"],
  [/^version https:\/\/git-lfs\.github\.com\/spec\//, "the server sent a Git LFS pointer, not the file"],
];
const HEAD_BYTES = 200;

/** With `bytes`, its known size takes the place of the limit. */
type Wanted = Source & { bytes?: number };

/** A reply that was understood and is no good. With `waitMs`, it is worth asking again. */
class Refusal extends Error {
  readonly waitMs?: number;
  constructor(message: string, waitMs?: number) {
    super(message);
    this.waitMs = waitMs;
  }
}

/**
 * Downloads to `target`, which appears only once it is whole and has passed its checks, and returns its SHA-256.
 * Throws `InputError` where the fault is the disk's.
 */
export async function download(source: Wanted, target: string, onProgress?: DownloadProgress): Promise<string> {
  const seen = new Set<string>();
  const agent = httpAgent();
  for (let attempt = 1; ; attempt++) {
    let part: string | undefined;
    try {
      mkdirSync(dirname(target), { recursive: true });
      part = draftIn(dirname(target));
      const { sha256, proven } = await fetchTo(source, part, agent, onProgress);
      if (!proven && !seen.has(sha256)) {
        seen.add(sha256);
        throw new Refusal("the server gives no length, and no two downloads agreed", 0);
      }
      renameSync(part, target);
      return sha256;
    } catch (error) {
      // fetch wraps its errors in a bare "fetch failed" or "terminated", so a system's own error is the disk's.
      if ((error as NodeJS.ErrnoException).syscall) throw cannotWrite(target, error);
      const reason = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      const waitMs = error instanceof Refusal ? error.waitMs : LASTING.includes(reason.code ?? "") ? undefined : 0;
      if (waitMs === undefined || attempt === ATTEMPTS) throw new Error(reason.message || reason.code);
      await sleep(Math.min(LONGEST_WAIT_MS, Math.max(waitMs, FIRST_WAIT_MS * 2 ** (attempt - 1))));
    } finally {
      if (part) rmSync(part, { force: true });
    }
  }
}

/** Unless it is `proven`, the file ended with the connection, which is also how a cut one ends (RFC 9112, 6.3). */
async function fetchTo(
  { path, url, sha256, bytes: size }: Wanted,
  part: string,
  dispatcher: Dispatcher,
  onProgress?: DownloadProgress,
): Promise<{ sha256: string; proven: boolean }> {
  const { status, headers, body } = await fetch(url as string, { dispatcher });
  if (status !== 200 || !body) {
    await body?.cancel();
    const passing = status === 408 || status === 429 || status >= 500;
    throw new Refusal(`the server answered ${status}`, passing ? retryAfterMs(headers.get("retry-after")) : undefined);
  }
  const total = (!headers.has("content-encoding") && Number(headers.get("content-length"))) || undefined;
  const hash = createHash("sha256");
  let bytes = 0;
  let head = "";
  const standIn = () => STAND_INS.find(([start]) => start.test(head))?.[1];
  async function* counted(chunks: AsyncIterable<Uint8Array>) {
    for await (const chunk of chunks) {
      if (bytes < HEAD_BYTES) head += Buffer.from(chunk.subarray(0, HEAD_BYTES)).toString();
      bytes += chunk.length;
      if (Math.max(bytes, total ?? 0) > (size ?? MOST_BYTES))
        throw new Refusal(
          standIn() ?? (size ? `it has more than the ${size} bytes expected` : "it is over the limit of 16 GiB"),
        );
      hash.update(chunk);
      onProgress?.(path, bytes, total);
      yield chunk;
    }
  }
  // Opened here, since a stream could still create the file after a failed attempt has removed it.
  const file = createWriteStream(part, { fd: openSync(part, "wx"), flush: true });
  await pipeline(counted(body as unknown as AsyncIterable<Uint8Array>), file);
  const actual = hash.digest("hex");
  if (bytes === 0) throw new Refusal("the server sent an empty file");
  if (actual !== sha256 && standIn()) throw new Refusal(standIn() as string);
  if (sha256 && actual !== sha256) throw new Refusal(`its SHA-256 is ${actual}, not the expected ${sha256}`);
  const isZip = /\.zip$/i.test(path);
  if (isZip)
    await checkZip(part).catch(({ message }) => Promise.reject(new Refusal(`it is not a whole zip: ${message}`, 0)));
  const framed = headers.has("content-length") || /chunked/i.test(headers.get("transfer-encoding") ?? "");
  return { sha256: actual, proven: framed || isZip || sha256 !== undefined };
}

/** The header holds seconds or a date (RFC 9110, 10.2.3). */
function retryAfterMs(header: string | null): number {
  return Number(header) * 1000 || Date.parse(header ?? "") - Date.now() || 0;
}
