import { expect, test } from 'vitest';
import { clientOptions } from '../../../src/services/kafka/connection.js';

const sasl = { brokers: 'localhost', saslMechanism: 'PLAIN', saslUsername: 'ann' } as const;

test('brokers are read with and without ports', async () => {
  const options = await clientOptions({ brokers: 'localhost, 127.0.0.1:1,[::1]:2' }, undefined);
  expect(options).toEqual({
    clientId: 'sentiwasm',
    bootstrapBrokers: [
      { host: 'localhost', port: 9092 },
      { host: '127.0.0.1', port: 1 },
      { host: '::1', port: 2 },
    ],
  });
});

test('a password goes in the clear only on request', async () => {
  expect(await clientOptions(sasl, 'secret')).toMatchObject({
    tls: {},
    tlsServerName: true,
    sasl: { password: 'secret' },
  });
  expect(await clientOptions({ ...sasl, tls: false }, 'secret')).not.toHaveProperty('tls');
});

test.each([
  [{ brokers: 'http://localhost' }, /host:port/],
  [{ brokers: 'localhost:70000' }, /host:port/],
  [sasl, /SENTIWASM_KAFKA_SECRET/],
  [{ brokers: 'localhost', saslUsername: 'ann' }, /--sasl-mechanism/],
  [{ brokers: 'localhost', tlsCert: 'a.pem' }, /go together/],
  [{ brokers: 'localhost', tlsCa: 'a.pem', tls: false }, /--no-tls/],
  [{ brokers: 'localhost', tlsCa: 'missing.pem' }, /no such file/],
])('%j is refused', async (settings, cause) => {
  await expect(clientOptions(settings, undefined)).rejects.toThrow(cause);
});
