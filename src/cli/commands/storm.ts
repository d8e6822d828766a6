import { Command } from 'commander';
import { runSink } from '../../services/storm/sink.js';
import { example, wholeNumber, withQuietOption } from '../options.js';
import { local } from './storm/local.js';
import { spout } from './storm/spout.js';

const LARGEST_BATCH = 10_000;
const MOST_TASKS = 64;
const DAY_SECONDS = 86_400;

export function command(): Command {
  const command = new Command('storm').summary('run a Storm topology on this machine; its spout and sink');
  // `addCommand` passes on no settings, and the program's come only after this returns.
  command.hook('preSubcommand', (parent, subcommand) => void subcommand.copyInheritedSettings(parent));
  return example(
    command.addCommand(localCommand()).addCommand(spoutCommand()).addCommand(sinkCommand()),
    'sentiwasm storm local tweets.csv',
  );
}

function withSpoutOptions(command: Command): Command {
  return command
    .argument('<file>', 'CSV, TSV, JSON or plain lines, gzipped or not')
    .option('-c, --column <name>', "the text's column")
    .option('--batch <count>', 'messages in a tuple', wholeNumber(1, LARGEST_BATCH), 256)
    .option('--repeat <count>', 'passes over the file', wholeNumber(1), 1);
}

function localCommand(): Command {
  const command = withSpoutOptions(new Command('local'))
    .summary("classify a file on Storm's LocalCluster")
    .description(
      'Fetch Storm through Maven, run a topology until every message is acknowledged, and write JSON Lines. It needs JDK 25.',
    )
    .option('--topology <name>', 'fused, five-bolts, or a Flux file', 'fused')
    .option('-m, --model <model>', 'a shipped model or a file (default: default; for five-bolts, sentistorm)')
    .option('--parallelism <count>', 'tasks of each bolt', wholeNumber(1, MOST_TASKS), 1)
    .option('--pending <count>', 'tuples in flight (default: enough for 4,096 messages, 256 at most)', wholeNumber(1))
    .option('--time-limit <seconds>', 'give up after this long', wholeNumber(1), DAY_SECONDS);
  withQuietOption(command)
    .option('-o, --out <file>', 'write here in place of standard output')
    .option('--figures <file>', 'write the throughput and latencies as JSON');
  return example(
    command,
    'sentiwasm storm local tweets.csv --out results.jsonl',
    'sentiwasm storm local tweets.csv --topology five-bolts --batch 1',
  ).action(local);
}

function spoutCommand(): Command {
  return withSpoutOptions(new Command('spout'))
    .description("be a spout that emits a file's messages as (line number, text), and replays those that fail")
    .action(spout);
}

function sinkCommand(): Command {
  return new Command('sink')
    .description('be a bolt that appends its tuples to a file as JSON Lines')
    .argument('<file>', 'the file to append to')
    .action(runSink);
}
