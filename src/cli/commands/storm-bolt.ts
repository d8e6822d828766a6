import { Command, Option } from 'commander';
import { runBolt, type Step } from '../../services/storm/bolt.js';
import { fusedStep, STAGES, type StageName, stageStep } from '../../services/storm/steps.js';
import { loadModel } from '../model.js';
import { example, type ModelFlags, withModelOptions } from '../options.js';

export function command(): Command {
  const command = new Command('storm-bolt')
    .summary('be a bolt of an Apache Storm topology')
    .description(
      "Speak Storm's multilang protocol. A tuple (id, text) gives (id, label, score, p_positive, p_neutral, p_negative), and english if the topology declares it; lists give lists. A bad tuple gives (id, reason) on the stream errors.",
    )
    .option('-c, --column <name>', 'the field that holds the text', 'text')
    .option('--id-column <name>', 'the field that is passed on', 'id')
    .addOption(new Option('--stage <name>', 'run only this stage of a sentistorm model').choices(STAGES));
  return example(
    withModelOptions(command),
    'constructorArgs: [[sentiwasm, storm-bolt], [id, label, score, p_positive, p_neutral, p_negative, english]]',
  ).action(bolt);
}

interface BoltFlags extends ModelFlags {
  column: string;
  idColumn: string;
  stage?: StageName;
}

async function bolt(flags: BoltFlags): Promise<void> {
  const model = await loadModel(flags);
  const step: Step = flags.stage ? await stageStep(model, flags.stage, flags.column) : fusedStep(model, flags.column);
  await runBolt(step, flags.idColumn);
}
