import { DataError } from '../base/errors.js';

export async function fetchBytes(url: string | URL): Promise<Uint8Array> {
  const response = await fetch(url).catch((cause: Error) => {
    throw new DataError(`cannot fetch ${url}: ${cause.message}`, { cause });
  });
  if (!response.ok) throw new DataError(`cannot fetch ${url}: the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
