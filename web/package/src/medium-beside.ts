// The medium module as a file, which a bundler puts beside the bundle.

export async function fetchMedium(url?: string | URL): Promise<BufferSource> {
  const response = await fetch(url ?? new URL("./medium.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} could not be fetched: ${response.status}`);
  return response.arrayBuffer();
}
