/** A real Kafka broker on loopback: one KRaft node, with a plain, a TLS and a SASL listener. */

import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { fetchJars } from '../../../src/services/storm/jars.js';

export const USER = 'ann';
export const PASSWORD = 'test-password';
const HOST = '127.0.0.1';
const START_MS = 180_000;
const LISTENERS = { PLAINTEXT: 'PLAINTEXT', SSL: 'SSL', SASL_SSL: 'SASL_SSL', CONTROLLER: 'PLAINTEXT' };
type Listener = keyof typeof LISTENERS;

const run = promisify(execFile);

export class Broker {
  private java?: ChildProcess;

  private constructor(
    private readonly folder: string,
    private readonly jars: string,
    private readonly ports: Record<Listener, number>,
  ) {}

  static async start(): Promise<Broker> {
    const jars = await fetchJars(pathToFileURL('test/integration/kafka/pom.xml'));
    const broker = new Broker(await mkdtemp(join(tmpdir(), 'sentiwasm-kafka-')), jars, await freePorts());
    try {
      await broker.format();
      await broker.launch();
      return broker;
    } catch (error) {
      await broker.stop();
      throw error;
    }
  }

  address(listener: Listener = 'PLAINTEXT'): string {
    return `${HOST}:${this.ports[listener]}`;
  }

  /** One self-signed certificate serves as the authority, the broker's and a client's. */
  path(name: 'certificate.pem' | 'key.pem' | 'keystore.pem' | 'server.properties'): string {
    return join(this.folder, name);
  }

  async launch(): Promise<void> {
    const args = [...this.javaFlags(), 'kafka.Kafka', this.path('server.properties')];
    const java = spawn('java', args, { stdio: ['ignore', 'pipe', 'pipe'] });
    this.java = java;
    process.once('exit', this.kill);
    const timer = setTimeout(this.kill, START_MS);
    let log = '';
    await new Promise<void>((resolve, reject) => {
      const read = (chunk: Buffer): void => {
        log = log.slice(-4000) + chunk;
        if (log.includes('Kafka Server started')) resolve();
      };
      for (const output of [java.stdout, java.stderr]) output.on('data', read);
      java.on('error', reject).on('close', () => reject(new Error(`the broker did not start:\n${log}`)));
    }).finally(() => clearTimeout(timer));
  }

  /** Writes the values with Kafka's Java producer, once in each codec. */
  async produceInJava(topic: string, values: string[]): Promise<void> {
    const producing = run('java', [...this.javaFlags(), 'test/integration/kafka/Produce.java', this.address(), topic]);
    producing.child.stdin?.end(values.join('\n'));
    await producing;
  }

  /** Ends the broker with no warning, and keeps its data. */
  async crash(): Promise<void> {
    process.off('exit', this.kill);
    if (this.kill()) await once(this.java as ChildProcess, 'close');
  }

  async stop(): Promise<void> {
    await this.crash();
    await rm(this.folder, { recursive: true, force: true });
  }

  private readonly kill = (): boolean => this.java?.kill('SIGKILL') ?? false;

  private javaFlags(): string[] {
    // Errors, and the line that says that the broker has started.
    const levels = ['defaultLogLevel=error', 'log.kafka.server.KafkaRaftServer=info'];
    const logging = levels.map((level) => `-Dorg.slf4j.simpleLogger.${level}`);
    return [
      '-Xmx512m',
      '-XX:+UseSerialGC',
      '-XX:TieredStopAtLevel=1',
      '-XX:-UsePerfData',
      ...logging,
      '-cp',
      join(this.jars, '*'),
    ];
  }

  private async format(): Promise<void> {
    const [certificate, key] = [this.path('certificate.pem'), this.path('key.pem')];
    const request = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:${HOST}`;
    await run('openssl', [...request.split(' '), '-keyout', key, '-out', certificate]);
    await writeFile(this.path('keystore.pem'), [await readFile(key), await readFile(certificate)]);
    const lines = Object.entries(this.settings()).map(([name, value]) => `${name}=${value}\n`);
    await writeFile(this.path('server.properties'), lines);
    await run('java', [
      ...this.javaFlags(),
      ...['kafka.tools.StorageTool', 'format', '--cluster-id', 'c2VudGl3YXNtLXRlc3RzAA'],
      ...[
        '--config',
        this.path('server.properties'),
        '--add-scram',
        `SCRAM-SHA-512=[name=${USER},password=${PASSWORD}]`,
      ],
    ]);
  }

  private settings(): Record<string, string | number | boolean> {
    const listeners = Object.entries(LISTENERS);
    const security = 'org.apache.kafka.common.security';
    return {
      'process.roles': 'broker,controller',
      'node.id': 1,
      'log.dirs': join(this.folder, 'data'),
      listeners: listeners.map(([name]) => `${name}://${this.address(name as Listener)}`).join(),
      'listener.security.protocol.map': listeners.map((pair) => pair.join(':')).join(),
      'controller.listener.names': 'CONTROLLER',
      'controller.quorum.voters': `1@${this.address('CONTROLLER')}`,
      'offsets.topic.replication.factor': 1,
      'offsets.topic.num.partitions': 1,
      'transaction.state.log.replication.factor': 1,
      'transaction.state.log.min.isr': 1,
      'transaction.state.log.num.partitions': 1,
      'group.initial.rebalance.delay.ms': 0,
      'log.cleaner.enable': false,
      'num.network.threads': 1,
      'num.io.threads': 2,
      'ssl.keystore.type': 'PEM',
      'ssl.keystore.location': this.path('keystore.pem'),
      'ssl.truststore.type': 'PEM',
      'ssl.truststore.location': this.path('certificate.pem'),
      'listener.name.ssl.ssl.client.auth': 'required',
      'listener.name.sasl_ssl.sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-512',
      'listener.name.sasl_ssl.plain.sasl.jaas.config': `${security}.plain.PlainLoginModule required user_${USER}="${PASSWORD}";`,
      'listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config': `${security}.scram.ScramLoginModule required;`,
    };
  }
}

async function freePorts(): Promise<Record<Listener, number>> {
  const servers = Object.keys(LISTENERS).map((name) => ({ name, server: createServer().listen(0, HOST) }));
  await Promise.all(servers.map(({ server }) => once(server, 'listening')));
  const ports = servers.map(({ name, server }) => [name, (server.address() as AddressInfo).port]);
  await Promise.all(servers.map(({ server }) => once(server.close(), 'close')));
  return Object.fromEntries(ports);
}
