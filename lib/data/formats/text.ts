import { isUtf8 } from "node:buffer";
import { InputError } from "../../system/errors.ts";
import { setting } from "../reading.ts";

const MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** Text as UTF-8 bytes. No byte is ever replaced: a file is UTF-8, says by its mark that it is UTF-16, or has `encoding`. */
export function asUtf8(file: string, bytes: Buffer, encoding?: string): Buffer {
  const named = MARKS[bytes.toString("hex", 0, 2)] ?? encoding;
  if (!named && isUtf8(bytes) && !bytes.subarray(0, 100).includes(0)) return bytes;
  if (!named) {
    const before = bytes.toString("utf8", 0, 2 ** 28).split(/[\ufffd\0]/, 1)[0];
    throw new InputError(
      `${file}:${before.split(/\r\n?|\n/).length}  this is not UTF-8 text; save the file as UTF-8, or name its encoding, as in ${setting("encoding", "windows-1252")}`,
    );
  }
  try {
    // Some versions of Node read windows-1252 as Latin-1, and so lose the euro sign, unless they stream.
    const decoder = new TextDecoder(named, { fatal: true });
    return Buffer.from(decoder.decode(bytes, { stream: true }) + decoder.decode());
  } catch (error) {
    throw new InputError(`${file}: cannot be read in the encoding ${named}: ${(error as Error).message}`);
  }
}
