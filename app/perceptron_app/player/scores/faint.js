// An RBF score Σ amount × exp(exponent) that is too near 0 for a plain sum. Far from every point its
// terms underflow, so the positive terms and the negative ones are compared by their logarithms.

/** A plain sum below this is not used. */
export const FAINT = 1e-6;
/** A score below this is known only by its sign, since its true size may be too small for a float. */
export const TINY = 1e-100;
const SMALLEST = 1e-250; // still a float, and still below TINY, after any η has multiplied it

/** The logarithm of the sum of the terms that have this sign.
 * @param {number[]} exponents @param {number[]} amounts @param {number} sign */
function logSum(exponents, amounts, sign) {
  let top = -Infinity;
  for (let i = 0; i < amounts.length; i++)
    if (sign * amounts[i] > 0) top = Math.max(top, exponents[i]);
  let total = 0;
  for (let i = 0; i < amounts.length; i++) {
    const counts = sign * amounts[i] > 0 && exponents[i] > top - 40;
    if (counts) total += sign * amounts[i] * Math.exp(exponents[i] - top);
  }
  return top + Math.log(total);
}

/**
 * @param {number[]} exponents @param {number[]} amounts
 * @param {number} leastShare the score is NaN unless it is this share of its terms' size
 * @param {boolean} signOnly gives a value of the right sign that changes gently from spot to spot,
 * so that a boundary drawn through such values is smooth
 * @returns {number}
 */
export function faintScore(exponents, amounts, leastShare, signOnly) {
  if (amounts.every((amount) => !amount)) return 0;
  const positive = logSum(exponents, amounts, 1);
  const negative = logSum(exponents, amounts, -1);
  const larger = Math.max(positive, negative);
  const lead = positive - negative;
  if (Math.abs(lead) > leastShare * (1 + Math.abs(larger))) {
    if (signOnly) return FAINT * Math.tanh(lead / 1e3);
    const size = Math.exp(larger) * -Math.expm1(-Math.abs(lead));
    return Math.sign(lead) * Math.max(size, SMALLEST);
  }
  // Terms from points at the same distance may cancel exactly, and leave something clearer.
  const merged = new Map();
  for (const [i, exponent] of exponents.entries())
    merged.set(exponent, (merged.get(exponent) ?? 0) + amounts[i]);
  if (merged.size === exponents.length) return Number.NaN;
  return faintScore([...merged.keys()], [...merged.values()], leastShare, signOnly);
}
