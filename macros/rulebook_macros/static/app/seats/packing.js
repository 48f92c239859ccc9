// Bytes and data as text that is safe in an address.

const LARGEST = 2_000_000;

export const textOf = (bytes) =>
  btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

export const bytesOf = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

export async function pack(data) {
  const squeezed = new Blob([JSON.stringify(data)]).stream().pipeThrough(new CompressionStream("deflate"));
  return textOf(await new Response(squeezed).arrayBuffer());
}

/** Throws if the text is damaged, or would unpack to more than any view could be. */
export function unpack(text) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, onward) {
      size += chunk.length;
      if (size > LARGEST) throw new RangeError("It is too large.");
      onward.enqueue(chunk);
    },
  });
  const stream = new Blob([bytesOf(text)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(limit)).json();
}
