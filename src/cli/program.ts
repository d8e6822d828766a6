import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { ablateCommand } from './ablate.js';
import { classifyCommand } from './classify.js';
import { evaluateCommand } from './evaluate.js';
import { explainCommand } from './explain.js';
import { kafkaCommand } from './kafka.js';
import { beQuiet, complain } from './messages.js';
import { serveCommand } from './serve.js';
import { stormCommand } from './storm.js';
import { stormBoltCommand } from './storm-bolt.js';
import { tagCommand } from './tag.js';
import { trainCommand } from './train.js';
import { tuneCommand } from './tune.js';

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
