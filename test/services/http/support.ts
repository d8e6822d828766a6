import { afterAll, expect } from 'vitest';
import type { Model } from '../../../src/index.js';
import { startServer } from '../../../src/services/http/server.js';

export const LINES = 'application/x-ndjson';

/** A server that lasts as long as the file's tests, and must meet no failure of its own. */
export async function serverFor(model: Model, more = {}) {
  const failures: Error[] = [];
  const onFailure = (error: Error) => failures.push(error);
  const options = { model, modelName: 'ours', host: '127.0.0.1', port: 0, workers: 1, onFailure, ...more };
  const server = await startServer(options);
  afterAll(async () => {
    await server.close();
    expect(failures).toEqual([]);
  });

  function post(route: string, body: unknown, type = 'application/json') {
    const isRaw = typeof body === 'string' || body instanceof Uint8Array;
    const headers = { 'content-type': type };
    return fetch(server.url + route, { method: 'POST', headers, body: isRaw ? body : JSON.stringify(body) });
  }

  async function answer(route: string, body: unknown, type?: string) {
    const response = await post(route, body, type);
    expect([response.status, response.headers.get('content-type')]).toEqual([200, 'application/json; charset=utf-8']);
    return response.json();
  }

  return { server, options, post, answer };
}
