// Exact arithmetic on decimals, so that a printed score is the one that a student gets on paper.

/** @typedef {{ digits: bigint, power: number }} Decimal digits × 10^power */

/** A number means its shortest decimal, as in the core. @param {number} value @returns {Decimal} */
export function decimal(value) {
  const [mantissa, exponent] = value.toExponential().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), power: Number(exponent) - fraction.length };
}

/** @param {Decimal} a @param {Decimal} b @returns {Decimal} */
export const times = (a, b) => ({ digits: a.digits * b.digits, power: a.power + b.power });

/** @param {Decimal} a @param {Decimal} b @returns {Decimal} */
export function plus(a, b) {
  if (a.power < b.power) return plus(b, a);
  return { digits: a.digits * 10n ** BigInt(a.power - b.power) + b.digits, power: b.power };
}

/** @param {Decimal[]} factors @param {Numbers} values */
export const dot = (factors, values) =>
  [...values].map((value, j) => times(factors[j], decimal(value))).reduce(plus, decimal(0));

/** Rounds once. @param {Decimal} value */
export const toNumber = ({ digits, power }) => Number(`${digits}e${power}`);
