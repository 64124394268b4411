import { createTarDecoder } from 'modern-tar';
import { DamagedArchive, Fault, toFault } from '../fault';
import type { Bytes, Entry } from './bytes';

function damaged(error: unknown): Fault {
  if (error instanceof Fault || 'errno' in (error as Error))
    return new DamagedArchive(toFault(error).message);
  const detail = (error as Error).message.replace(/\.$/, '');
  return new DamagedArchive(`the tar archive is damaged or cut short (${detail})`);
}

async function* bodyBytes(body: ReadableStream<Uint8Array>): Bytes {
  const reader = body.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      yield Buffer.from(next.value.buffer, next.value.byteOffset, next.value.length);
    }
  } catch (error) {
    throw damaged(error);
  } finally {
    reader.releaseLock();
  }
}

export async function* tarEntries(bytes: Bytes): AsyncGenerator<Entry> {
  const { readable, writable } = createTarDecoder({ strict: true });
  const writer = writable.getWriter();
  let failure: unknown;
  const writing = (async () => {
    for await (const chunk of bytes) await writer.write(chunk);
    await writer.close();
  })().catch(async (error: unknown) => {
    failure = error;
    await writer.abort(error).catch(() => undefined);
  });
  const reader = readable.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      const { header, body } = next.value;
      if (header.type === 'file') yield { path: header.name, size: header.size, open: () => bodyBytes(body) };
      await body.cancel();
    }
    // The checksum of a gzip around the archive comes after its last entry.
    await writing;
    if (failure) throw failure;
  } catch (error) {
    throw damaged(failure ?? error);
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
