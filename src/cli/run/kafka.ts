import { counted } from '../../report/numbers.js';
import { type ConnectionSettings, clientOptions } from '../../services/kafka/connection.js';
import type { Routing } from '../../services/kafka/records.js';
import { SECRET_VARIABLE } from '../../services/kafka/sasl.js';
import { importWithPeers } from '../../services/peers.js';
import { inform } from '../messages.js';
import { loadModel } from '../model.js';
import type { ModelFlags } from '../options.js';
import { stopSignal } from '../stop-signal.js';

interface KafkaFlags extends ModelFlags, ConnectionSettings, Omit<Routing, 'deadLetter'> {
  from: string;
  deadLetter?: string;
  group?: string;
  start: 'earliest' | 'latest';
}

export async function kafka(flags: KafkaFlags): Promise<void> {
  const { deadLetter = `${flags.to}.dead-letter`, group = `sentiwasm.${flags.to}` } = flags;
  const client = await clientOptions(flags, process.env[SECRET_VARIABLE]);
  const { relayTopic } = await importWithPeers(
    'kafka',
    ['@platformatic/kafka@1'],
    () => import('../../services/kafka/relay.js'),
  );
  const model = await loadModel(flags);
  const { results, deadLetters } = await relayTopic(
    { ...flags, deadLetter, group, client, model, log: inform },
    stopSignal(),
  );
  inform(`wrote ${counted(results, 'result')} and ${counted(deadLetters, 'dead letter')}`);
  // A client that could not say goodbye to a broker may still hold a socket.
  process.exit();
}
