// Reads what packing.py wrote.

/** @type {Record<string, Loose>} */
const ARRAYS = { float64: Float64Array, int32: Int32Array, int8: Int8Array, uint8: Uint8Array };

/** @param {Uint8Array} bytes @returns {Loose} */
export function unpack(bytes) {
  const { buffer } = new Uint8Array(bytes); // a copy, because the bytes may arrive unaligned
  const length = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  return JSON.parse(header, (_, value) =>
    value?.$array
      ? new ARRAYS[value.$array](buffer, 4 + length + value.offset, value.length)
      : value,
  );
}
