import { Command, Option } from 'commander';
import { UsageError } from '../../base/errors.js';
import { counted } from '../../report/numbers.js';
import {
  type ConnectionSettings,
  clientOptions,
  SASL_MECHANISMS,
  SECRET_VARIABLE,
} from '../../services/kafka/connection.js';
import type { Routing } from '../../services/kafka/records.js';
import { inform } from '../io/messages.js';
import { stopSignal } from '../io/stop-signal.js';
import { loadModel } from '../model.js';
import { example, type ModelFlags, withModelOptions } from '../options.js';

/** The optional peer's version that is tested. An older one may pass on the records of aborted transactions. */
const CLIENT_VERSION = '2.20';

export function command(): Command {
  const command = new Command('kafka')
    .summary('classify one Kafka topic into another')
    .description(
      'Read a topic as a member of a consumer group, and write each result under the same key. Start more workers to scale.',
    )
    .option('-b, --brokers <list>', 'host:port, joined by commas', 'localhost:9092')
    .requiredOption('--from <topic>', 'the topic to read')
    .requiredOption('--to <topic>', 'the topic for results')
    .option('--dead-letter <topic>', 'the topic for bad records (default: that of --to, plus .dead-letter)')
    .option('-g, --group <id>', 'the consumer group (default: sentiwasm. plus the topic of --to)')
    .addOption(
      new Option('--start <where>', 'where a new group begins').choices(['earliest', 'latest']).default('earliest'),
    )
    .addOption(new Option('--input-format <format>', "a record's value").choices(['json', 'text']).default('json'))
    .option('-c, --column <name>', 'the JSON field that holds the text', 'text');
  withModelOptions(command)
    .optionsGroup('Security:')
    .option('--tls', 'encrypt (default: with SASL or a certificate)')
    .option('--no-tls', 'send the SASL exchange in the clear')
    .option('--tls-ca <file>', "the authority to trust in place of Node's own list (PEM)")
    .option('--tls-cert <file>', "this client's certificate (PEM)")
    .option('--tls-key <file>', 'its private key (PEM)')
    .addOption(
      new Option('--sasl-mechanism <name>', `the password or token is read from ${SECRET_VARIABLE}`).choices(
        SASL_MECHANISMS,
      ),
    )
    .option('--sasl-username <name>', 'for PLAIN and SCRAM');
  return example(command, 'sentiwasm kafka --brokers localhost:9092 --from tweets --to sentiments').action(kafka);
}

interface KafkaFlags extends ModelFlags, ConnectionSettings, Omit<Routing, 'deadLetter'> {
  from: string;
  deadLetter?: string;
  group?: string;
  start: 'earliest' | 'latest';
}

/** package.json takes any version, so that an app with an older client of its own can still install sentiwasm. */
async function requireClient(): Promise<void> {
  const found = await import('@platformatic/kafka').catch((error) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  });
  const version = found?.clientSoftwareVersion ?? '';
  if (version.localeCompare(CLIENT_VERSION, 'en', { numeric: true }) >= 0) return;
  const advice = `run "npm install @platformatic/kafka@${CLIENT_VERSION}" (with -g if sentiwasm is global)`;
  throw new UsageError(`sentiwasm kafka needs a package that is ${found ? 'too old' : 'not installed'}; ${advice}`);
}

async function kafka(flags: KafkaFlags): Promise<void> {
  const { deadLetter = `${flags.to}.dead-letter`, group = `sentiwasm.${flags.to}` } = flags;
  const client = await clientOptions(flags, process.env[SECRET_VARIABLE]);
  await requireClient();
  const { relayTopic } = await import('../../services/kafka/relay.js');
  const model = await loadModel(flags);
  const { results, deadLetters } = await relayTopic(
    { ...flags, deadLetter, group, client, model, log: inform },
    stopSignal(),
  );
  inform(`wrote ${counted(results, 'result')} and ${counted(deadLetters, 'dead letter')}`);
  // A client that could not say goodbye to a broker may still hold a socket.
  process.exit();
}
