/** Reads what scene.py packs. */

const TYPES = { Uint8: Uint8Array, Int8: Int8Array, Int32: Int32Array, Float32: Float32Array };

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<import("./player.js").Scene>}
 */
export async function unpack(bytes) {
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(inflated).arrayBuffer();
  const end = 4 + new DataView(buffer).getUint32(0, true);
  return JSON.parse(new TextDecoder().decode(buffer.slice(4, end)), (_, value) => {
    if (!value?.$array) return value;
    const [type, from, to] = value.$array;
    return new TYPES[type](buffer.slice(end + from, end + to));
  });
}
