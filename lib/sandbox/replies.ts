import type { NdArray } from "../data/arrays.ts";
import { PREFIX_BYTES, type Reply, sizeOf } from "./frames.ts";

const MOST_HEADER_BYTES = 2 ** 16;
const MOST_BODY_BYTES = 2 ** 30;

export type Received = Reply & { arrays: NdArray<Float64Array>[] };

/** Puts replies together from a pipe's chunks. The other side is the program's, so nothing in them is trusted. */
export class ReplyReader {
  private readonly prefix = Buffer.alloc(PREFIX_BYTES);
  private target: Buffer = this.prefix;
  private filled = 0;

  /** The replies that this chunk completes. Throws on bytes that are no reply. */
  read(chunk: Uint8Array): Received[] {
    const replies: Received[] = [];
    for (let at = 0; at < chunk.length; ) {
      const copied = Math.min(chunk.length - at, this.target.length - this.filled);
      this.target.set(chunk.subarray(at, at + copied), this.filled);
      at += copied;
      this.filled += copied;
      if (this.filled < this.target.length) break;
      const headerBytes = this.prefix.readUInt32LE(0);
      const bodyBytes = this.prefix.readUInt32LE(4);
      if (this.target !== this.prefix) replies.push(decode(this.target, headerBytes));
      else if (headerBytes === 0 || headerBytes > MOST_HEADER_BYTES)
        throw new Error("wrote to the pipe that carries its results");
      else if (bodyBytes > MOST_BODY_BYTES) throw new Error("returned more than the limit of 1 GiB");
      this.target = this.target === this.prefix ? Buffer.allocUnsafeSlow(headerBytes + bodyBytes) : this.prefix;
      this.filled = 0;
    }
    return replies;
  }
}

function decode(frame: Buffer, headerBytes: number): Received {
  try {
    const { type, shapes, message, seconds: claimed, imports } = JSON.parse(frame.toString("utf8", 0, headerBytes));
    const used = { seconds: Number.isFinite(claimed) && claimed > 0 ? claimed : 0, imports: imports?.map(String) };
    if (["error", "import", "invalid", "memory"].includes(type))
      return { type, message: String(message), ...used, arrays: [] };
    let at = headerBytes;
    const arrays = (shapes as number[][]).map((shape) => {
      if (!shape.every((length) => Number.isInteger(length) && length >= 0)) throw new RangeError();
      const data = new Float64Array(frame.buffer, at, sizeOf(shape));
      at += data.byteLength;
      return { data, shape };
    });
    return { type: "return", shapes, ...used, arrays };
  } catch {
    throw new Error("wrote to the pipe that carries its results");
  }
}
