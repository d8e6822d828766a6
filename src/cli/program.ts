import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { classifyCommand } from './classify.js';
import { explainCommand } from './explain.js';
import { beQuiet, complain } from './messages.js';

/** Each command's file only describes it; what it runs is imported when it runs, so start-up stays short. */
const COMMANDS: (() => Command)[] = [classifyCommand, explainCommand];

export function createProgram(): Command {
  const program = new Command('sentiwasm')
    .description('Label short English text as positive, neutral or negative.')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: (message) => complain(message.replace(/^error: /, '').trim()) })
    .hook('preAction', (_, command) => {
      if (command.opts().quiet) beQuiet();
    })
    .addHelpText('after', '\nExample:\n  sentiwasm classify tweets.csv --out labelled.csv');
  for (const create of COMMANDS) program.addCommand(create().copyInheritedSettings(program));
  return program;
}
