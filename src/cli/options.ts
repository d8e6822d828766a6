/** The options that commands share, and the parsers of their values. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { MODELS } from '../base/shipped.js';
import { MOST_WORKERS } from '../base/workers.js';
import { FORMATS, type Format } from '../records/layout/layout.js';

export interface ModelFlags {
  model?: string;
  lexicon?: string[];
}

export interface InputFlags {
  column?: string;
  inputFormat?: Format;
  encoding?: string;
  sheet?: string;
  records?: string;
  header?: boolean;
  headerLine?: number;
  phrases?: boolean;
  skipBad?: boolean;
}

export interface LabelFlags {
  labelColumn?: string;
  labels?: string;
  targets?: boolean;
}

export interface RowFlags extends InputFlags {
  text?: string[];
  out?: string;
  outputFormat?: Format;
  rawCells?: boolean;
  decimalComma?: boolean;
  workers?: number;
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    const range = most === Number.MAX_SAFE_INTEGER ? `, ${least} or more` : ` from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number${range}.`);
  };
}

/** For an option that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function example(command: Command, ...lines: string[]): Command {
  const heading = lines.length > 1 ? 'Examples' : 'Example';
  return command.addHelpText('after', `\n${heading}:\n${lines.map((line) => `  ${line}`).join('\n')}`);
}

export function withModelOptions(command: Command): Command {
  return command
    .option('-m, --model <model>', `${MODELS.join(', ')}, or a model file`)
    .option('--lexicon <file>', 'your words and their scores, laid over the model (repeatable)', repeated);
}

function withInputOptions(command: Command): Command {
  return command
    .optionsGroup('Input:')
    .argument('[files...]', 'CSV, TSV, .xlsx, JSON or plain lines, gzipped or not; none or - is standard input')
    .option('-c, --column <name>', "the text's column: a name, a dotted path (data.text) or a number from 1")
    .addOption(new Option('--input-format <format>', 'by default, from the name and the contents').choices(FORMATS))
    .option('--encoding <name>', 'such as windows-1252 (default: UTF-8, or what a byte order mark says)')
    .option('--sheet <name>', "a workbook's sheet: a name or a number from 1 (default: the first)")
    .option('--records <path>', 'the list of records in a JSON object, such as data.items; . is the object itself')
    .addOption(
      new Option('--header-line <number>', "the line of a table's header")
        .argParser(wholeNumber(1))
        .conflicts('header'),
    )
    .option('--no-header', "a table's first row is data; give columns by number")
    .option('--skip-bad', 'report each malformed record and go on');
}

export function withPhraseOptions(command: Command): Command {
  return command
    .optionsGroup('Input:')
    .option('--phrases', 'the columns start and end mark a phrase, by word positions from 0')
    .option('--no-phrases', 'start and end are ordinary columns (the default)');
}

export function withLabelledInputOptions(command: Command): Command {
  return withPhraseOptions(withInputOptions(command))
    .option('--label-column <name>', "the label's column")
    .option('--labels <codes>', 'what other labels mean, such as 0=negative,2=neutral,4=positive');
}

export function withQuietOption(command: Command): Command {
  return command.optionsGroup('Output:').option('-q, --quiet', 'no progress and no summary');
}

/** The options of the commands that write a result for each row. */
export function withRowOptions(command: Command): Command {
  command.option('-w, --workers <count>', 'threads that share the work (default: 1)', wholeNumber(1, MOST_WORKERS));
  withInputOptions(command).option('-t, --text <message>', 'a message, in place of files (repeatable)', repeated);
  return withQuietOption(command)
    .option('-o, --out <file>', 'write here, all or nothing, in place of standard output')
    .addOption(
      new Option('--output-format <format>', "by default, that of --out's name or the input's").choices(FORMATS),
    )
    .option('--raw-cells', 'do not guard the cells that a spreadsheet would run as formulas')
    .option('--decimal-comma', 'write 0,5 for 0.5 in a table (default: as a file with semicolons has it)')
    .option('--no-decimal-comma', 'write 0.5');
}
