const CHUNK_BYTES = 64 * 1024;

/** Leaves the file open. `onRead` is told how many bytes have been taken. */
export async function* chunksOf(file: Deno.FsFile, onRead?: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  const buffer = new Uint8Array(CHUNK_BYTES);
  for (let total = 0, count; (count = await file.read(buffer)) !== null; total += count) {
    onRead?.(total);
    yield buffer.slice(0, count);
  }
}
