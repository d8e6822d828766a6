#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { UsageError } from '../base/errors.js';
import { BAD_DATA, BAD_USAGE, beQuiet, complain } from './io/messages.js';

const COMMANDS: Record<string, () => Promise<{ command(): Command }>> = {
  classify: () => import('./commands/classify.js'),
  opinions: () => import('./commands/opinions.js'),
  explain: () => import('./commands/explain.js'),
  tag: () => import('./commands/tag.js'),
  train: () => import('./commands/train.js'),
  evaluate: () => import('./commands/evaluate.js'),
  tune: () => import('./commands/tune.js'),
  ablate: () => import('./commands/ablate.js'),
  serve: () => import('./commands/serve.js'),
  kafka: () => import('./commands/kafka.js'),
  'storm-bolt': () => import('./commands/storm-bolt.js'),
  storm: () => import('./commands/storm.js'),
};

async function run(commandName: string): Promise<void> {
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
  // Only the named command is loaded, so start-up stays short. Help needs them all.
  for (const name of Object.hasOwn(COMMANDS, commandName) ? [commandName] : Object.keys(COMMANDS)) {
    program.addCommand(refusingRepeats((await COMMANDS[name]()).command()).copyInheritedSettings(program));
  }
  await program.parseAsync();
}

/** Commander would keep an option's last value and drop the others unseen. Those that gather values have a list by then. */
function refusingRepeats(command: Command): Command {
  for (const option of command.options.filter(({ required }) => required)) {
    let count = 0;
    command.on(`option:${option.name()}`, () => {
      if (++count === 1 || Array.isArray(command.getOptionValue(option.attributeName()))) return;
      throw new UsageError(`${option.long} is given twice, and takes only one value`);
    });
  }
  command.commands.forEach(refusingRepeats);
  return command;
}

/** Ends the process with one line about the error, and the status that fits it. */
function exitWith(error: NodeJS.ErrnoException): never {
  // Commander has printed its help or its complaint.
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : BAD_USAGE);
  // The reader has had enough, as `head` does.
  if (error.code === 'EPIPE' && error.syscall === 'write') process.exit(0);
  complain(error.message);
  if (process.env.SENTIWASM_DEBUG) console.error(error);
  process.exit(error instanceof UsageError ? BAD_USAGE : BAD_DATA);
}

process.stdout.on('error', exitWith);
// With nowhere to say it, a closed standard error is no reason to stop.
process.stderr.on('error', () => {});
run(process.argv[2]).catch(exitWith);
