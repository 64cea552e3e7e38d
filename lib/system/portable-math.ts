// Functions for generated data, whose digests a lock pins. The language leaves the last bit of Math.exp, Math.sin and
// `**` to the engine. These use only exactly rounded operations, so they give the same bits on every Node and processor.
import reduce from "@stdlib/math-base-special-rempio2";

export { default as exp } from "@stdlib/math-base-special-exp";
export { default as log } from "@stdlib/math-base-special-ln";
export { default as log1p } from "@stdlib/math-base-special-log1p";

// stdlib's sine and power round otherwise than the values that the packaged locks pin, so those two are written here.
// The coefficients, highest power first, are fdlibm's (Sun Microsystems, 1993).
const SINE = [
  1.58969099521155e-10, -2.5050760253406863e-8, 2.7557313707070068e-6, -1.984126982985795e-4, 8.33333333332249e-3,
];
const SINE_CUBIC = -0.16666666666666632;
const COSINE = [
  -1.1359647557788195e-11, 2.087572321298175e-9, -2.7557314351390663e-7, 2.480158728947673e-5, -1.388888888887411e-3,
  0.0416666666666666,
];
const EXPONENTIAL = [
  4.1381367970572385e-8, -1.6533902205465252e-6, 6.613756321437934e-5, -2.7777777777015593e-3, 0.16666666666666602,
];
const [LN2_HEAD, LN2_TAIL] = [0.6931471824645996, -1.904654299957768e-9];

export const square = (x: number): number => x * x;

const polynomial = (coefficients: number[], x: number) => coefficients.reduce((sum, each) => each + x * sum);
const bits = new DataView(new ArrayBuffer(8));

/** The number with its last 32 bits cleared, so that a product of two such numbers is exact. */
function headOf(x: number): number {
  bits.setFloat64(0, x);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

export function sin(angle: number): number {
  const rest = [0, 0];
  const quarter = reduce(angle, rest) & 3;
  const [x, tail] = rest;
  const z = x * x;
  const sign = quarter < 2 ? 1 : -1;
  if (quarter % 2 === 0) {
    const [cube, series] = [z * x, polynomial(SINE, z)];
    if (x === angle) return x + cube * (SINE_CUBIC + z * series);
    return sign * (x - (z * (0.5 * tail - cube * series) - tail - cube * SINE_CUBIC));
  }
  // Taking part of x²/2 from the 1 first keeps the last subtraction accurate.
  const size = headOf(Math.abs(x));
  const part = size < headOf(0.3) ? 0 : size > 0.78125 ? 0.28125 : size / 4;
  return sign * (1 - part - (0.5 * z - part - (z * (z * polynomial(COSINE, z)) - x * tail)));
}

/** 2 to a power between −30 and 30. */
export function exp2(power: number): number {
  const whole = Math.sign(power) * Math.round(Math.abs(power));
  const head = headOf(power - whole);
  const [u, v] = [head * LN2_HEAD, (power - whole - head) * Math.LN2 + head * LN2_TAIL];
  const z = u + v;
  const lost = v - (z - u);
  const c = z - z * z * polynomial(EXPONENTIAL, z * z);
  const fraction = 1 - ((z * c) / (c - 2 - (lost + z * lost)) - z);
  return whole < 0 ? fraction / (1 << -whole) : fraction * (1 << whole);
}
