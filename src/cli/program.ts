import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { ablateCommand } from './commands/ablate.js';
import { classifyCommand } from './commands/classify.js';
import { evaluateCommand } from './commands/evaluate.js';
import { explainCommand } from './commands/explain.js';
import { kafkaCommand } from './commands/kafka.js';
import { serveCommand } from './commands/serve.js';
import { stormCommand } from './commands/storm.js';
import { stormBoltCommand } from './commands/storm-bolt.js';
import { tagCommand } from './commands/tag.js';
import { trainCommand } from './commands/train.js';
import { tuneCommand } from './commands/tune.js';
import { beQuiet, complain } from './io/messages.js';

/** Each command's file only describes it; what it runs is imported when it runs, so start-up stays short. */
const COMMANDS: (() => Command)[] = [
  classifyCommand,
  explainCommand,
  tagCommand,
  trainCommand,
  evaluateCommand,
  tuneCommand,
  ablateCommand,
  serveCommand,
  kafkaCommand,
  stormBoltCommand,
  stormCommand,
];

export function createProgram(): Command {
  const program = new Command('sentiwasm')
    .description('Label short English text as positive, neutral or negative.')
    .version(manifest.version)
    // Or the program would take a command's `--text "-Very bad"` for its own -V.
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (message) => complain(message.replace(/^error: /, '').trim()) })
    .hook('preAction', (_, command) => {
      if (command.opts().quiet) beQuiet();
    })
    .addHelpText('after', '\nExample:\n  sentiwasm classify tweets.csv --out labelled.csv');
  for (const create of COMMANDS) program.addCommand(create().copyInheritedSettings(program));
  return program;
}
