import { isIP } from 'node:net';
import type { BaseOptions } from '@platformatic/kafka';
import { readBytes } from '#platform';
import { UsageError } from '../../base/errors.js';

export const SASL_MECHANISMS = ['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512', 'OAUTHBEARER'] as const;
/** A secret on the command line would show in the list of processes. */
export const SECRET_VARIABLE = 'SENTIWASM_KAFKA_SECRET';

export interface ConnectionSettings {
  /** `host:port`, joined by commas. */
  brokers: string;
  /** By default, on if a certificate or SASL is given: a password is sent in the clear only on request. */
  tls?: boolean;
  tlsCa?: string;
  tlsCert?: string;
  tlsKey?: string;
  saslMechanism?: (typeof SASL_MECHANISMS)[number];
  saslUsername?: string;
}

export async function clientOptions(settings: ConnectionSettings, secret: string | undefined): Promise<BaseOptions> {
  const bootstrapBrokers = settings.brokers.split(',').map(parseBroker);
  const sasl = saslOptions(settings, secret);
  const tls = await tlsOptions(settings, sasl !== undefined);
  // Hosted clusters route by the server's name, which must not be an address.
  const tlsServerName = tls && bootstrapBrokers.every(({ host }) => isIP(host) === 0);
  return { clientId: 'sentiwasm', bootstrapBrokers, ...(sasl && { sasl }), ...(tls && { tls, tlsServerName }) };
}

function parseBroker(broker: string): { host: string; port: number } {
  const [, bracketed, host = bracketed, port = '9092'] =
    /^(?:\[([\da-f:]+)\]|([\w.-]+))(?::(\d+))?$/i.exec(broker.trim()) ?? [];
  if (!host || Number(port) < 1 || Number(port) > 0xffff)
    throw new UsageError(`a broker is given as host:port, not "${broker}"`);
  return { host, port: Number(port) };
}

function saslOptions(
  { saslMechanism: mechanism, saslUsername: username }: ConnectionSettings,
  secret?: string,
): BaseOptions['sasl'] {
  if (!mechanism && username) throw new UsageError('--sasl-username needs --sasl-mechanism');
  if (!mechanism) return undefined;
  if (!secret) throw new UsageError(`SASL needs the password or token in the environment variable ${SECRET_VARIABLE}`);
  if (mechanism === 'OAUTHBEARER') return { mechanism, token: secret };
  if (!username) throw new UsageError(`${mechanism} needs --sasl-username`);
  return { mechanism, username, password: secret };
}

async function tlsOptions(
  { tls, tlsCa, tlsCert, tlsKey }: ConnectionSettings,
  hasSasl: boolean,
): Promise<BaseOptions['tls']> {
  const hasFiles = Boolean(tlsCa ?? tlsCert ?? tlsKey);
  if (tls === false && hasFiles) throw new UsageError('--no-tls cannot go with a certificate');
  if (!tlsCert !== !tlsKey) throw new UsageError('--tls-cert and --tls-key go together');
  if (!(tls ?? (hasFiles || hasSasl))) return undefined;
  const read = async (path?: string): Promise<Buffer | undefined> =>
    path ? Buffer.from(await readBytes(path)) : undefined;
  return { ca: await read(tlsCa), cert: await read(tlsCert), key: await read(tlsKey) };
}
